"""Paints how a game ended: the scores, the episode, the chart, and a code to take home."""

from pygame import Rect

from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, Text, say
from mystery_table.art.palette import (
    CREAM,
    DUSK,
    INK,
    LIME,
    MIST,
    ORANGE,
    PINK,
    TEAL,
    WHITE,
    YELLOW,
)
from mystery_table.decks.installed import image_path
from mystery_table.draw.chart import paint_chart
from mystery_table.draw.chrome import paint_title
from mystery_table.draw.easing import dropping
from mystery_table.draw.layout import bottom, grid, inset, left, right, shaped, top
from mystery_table.draw.look import look_of
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast, figures
from mystery_table.draw.take_home import paint_take_home
from mystery_table.play.bgstats import rank_of
from mystery_table.play.playable import playable
from mystery_table.views import Page, Result
from mystery_table.words.episode import Episode, retell
from mystery_table.words.game_words import words_of
from mystery_table.words.narration import (
    announced_winners,
    ending_of,
    headline_of,
    is_void,
    mark_of,
    match_won_by,
)

_BEAT_COLOURS = (TEAL, ORANGE, PINK, LIME)


def paint_result(pen: Pen, result: Result, head: Rect, body: Rect) -> None:
    cast = Cast(result.match.position, result.emblems, result.pictures_only)
    episode = retell(result.match)
    match result.page:
        case Page.SCORES:
            _winners(pen, cast, head, result.champions)
            _scores(pen, result, cast, body)
        case Page.EPISODE:
            paint_title(pen, "" if cast.wordless else say("Tonight's episode"), head)
            _beats(pen, episode, body, cast.wordless)
        case Page.CHART:
            paint_title(pen, "" if cast.wordless else say("How the scores ran"), head)
            paint_chart(pen, cast, episode, body)
        case Page.TAKE_HOME:
            paint_take_home(pen, result, head, body)


def _winners(pen: Pen, cast: Cast, head: Rect, champions: tuple[Seat, ...]) -> None:
    m, winners = pen.m, announced_winners(cast.position)
    pen.sunburst(head, YELLOW)
    inner = inset(head, m.gap, 1)
    if cast.wordless:
        cups = ["trophy"] * (3 if champions else 1)
        emblems = [*cups, *map(cast.emblem, champions or winners), *cups]
        for emblem, cell in zip(
            emblems, grid(shaped(inner, len(emblems)), len(emblems), 1), strict=True
        ):
            pen.picture(emblem, cell)
        return
    cup, words = left(inner, inner.h, m.gap)
    pen.picture("trophy" if winners else "monster", cup)
    setup = cast.position.setup
    headline = headline_of(cast.position)
    if headline := match_won_by(champions, setup) if champions else headline:
        pen.write(headline, words, m.mover, INK)
        return
    names = Series(tuple(map(cast.name, winners)))
    text = say("{who} wins!", who=names) if len(winners) == 1 else say("{who} win!", who=names)
    if len(winners) > 1 and pen.measure(text, words, m.mover).size < m.text:
        text = say("A shared win!")
    pen.write(text, words, m.mover, INK)


