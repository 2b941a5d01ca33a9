"""The chase: the monster after the players, and the stake climbing with each card."""

from collections.abc import Sequence

from pygame import Rect

from mystery_engine.dooing.cards import Scoring
from mystery_engine.dooing.phases import Chasing, Scored
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.match import Match
from mystery_engine.phrase import say
from mystery_table.art.palette import CREAM, DUSK, INK, ORANGE, PURPLE, TEAL, WHITE, YELLOW, tint
from mystery_table.draw.easing import between, dropping, hopping, slowing, springing
from mystery_table.draw.layout import bottom, columns, inset, right, rows, shaped
from mystery_table.draw.pen import Art, Pen
from mystery_table.draw.players import Cast, signed
from mystery_table.draw.sums import paint_sums, sums_height

# Then everybody stands panting, and the table stops painting until the next card.
RUN_SECONDS = 5.0
_STRIDES = 14
_MOST_RUNNERS = 5
_STEPS = 8
_SKY = tint(DUSK, 0.35, PURPLE)


def paint_chase(
    pen: Pen, cast: Cast, position: DooingPosition, chase: Chasing, match: Match, stage: Rect
) -> None:
    m, deck = pen.m, position.deck
    band, scene = bottom(stage, sums_height(pen), m.gap)
    paint_sums(pen, cast, deck, _latest_scores(match), band)
    if scene.h < m.bar * 0.8:
        return
    stake, scene = right(scene, scene.w * 0.23, m.gap)
    _stake(
        pen, chase.count, chase.count + sum(by for _, by in position.effects(Scoring.CHASE)), stake
    )
    first = position.seated.index(chase.seat)
    order = position.seated[first:] + position.seated[:first]
    opener = deck[chase.opened_by[0]]
    monster = "monster" if chase.by_trap else pen.art_of(opener, deck, monster=True)
    trap = pen.art_of(opener) if chase.by_trap else None
    runners = [cast.emblem(seat) for seat in order]
    paint_run(pen, scene, monster, runners, trap, marked=True)


def _latest_scores(match: Match) -> list[Scored]:
    for step in match.recent_steps():
        if scores := [event for event in step.after.happened if isinstance(event, Scored)]:
            return scores
    return []


def paint_run(
    pen: Pen,
    scene: Rect,
    monster: Art,
    runners: Sequence[Art],
    trap: Art | None = None,
    marked: bool = False,
) -> None:
    """The first runner is the nearest to the monster's claws."""
    pen.box(scene, _SKY, INK, radius=0)
    scene = inset(scene, pen.line)
    tall = min(scene.h * 0.86, scene.w * 0.33)
    pen.disc(_standing(scene, 0.85, scene.h * 0.34).move_to(top=scene.y + scene.h // 14), CREAM)
    for x, y in (0.06, 0.12), (0.3, 0.08), (0.55, 0.2), (0.66, 0.07), (0.95, 0.4):
        pen.disc(Rect(scene.x + scene.w * x, scene.y + scene.h * y, pen.line, pen.line), CREAM)
    runners = runners[:_MOST_RUNNERS]
    small = min(tall * 0.5, scene.w * 0.44 / max(1, len(runners) - 1))
    places = [_standing(scene, 0.45, tall * (0.64 if marked else 0.45))]
    places += [_standing(scene, 0.55 + small / scene.w * (at + 0.5), small) for at in range(4)]

    def draw(share: float) -> None:
        run = slowing(share) * scene.w * 3
        pen.skyline(bottom(scene, scene.h * 0.75)[0], DUSK, run * 0.35 + scene.h)
        pen.skyline(bottom(scene, scene.h * 0.42)[0], INK, run)
        arrival = 1 - slowing(between(share, 0, 0.12))
        if trap:
            side = min(scene.h * 0.4, scene.w * 0.2)
            fall = (dropping(between(share, 0, 0.2)) - 1) * side * 1.2
            hanging = _standing(scene, 0.62, side).move_to(top=scene.y + side * 0.15 + fall)
            rope = Rect(0, 0, pen.line, side).move_to(midbottom=hanging.center)
            pen.box(rope, CREAM, radius=0)
            pen.picture(trap, hanging)
        _runner(pen, monster, _standing(scene, 0.17, tall).move(-arrival * tall, 0), share, 0.5)
        for at, (runner, place) in enumerate(zip(runners, places, strict=False)):
            moved = place.move(arrival * small, 0)
            _runner(pen, runner, moved, share ** (1 + at * 0.04), 1)
        if marked:
            side = min(tall * 0.3, places[0].y - scene.y)
            arrow = Rect(0, 0, side, side).move_to(midbottom=places[0].midtop)
            pen.sign("down", arrow.move(0, -hopping(share, _STRIDES) * side * 0.4), YELLOW)

    pen.animate(scene, RUN_SECONDS, draw)


def _standing(scene: Rect, across: float, side: float) -> Rect:
    foot = scene.x + scene.w * across, scene.bottom - scene.h * 0.04
    return Rect(0, 0, side, side).move_to(midbottom=foot)


def _runner(pen: Pen, art: Art, place: Rect, share: float, pace: float) -> None:
    strides = round(_STRIDES * pace)
    place = place.move(0, -hopping(share, strides) * place.h * 0.14)
    for y, length in ((0.45, 0.2), (0.62, 0.3), (0.79, 0.15)) if share < 1 else ():
        streak = Rect(0, place.y + place.h * y, place.w * length, max(1, pen.line - 1))
        pen.box(streak.move_to(right=place.x + place.w // 12), WHITE, radius=0)
    pen.picture(art, place, tilt=-3 if share < 1 and int(share * strides) % 2 else -10)


def _stake(pen: Pen, count: int, worth: int, rect: Rect) -> None:
    """`worth` is what the next card earns beyond its own points."""
    m = pen.m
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
    """One step for each card in the chase. The newest springs up."""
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
    monster = pen.art_of(position.deck[chase.opened_by[0]], monster=True)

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
