"""Dominoes in words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import cast

from mystery_engine.dominoes.hands import place_of
from mystery_engine.dominoes.moves import (
    Draw,
    Hold,
    Keep,
    Lose,
    Pass,
    Play,
    Redeal,
    Return,
    SetHand,
)
from mystery_engine.dominoes.phases import FigureTaken, Laid, Over, TileLost
from mystery_engine.dominoes.position import FIGURE_WORTH, DominoesPosition
from mystery_engine.dominoes.tiles import TILES, picture_name
from mystery_engine.game import Piece, Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move, Seat, SeatMove
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dominoes import lessons, rulebook
from mystery_table.games.dominoes.ghost.ghosts import LEVELS, is_ghost
from mystery_table.words.game_words import Beat, Counted, Ending, HouseRecord, Words
from mystery_table.words.rulebook import Lesson, Wording

_SWITCHES = {**rulebook.SWITCHES, "ghost": Wording(say("Level"), LEVELS)}
_ENDINGS = {
    "out": Ending(say("A player has no tiles left."), say("Last tile played")),
    "blocked": Ending(say("No tile fits any open end."), say("Blocked")),
    "all_passed": Ending(say("Everybody passed."), say("Everybody passed")),
}
_IN_BRIEF: dict[type, Text] = {
    Draw: say("draw"),
    Pass: say("pass"),
    Return: say("tile put back"),
    Keep: say("tiles kept"),
    Hold: say("last tap"),
    Redeal: say("new deal"),
}
TILES_HELD = Counted(
    lambda position: cast(DominoesPosition, position).tiles,
    lambda count: say_n("{n} tile", "{n} tiles", count),
    say("Correct a tile count"),
    say("Mix their tiles into the pile."),
)


class DominoesWords(Words):
    emblem = "figure"
    rules = rulebook.RULES
    switches = _SWITCHES
    endings, in_brief = _ENDINGS, _IN_BRIEF
    house_records = (HouseRecord("tiles", say("Fastest dominoes"), "figure", quickest=True),)
    nobody_is_up = say("Who has a double?")
    counted = TILES_HELD

    def lessons(self, rules: Mapping[str, str]) -> Sequence[Lesson]:
        return lessons.lessons(rules)

    def explain(self, piece: Piece, position: Position) -> Sequence[Text]:
        return tuple(lessons.explain(TILES[piece.id], cast(DominoesPosition, position)))

    def is_secret(self, piece: Piece, position: Position) -> bool:
        return lessons.is_secret(piece.id, cast(DominoesPosition, position))

    def why_won(self, position: Position) -> Text:
        phase, scores = cast(DominoesPosition, position).phase, position.scores
        if not isinstance(phase, Over) or not phase.out:
            return ""
        if phase.out not in position.winners:
            return say("But the figure takes off 2, and the lowest score wins.")
        best = min(scores[seat - 1] for seat in position.seated if seat != phase.out)
        if best == scores[phase.out - 1]:
            return say("The scores are level, so whoever went out wins.")
        return say("By this table's rule, that wins.") if best < scores[phase.out - 1] else ""

    def of_move(self, move: Move, setup: Setup) -> Text | None:
        match move:
            case Draw(seat):
                return say("{who} draws a tile.", who=setup.name(seat))
            case Pass(seat):
                return say("{who} passes.", who=setup.name(seat))
            case Return(seat):
                return say("{who} puts a tile back.", who=setup.name(seat))
            case Keep(seat):
                return say("{who} keeps every tile.", who=setup.name(seat))
            case Hold(seat):
                return say("A tile is tapped for {who}.", who=setup.name(seat))
            case SetHand(seat):
                return say("{who}'s hand is corrected.", who=setup.name(seat))
            case Lose(seat):
                return say("{who} has lost a tile.", who=setup.name(seat))
            case Redeal():
                return say("The tiles are dealt again.")
        return None

    def of_event(self, event: object, setup: Setup) -> Text:
        match event:
            case Laid(seat, tile, None):
                return say("{who} opens with {tile}.", who=setup.name(seat), tile=TILES[tile].name)
            case Laid(seat, tile, str(joined)):
                who, name, end = setup.name(seat), TILES[tile].name, picture_name(joined)
                return say("{who} plays {tile} on {end}.", who=who, tile=name, end=end)
            case FigureTaken(seat, None):
                return say("{who} takes the figure!", who=setup.name(seat))
            case FigureTaken(seat, int(holder)) if holder != seat:
                who, loser = setup.name(seat), setup.name(holder)
                return say("{who} takes the figure from {loser}!", who=who, loser=loser)
            case FigureTaken(seat):
                return say("{who} keeps the figure.", who=setup.name(seat))
            case TileLost(seat):
                return say("{who} has lost a tile.", who=setup.name(seat))
        return str(event)

    def score(self, position: Position, seat: Seat) -> Text:
        table = cast(DominoesPosition, position)
        if table.figure != seat:
            return super().score(position, seat)
        return say_n(
            "{n} tile - {worth} for the figure = {score}",
            "{n} tiles - {worth} for the figure = {score}",
            table.tiles[seat - 1],
            worth=FIGURE_WORTH,
            score=table.scores[seat - 1],
        )

    def coaching(self, match: Match) -> Text:
        return lessons.coaching(match)

    def after_undo(self, move: SeatMove, before: Position, after: Position) -> tuple[Text, ...]:
        was, now = cast(DominoesPosition, before), cast(DominoesPosition, after)
        if isinstance(move, Hold):
            return (say("That tile is nobody's now."),)
        todo = _back_to_the_mat(move, was, now) if is_ghost(now.setup, move.seat) else ()
        if not move.pieces and not todo:
            n, who = now.tiles[move.seat - 1], now.setup.name(move.seat)
            return (
                say_n("{who} should hold {n} tile.", "{who} should hold {n} tiles.", n, who=who),
            )
        if was.figure == now.figure:
            return todo
        if now.figure is None:
            return (*todo, say("Put the figure back."))
        return (*todo, say("Give {who} the figure.", who=now.setup.name(now.figure)))

    def beats(self, steps: Sequence[Step], end: Position) -> Iterable[Beat | None]:
        return _of_draws(steps, end), _of_figure(steps, end)

    def last_beat(self, steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
        """Gives only the winner's sum, because a small screen has no room for more."""
        if not end.winners or end.ending == "called_off":
            return usual
        who, score = ", ".join(map(end.setup.name, end.winners)), self.score(end, end.winners[0])
        return Beat(usual.title, say("Won by {who}: {score}.", who=who, score=score), "trophy")