def _scores(pen: Pen, result: Result, cast: Cast, body: Rect) -> None:
    m, position = pen.m, cast.position
    scored = words_of(position.setup.game).counted is not None
    remarks = tuple(
        filter(
            None,
            (ending_of(position) if scored else "", mark_of(result.match, result.match_corrected)),
        )
    )
    if remarks and not cast.wordless:
        foot = Series(remarks, " ")
        line = pen.measure(foot, body, m.small, plain=True).height
        strip, body = bottom(body, line, m.gap)
        pen.write(foot, strip, m.small, MIST, plain=True)
    if not scored:
        look_of(position.setup.game).paint_ending(pen, position, body)
        return
    seats = sorted(position.setup.seats, key=lambda seat: rank_of(position, seat))
    across = 1 if len(seats) <= 5 else 2
    if pen.tall:
        across, (hero, table) = 1, top(body, body.h * (0.42 if across == 1 else 0.2), m.gap)
    else:
        share = 0.36 if across == 1 else 0.27 if pen.roomy else 0.23
        hero, table = left(body, body.w * share, m.gap)
    if is_void(position):
        pen.picture("moon", shaped(hero, share=0.7))
    elif not look_of(position.setup.game).paint_ending(pen, position, hero) and position.winners:
        _champion(pen, cast, hero)
    cells = grid(table, across, -(-len(seats) // across), m.gap // 2 + 1)
    for seat, cell in zip(seats, sorted(cells, key=lambda cell: cell.x), strict=False):
        _standing(pen, result, cast, seat, cell)


def _champion(pen: Pen, cast: Cast, rect: Rect) -> None:
    winners = cast.position.winners
    pen.sunburst(rect, cast.colour(winners[0]) if len(winners) == 1 else LIME)
    crown, face = top(shaped(rect, 0.72, 0.92), shaped(rect, 0.72, 0.92).h * 0.3)
    pen.picture(cast.emblem(winners[0]) if len(winners) == 1 else "trophy", face)

    def crowning(share: float) -> None:
        fall = (dropping(share) - 1) * (crown.bottom - rect.top) + crown.h * 0.3
        pen.picture("crest-2", shaped(crown, share=1.3).move(0, fall), tilt=-8)

    pen.animate(rect, 1.0, crowning)


def _standing(pen: Pen, result: Result, cast: Cast, seat: Seat, cell: Rect) -> None:
    m, position = pen.m, cast.position
    won = seat in playable(position.setup).best(position) and not is_void(position)
    pen.box(cell, YELLOW if won else DUSK, WHITE if won else "")
    colour, rest = INK if won else CREAM, inset(cell, pen.line, max(1, (cell.h - cell.w * 0.4) / 2))
    side = min(rest.h, rest.w / 6.5)
    rank, rest = left(rest, max(side * 0.7, m.least * 1.3))
    if won:
        pen.picture("trophy", rank)
    elif seat in position.seated:
        pen.write(rank_of(position, seat), rank, m.text, MIST)
    else:
        pen.sign("cross", shaped(rank, share=0.7), MIST)
    emblem, rest = left(rest, side, m.gap // 2)
    pen.picture(cast.emblem(seat), emblem)
    needed, wins = playable(position.setup).wins_in_a_match, result.tally[seat - 1]
    # Where it can, the row gives the stars their room first, because a sum would take most of it.
    if stars_first := needed and not cast.wordless and rest.h >= m.title * 1.7:
        tally, rest = bottom(rest, rest.h * 0.44)
        _stars(pen, wins, needed, tally, m.text * 1.4)
    score, rest = right(rest, max(side * 1.3, m.least * 2.2), m.gap // 2)
    pen.write(figures(position.scores[seat - 1]), score, m.title, colour)
    if needed and cast.wordless:
        _stars(pen, wins, needed, rest, m.title * 1.4)
        return
    rest = look_of(position.setup.game).paint_sum(pen, cast, seat, rest, colour)
    has_room = rest.h >= m.least * 2.4
    if needed and has_room and not stars_first:
        tally, rest = bottom(rest, rest.h * 0.44)
        _stars(pen, wins, needed, tally, m.text * 1.4)
    if cast.wordless:
        return
    if not needed and sum(result.tally) > len(position.winners) and has_room:
        tally, rest = bottom(rest, max(m.least * 1.2, rest.h * 0.38))
        _tally(pen, wins, tally, colour)
    pen.write(cast.name(seat), rest, m.text * 1.2, colour, "left")


def _stars(pen: Pen, wins: int, needed: int, rect: Rect, most: float) -> None:
    """Paints a place for each win that is needed to take the match."""
    side = min(rect.h, rect.w / needed, most)
    for at in range(needed):
        place = Rect(rect.x + side * at, rect.centery - side / 2, side, side)
        pen.disc(shaped(place, share=0.95 if at < wins else 0.4), INK)
        if at < wins:
            pen.picture("star", shaped(place, share=0.9))


def _tally(pen: Pen, wins: int, rect: Rect, colour: str) -> None:
    """Paints the games won since the first of these rematches."""
    text: Text = say("Games won: {count}", count=wins)
    if pen.measure(text, rect, pen.m.small, plain=True).cut:
        cup, rect = left(rect, rect.h)
        pen.picture("trophy", cup)
        text = str(wins)
    pen.write(text, rect, pen.m.small, colour, "left", plain=True)


def _beats(pen: Pen, episode: Episode, body: Rect, wordless: bool) -> None:
    """Paints a comic strip, with panels side by side if there is room, or else stacked."""
    m, count = pen.m, max(1, len(episode.beats))
    cells = grid(body, count, 1, m.gap) if pen.roomy or wordless else grid(body, 1, count, m.gap)
    for beat, cell, colour in zip(episode.beats, cells, _BEAT_COLOURS, strict=False):
        pen.box(cell, CREAM)
        inner = inset(cell, pen.line)
        if wordless:
            window = title = text = inner
        elif pen.roomy:
            window, words = top(inner, inner.h * 0.46, m.gap // 2)
            title, text = top(inset(words, m.gap, 0), words.h * 0.3)
        else:
            window, words = left(inner, min(inner.h, inner.w / 5), m.gap)
            words = inset(words, 0, max(0, words.h - m.text * 3.2) / 2 - 1)
            title, text = top(words, max(m.least * 1.2 + 1, words.h * 0.33))
        pen.sunburst(window, colour)
        art = image_path(pen.data, beat.art) or beat.picture or beat.emblem
        pen.picture(art, shaped(window, share=0.9))
        if wordless:
            continue
        pen.write(beat.title, title, m.text * 1.1, DUSK, "centre" if pen.roomy else "left")
        pen.write(beat.text, text, m.text * 0.9, INK, "centre" if pen.roomy else "left", plain=True)
