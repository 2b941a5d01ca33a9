"""Paints a game in play: whose move, the game's own stage, what to do, and the counts."""

from pygame import Rect

from mystery_engine.moves import Seat
from mystery_engine.phrase import Text
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, NIGHT, YELLOW, tint
from mystery_table.draw.chrome import paint_note
from mystery_table.draw.layout import bottom, inset, left, rows, shaped, top
from mystery_table.draw.look import look_of
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast, paint_mover, paint_seats, seats_area
from mystery_table.views import Board, Note, Tone
from mystery_table.words.game_words import words_of
from mystery_table.words.narration import describe

_LOGGED = 3


def paint_board(
    pen: Pen, board: Board, head: Rect, body: Rect, note: Note | None, caption: Text
) -> None:
    position, look = board.match.position, look_of(board.match.setup.game)
    cast = Cast(position, board.emblems, board.pictures_only, board.up, board.wins)
    paint_mover(pen, cast, head, board.banner)
    places: dict[Seat, Rect] = {}
    if counted := words_of(position.setup.game).counted:
        area, body = seats_area(pen, len(position.scores), body)
        if pen.vast and not cast.wordless:
            log, area = bottom(area, pen.m.least * 2.6 * _LOGGED, pen.m.gap)
            _log(pen, board, log)
        places = paint_seats(pen, cast, counted.by_seat(position), area)
    stage = _advice(pen, board, None if caption else note, caption, body)
    if stage.h >= pen.m.bar * 1.1:
        look.paint_stage(pen, cast, board, stage, places)


def _advice(pen: Pen, board: Board, note: Note | None, caption: Text, body: Rect) -> Rect:
    """Paints the prompt, or a note or caption in its place. Returns the room that is left."""
    m = pen.m
    if board.pictures_only and not (note and note.tone is Tone.TROUBLE):
        if note and note.tone is Tone.REFUSED:
            sign, body = left(body, min(body.h, body.w / 4), m.gap)
            pen.picture("card-stop-in-the-name-of", shaped(sign))
        return body
    if note:
        return paint_note(pen, note, body)
    room = inset(top(body, body.h * 0.6)[0], m.gap, 0)
    # A smaller size is used if it fits on one line, because the stage needs the room.
    sizes = (m.text, (m.text + m.small) // 2, m.small)
    size = min(sizes, key=lambda one: len(pen.measure(board.prompt, room, one, plain=True).lines))
    first = pen.measure(board.prompt, room, size, plain=True).height
    second = pen.measure(board.coaching, room, m.small, plain=True).height
    # The stage keeps its size from one caption to the next, unless one is very long.
    spoken = pen.measure(caption, room, m.small, plain=True).height
    panel, stage = bottom(body, max(first + second, m.text * 1.2, spoken) + m.gap, m.gap)
    pen.box(panel, INK)
    if spoken > first:
        pen.write(caption, inset(panel, m.gap, 0), m.text, YELLOW, plain=True)
        return stage
    prompt, coaching = top(inset(panel, m.gap, (panel.h - first - second) // 2), first)
    pen.write(caption or board.prompt, prompt, size, YELLOW if caption else CREAM, plain=True)
    pen.write(board.coaching, coaching, m.small, LIME, plain=True)
    return stage


def _log(pen: Pen, board: Board, rect: Rect) -> None:
    """Paints the latest moves, for whoever looked away."""
    pen.box(rect, tint(NIGHT, 0.35, DUSK))
    lines = rows(inset(rect, pen.m.gap, 0), *[1] * _LOGGED)
    for at, (line, step) in enumerate(zip(lines, board.match.recent_steps(), strict=False)):
        text = describe(step.move, step.after.setup)
        if not pen.measure(text, line, pen.m.least, plain=True).cut:
            pen.write(text, line, pen.m.least, MIST if at else CREAM, "left", plain=True)
