"""Paints the chase: the monster runs after the players, and the stake climbs with each card."""

from pygame import Rect

from mystery_engine.dooing.cards import Scoring
from mystery_engine.dooing.phases import Chasing, Scored
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.match import Match
from mystery_engine.phrase import say
from mystery_table.art.palette import DUSK, INK, ORANGE, TEAL, tint
from mystery_table.draw.easing import between, dropping, hopping, slowing, springing
from mystery_table.draw.layout import bottom, columns, inset, right, rows, shaped
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast, signed
from mystery_table.draw.running import paint_run
from mystery_table.games.dooing.draw.cards import art_of
from mystery_table.games.dooing.draw.sums import paint_sums, sums_height

_STEPS = 8
_BRIEF_RUN = 2.0


def paint_chase(
    pen: Pen, cast: Cast, position: DooingPosition, chase: Chasing, match: Match, stage: Rect
) -> None:
    m, deck = pen.m, position.deck
    band, scene = bottom(stage, sums_height(pen), m.gap)
    paint_sums(pen, cast, deck, _latest_scores(match), band)
    if scene.h < m.bar * 0.8:
        return
    stake, scene = right(scene, scene.w * 0.23, m.gap)
    _stake(pen, position, chase.count, stake)
    _run(pen, cast, position, chase, scene)


def paint_brief_chase(
    pen: Pen, cast: Cast, position: DooingPosition, chase: Chasing, scene: Rect, stake: Rect | None
) -> None:
    """Everybody runs while the card is named. Then what was painted there slides back over them."""
    if stake:
        _stake(pen, position, chase.count, stake)
    covered = pen.surface.subsurface(scene).copy()
    _run(pen, cast, position, chase, scene)

    def slide(share: float) -> None:
        pen.surface.blit(covered, scene.move(0, (1 - slowing(between(share, 0.85, 1))) * scene.h))

    pen.animate(scene, _BRIEF_RUN, slide)


def _run(pen: Pen, cast: Cast, position: DooingPosition, chase: Chasing, scene: Rect) -> None:
    deck = position.deck
    first = position.seated.index(chase.seat)
    order = position.seated[first:] + position.seated[:first]
    opener = deck[chase.opened_by[0]]
    monster = "monster" if chase.by_trap else art_of(pen, opener, deck, monster=True)
    trap = art_of(pen, opener) if chase.by_trap else None
    runners = [cast.emblem(seat) for seat in order]
    paint_run(pen, scene, monster, runners, trap, marked=True)


def _latest_scores(match: Match) -> list[Scored]:
    for step in match.recent_steps():
        if scores := [event for event in step.after.happened if isinstance(event, Scored)]:
            return scores
    return []


def _stake(pen: Pen, position: DooingPosition, count: int, rect: Rect) -> None:
    """Paints what the next card earns beyond its own points."""
    m, worth = pen.m, count + sum(by for _, by in position.effects(Scoring.CHASE))
    pen.sunburst(rect, ORANGE)
    inner = inset(rect, m.gap // 2 + 1)
    if rect.h < m.bar * 2:
        caption, number = rows(inner, 1, 1.4)
    else:
        caption, number, stairs = rows(inner, 1, 1.7, 1)
        _stairs(pen, count, stairs)
    if not pen.measure(next_card := say("Next card"), caption, m.text).cut:
        pen.write(next_card, caption, m.text, INK)
    pen.write(signed(worth), number, m.mover, INK)


def _stairs(pen: Pen, count: int, rect: Rect) -> None:
    """Paints one step for each card in the chase. The newest springs up."""
    cells = columns(rect, *[1] * max(_STEPS, count), gap=1 + pen.roomy * (count < 20))

    def draw(share: float) -> None:
        for at, cell in enumerate(cells, 1):
            grown = springing(share) if at == count else 1
            step = bottom(cell, cell.h * (0.15 + 0.8 * at / len(cells)) * grown)[0]
            pen.box(step, INK if at <= count else tint(ORANGE, 0.6), radius=0)

    pen.animate(rect, 0.6, draw)


def paint_chase_end(pen: Pen, position: DooingPosition, chase: Chasing, rect: Rect) -> None:
    """A Trap's cage comes down on the monster. Any other monster slinks away."""
    pen.sunburst(rect, ORANGE if chase.by_trap else TEAL)
    place = shaped(rect, share=0.92)
    monster = art_of(pen, position.deck[chase.opened_by[0]], monster=True)

    def caught(share: float) -> None:
        fall = dropping(between(share, 0.25, 1))
        if share < 0.75:
            x = (slowing(between(share, 0, 0.4)) - 1) * rect.w
            pen.picture("monster", shaped(place, share=0.62).move(x, place.h * 0.12))
        pen.picture("trap", place.move(0, (fall - 1) * rect.h))

    def gone(share: float) -> None:
        pen.skyline(bottom(inset(rect, pen.line), rect.h * 0.5)[0], tint(TEAL, 0.5, DUSK))
        away = slowing(share)
        spot = place.move(away * place.w * 0.15, -hopping(share, 4) * place.h * 0.08)
        pen.picture(monster, spot, 1 - 0.4 * away, tilt=-10)

    pen.animate(rect, 1.4, caught if chase.by_trap else gone)