def _back_to_the_mat(move: Move, was: DominoesPosition, now: DominoesPosition) -> tuple[Text, ...]:
    match move:
        case Draw(seat, str(tile)):
            n = place_of(was.hands[seat - 1], tile)
            return (say("Mix number {n} back into the pile.", n=n),)
        case Play(seat, tile) | Return(seat, str(tile)):
            return (say("Lay it face down on number {n}.", n=place_of(now.hands[seat - 1], tile)),)
    return ()


def _of_draws(steps: Sequence[Step], end: Position) -> Beat | None:
    runs = groupby(step.move.seat if isinstance(step.move, Draw) else None for step in steps)
    digs = [(len(list(run)), seat) for seat, run in runs if seat]
    if not digs:
        return None
    count, seat = max(digs)
    text = say_n(
        "{who} drew {n} tile.", "{who} drew {n} tiles in a row.", count, who=end.setup.name(seat)
    )
    return Beat(say("The longest search"), text, "lantern")


def _of_figure(steps: Sequence[Step], end: Position) -> Beat | None:
    events = (event for step in steps for event in step.after.happened)
    takers = [e.seat for e in events if isinstance(e, FigureTaken) and e.seat != e.holder_before]
    if not takers:
        return None
    text = say_n(
        "It was taken {n} time, by {who}.",
        "It was taken {n} times, last by {who}.",
        len(takers),
        who=end.setup.name(takers[-1]),
    )
    return Beat(say("The figure"), text, "figure")
