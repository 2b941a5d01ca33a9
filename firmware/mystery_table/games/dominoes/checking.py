"""Finds where a tile that was laid but never tapped belongs in the game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, cast

from mystery_engine.dominoes.moves import Play
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import TILES, picture_name
from mystery_engine.game import Position, Refusal
from mystery_engine.match import Late, Match, Peek
from mystery_engine.phrase import Series, Text, say
from mystery_engine.record import MAX_LATE
from mystery_hardware.events import Button
from mystery_table.games.dominoes.stages import LaidTiles
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import party_of
from mystery_table.play.playable import playable
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Awaited, Named, Navigator, Response, Scene, going_back
from mystery_table.views import Board, Label, Note, Tone

_ASKING = say("Is a tile on the table missing from here? Tap it.")


class Insertion(NamedTuple):
    entry: Play | Late
    play: Play
    # This is the next tile that was laid, if any was.
    before: str | None
    after: Position


def insertions(match: Match, tile: str) -> list[Insertion]:
    """Returns each way that the tile could have been laid, latest first. No two end alike."""
    found: dict[str, Insertion] = {}
    for count, position, following in _moments(match):
        with suppress(Refusal):
            for *_, play in position.readings(tile):
                with suppress(Refusal):
                    if isinstance(play, Play):
                        entry = Late(play, count) if count else play
                        after = match.then(entry).position
                        key = repr((play.seat, after.turn, after.summary()))
                        found.setdefault(key, Insertion(entry, play, following, after))
    return list(found.values())


def _moments(match: Match) -> Iterator[tuple[int, Position, str | None]]:
    following = None
    yield 0, match.position, None
    for count, (before, move, _) in enumerate(islice(match.recent_steps(), MAX_LATE), 1):
        following = move.tile if isinstance(move, Play) else following
        yield count, before, following


class _WhoLaidIt(Choice):
    def lines(self) -> Sequence[Line]:
        return (line(self._title, shown=True),)


class CheckingTheTable(Scene):
    game: LiveGame

    def __init__(self, game: LiveGame, navigator: Navigator, back: Scene) -> None:
        self.game, self._navigator, self._back = game, navigator, back
        self._party = party_of(game.uuid, navigator.store.preferences)
        laid = tuple(step.move.tile for step in game.match.steps if isinstance(step.move, Play))
        self.wordless = self._party.pictures_only
        self._board = Board(
            game.match.public(),
            _ASKING,
            self._party.emblems,
            pictures_only=self.wordless,
            stage=LaidTiles(laid),
        )

    def view(self) -> Board:
        return self._board

    def lines(self) -> Sequence[Line]:
        return (line(_ASKING, shown=True),)

    def actions(self) -> dict[Button, Action]:
        fine = Action(Label("fine", say("All there")), lambda: self._navigator.play(self.game))
        return {Button.OK: fine, Button.UNDO: going_back(self._back)}

    @property
    def awaited(self) -> Awaited:
        return Awaited(playable(self.game.setup), tuple(TILES.values()))

    @property
    def opens_menu(self) -> bool:
        return True

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.game != self.game.setup.game.id:
            return Note(say("That piece is not in this game."), _ASKING, Tone.REFUSED)
        if tagged.piece in cast(DominoesPosition, self.game.position).played:
            return Note(say("That one is counted."), _ASKING, spoken=True)
        match, public = self.game.match, self._board.match
        found = insertions(match, tagged.piece)
        could_tell = isinstance(tagged, Named) and public is not match and not match.spoiled
        if could_tell and len(found) != 1 and insertions(public, tagged.piece):
            # The question or the refusal depends on whether a hidden hand has the tile.
            self.game.apply([Peek()])
        if not found:
            instead = say("If it joins another untapped tile, tap that one first.")
            return Note(say("That tile cannot have been laid."), instead, Tone.REFUSED)
        if len(found) == 1:
            return self._correct(found[0])
        answers = [Action(self._label(one), partial(self._correct, one)) for one in found]
        return _WhoLaidIt(say("Who laid it, and when?"), answers, self)

    def _label(self, one: Insertion) -> Label:
        who = self.game.setup.name(one.play.seat)
        if one.before:
            when = say("{who}, before {tile}", who=who, tile=TILES[one.before].name)
        else:
            when = say("{who}, last of all", who=who)
        if one.play.on:
            when = say("{when}, on {picture}", when=when, picture=picture_name(one.play.on))
        return Label(str(one.entry), when, _counts(one.after), self._party.emblem(one.play.seat))

    def _correct(self, one: Insertion) -> Response:
        self.game.apply([one.entry])
        detail = say("Tiles in hand: {counts}.", counts=_counts(one.after))
        return self._navigator.play(self.game), Note(say("Mended."), detail, Tone.GOOD)


def _counts(position: Position) -> Text:
    tiles, name = cast(DominoesPosition, position).tiles, position.setup.name
    return Series(tuple(f"{name(seat)} {tiles[seat - 1]}" for seat in position.seated))
