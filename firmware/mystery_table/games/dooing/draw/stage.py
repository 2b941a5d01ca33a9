"""The stage of The Dooing: the last play beside the line-up, a chase, or an accusation."""

from itertools import islice

from pygame import Rect

from mystery_engine.dooing.cards import Card, Scoring
from mystery_engine.dooing.moves import CardMove, End, Stop
from mystery_engine.dooing.phases import Accused, Acquitted, ChaseEnded, Chasing, Scored
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.match import Match, Step
from mystery_engine.phrase import Text
from mystery_table.art.palette import CREAM, DUSK, KIND_COLOURS, MIST
from mystery_table.draw.easing import springing
from mystery_table.draw.layout import bottom, columns, inset, left, packed, right, shaped, top
from mystery_table.draw.pen import Art, Pen
from mystery_table.draw.players import Cast
from mystery_table.games.dooing.draw.acting import paint_words, words_height, words_size
from mystery_table.games.dooing.draw.cards import art_of
from mystery_table.games.dooing.draw.chase import paint_brief_chase, paint_chase, paint_chase_end
from mystery_table.games.dooing.draw.sums import paint_sums, sums_height
from mystery_table.games.dooing.draw.suspects import paint_accusation, paint_line_up
from mystery_table.games.dooing.emblems import emblem_of
from mystery_table.games.dooing.names import place_and_monster
from mystery_table.words.narration import describe, narrate


def paint_stage(pen: Pen, cast: Cast, position: DooingPosition, match: Match, stage: Rect) -> None:
    """A card's words come first, and the pictures make do with the room that they leave."""
    m, step = pen.m, match.last_step
    card = position.deck[step.move.card] if step and isinstance(step.move, CardMove) else None
    if card and words_size(pen, card, stage):
        height = words_height(pen, card, stage.w, m.text if pen.roomy else m.small)
        if stage.h - height < sums_height(pen) + m.bar * 1.5:
            _words_alone(pen, cast, position, card, stage)
            return
        words, stage = bottom(stage, height, m.gap)
        paint_words(pen, card, words)
    _pictures(pen, cast, position, match, stage)


def _words_alone(pen: Pen, cast: Cast, position: DooingPosition, card: Card, stage: Rect) -> None:
    """Paints a card's words on a small screen, with the sum and one picture if they fit."""
    m, phase = pen.m, position.phase
    band, above = bottom(stage, sums_height(pen), m.gap)
    scores = [event for event in position.happened if isinstance(event, Scored)]
    if scores and words_size(pen, card, above):
        paint_sums(pen, cast, position.deck, scores, band)
        stage = above
    window, beside = (right if isinstance(phase, Chasing) else left)(
        stage, min(stage.h, stage.w * 0.23) if stage.h > m.bar * 1.5 else stage.w * 0.17, m.gap
    )
    words = beside if words_size(pen, card, beside) else stage
    paint_words(pen, card, words)
    if isinstance(phase, Chasing):
        paint_brief_chase(pen, cast, position, phase, words, window if words is beside else None)
    elif words is beside:
        shown = position.deck[phase.npc] if isinstance(phase, Accused) else card
        _popping(pen, art_of(pen, shown), KIND_COLOURS[card.kind], window)


def _pictures(pen: Pen, cast: Cast, position: DooingPosition, match: Match, stage: Rect) -> None:
    m, step = pen.m, match.last_step
    if isinstance(position.phase, Chasing):
        paint_chase(pen, cast, position, position.phase, match, stage)
        return
    if isinstance(position.phase, Accused):
        paint_accusation(pen, position, position.phase, stage)
        return
    wall, panel = right(stage, stage.w * (0.4 if len(position.npcs) > 1 else 0.3), m.gap)
    paint_line_up(pen, position, wall)
    step = _stop_that_ended_the_turn(match) or step
    if step is None or isinstance(step.move, End):
        _characters(pen, position, panel)
        return
    if scores := [event for event in position.happened if isinstance(event, Scored)]:
        band, panel = bottom(panel, sums_height(pen), m.gap)
        paint_sums(pen, cast, position.deck, scores, band)
    if panel.h >= m.bar:
        _last_play(pen, position, step, panel)


def _stop_that_ended_the_turn(match: Match) -> Step | None:
    """Finds a chase that ended in the same press as the turn, since that is what to show."""
    match list(islice(match.recent_steps(), 2)):
        case [Step(move=End(seat)), Step(move=Stop(stopped)) as stop] if seat == stopped:
            return stop
    return None


def _characters(pen: Pen, position: DooingPosition, rect: Rect) -> None:
    """A turn opens on the characters whose cards its player may play."""
    m, deck = pen.m, position.deck
    pen.sunburst(rect, DUSK)
    held = position.setup.players[position.turn - 1].characters if position.turn else ()
    room = inset(rect, m.gap)
    wide = room.w > room.h * len(held)
    cells = columns(room, *[1] * len(held)) if wide else packed(room, len(held), 0.9, 2)
    parts = [bottom(cell, max(m.least * 2.5, cell.h * 0.3)) for cell in cells]
    # All have their names or none has, so that the pictures are of one size.
    named = all(
        face.h > m.text and not pen.measure(deck[card].character, name, 0).broken
        for card, (name, face) in zip(held, parts, strict=True)
    )
    for card, cell, (name, face) in zip(held, cells, parts, strict=True):
        pen.picture(emblem_of(deck[card], deck), shaped(face if named else cell, share=0.9))
        if named:
            pen.write(deck[card].character, name, m.small)


def _last_play(pen: Pen, position: DooingPosition, step: Step, rect: Rect) -> None:
    m, deck = pen.m, position.deck
    pen.box(rect, DUSK)
    if rect.h > rect.w * 0.75:
        window, words = top(rect, rect.h * 0.56)
        words = left(words, m.gap)[1]
    else:
        window, words = left(rect, min(rect.h, rect.w * 0.42), m.gap)
    text: Text = describe(step.move, position.setup)
    card = deck[step.move.pieces[0]] if step.move.pieces else None
    match step.after.happened[-1:]:
        case [ChaseEnded(chase)]:
            paint_chase_end(pen, position, chase, window)
            text, card = narrate(step)[-1], None
        case [Acquitted(npc)]:
            _acquittal(pen, deck[npc], window)
            text = narrate(step)[-1]
        case [Scored(how=Scoring.LOCATION)] if card:
            _popping(pen, art_of(pen, card), KIND_COLOURS[card.kind], window)
            text = place_and_monster(card.name)[0]
        case _ if card:
            _popping(pen, art_of(pen, card, deck), KIND_COLOURS[card.kind], window)
        case _:
            _popping(pen, "gang", MIST, window)
    words = right(inset(words, 0, 1), m.gap)[1]
    if not pen.measure(text, words, m.text).cut:
        pen.write(text, words, m.text, CREAM)


def _popping(pen: Pen, art: Art, colour: str, window: Rect) -> None:
    pen.sunburst(window, colour)
    place = shaped(window, share=0.88)
    pen.animate(window, 0.45, lambda share: pen.picture(art, place, 0.4 + 0.6 * springing(share)))


def _acquittal(pen: Pen, npc: Card, window: Rect) -> None:
    pen.sunburst(window, MIST)
    face = shaped(window, share=0.8)
    pen.picture(art_of(pen, npc), face)
    stamp = shaped(window, share=0.5).move_to(bottomright=window.bottomright)
    pen.animate(window, 0.7, lambda share: pen.picture("acquittal", stamp, 2 - springing(share)))
