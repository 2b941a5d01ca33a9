"""Corrects a known hand, when a tile turns up where the table did not expect it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import cast

from mystery_engine.dominoes.hands import (
    EMPTY,
    UNTAPPED,
    place_of,
    size,
    tapped_seats,
    with_place,
    with_tile,
)
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, Hold, SetHand
from mystery_engine.dominoes.phases import Turn
from mystery_engine.match import Peek
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import say, say_n
from mystery_table.games.dominoes.ghost.ghosts import is_ghost
from mystery_table.table.playing import Playing, Question
from mystery_table.table.scene import Action, Response
from mystery_table.views import Label


@dataclass(frozen=True)
class MixUp:
    """`tile` was tapped for `seat`, and refused."""

    playing: Playing
    seat: Seat
    tile: str
    # It was only chosen from a list, so nobody may learn for nothing whether a hand has it.
    is_named: bool

    @property
    def _position(self) -> KnownHands:
        return cast(KnownHands, self.playing.game.position)

    def corrections(self) -> Iterator[Action]:
        """Yields the possible corrections, the likelier first."""
        position = self._position
        holder = position.holder(self.tile)
        if holder == self.seat or self.tile in position.played:
            return
        if position.tapping or not is_ghost(position.setup, self.seat):
            text = say("It is {who}'s", who=position.setup.name(self.seat))
            emblem = self.playing.party.emblem(self.seat) if self.playing.wordless else ""
            yield Action(Label("mine", text, emblem=emblem), self._claim, settles=True)
        drawing = isinstance(position.phase, Turn) and self.seat in tapped_seats(position.setup)
        if holder and drawing and not (position.tapping or self.is_named):
            yield Action(Label("pile", say("From the pile")), self._draw, settles=True)

    def _taken_away(self, replaced: bool) -> list[Move]:
        """Takes the tile from its supposed holder, who then has another tile or one fewer."""
        position = self._position
        if (holder := position.holder(self.tile)) is None:
            return []
        hand = position.hand(holder)
        # A ghost's place can simply be tapped again, and emptying a hand would end the game.
        ask = replaced or is_ghost(position.setup, holder) or size(hand) == 1
        place = place_of(hand, self.tile)
        return [SetHand(holder, with_place(hand, place, UNTAPPED if ask else EMPTY))]

    def _draw(self) -> Response:
        """Corrects for a tile that was dropped back in the pile, and has been drawn again."""
        moves = self._taken_away(replaced=False)
        position = self._position.after(moves[0])
        if not position.tapping and not position.must_play(self.seat):
            moves.append(Draw(self.seat, self.tile))
        return self._apply(moves)

    def _apply(self, moves: list[Move]) -> Response:
        tells = self.is_named and self._position.holder(self.tile)
        return self.playing.apply([Peek(), *moves] if tells else moves)

    def _claim(self) -> Response:
        position, hand = self._position, self._position.hand(self.seat)
        if position.tapping:
            return self._apply([*self._taken_away(True), Hold(self.seat, self.tile)])
        if self.seat not in tapped_seats(position.setup):
            return self._apply(self._taken_away(True))
        # If the player has as many tiles as the table counts, one of the others was wrong.
        swapped = SetHand(self.seat, (self.tile, *(UNTAPPED,) * (size(hand) - 1)))
        extra = SetHand(self.seat, with_tile(hand, self.tile))
        answers = [
            Action(
                Label(str(n), say_n("{n} tile", "{n} tiles", n)),
                partial(self._apply, [*self._taken_away(move is swapped), move]),
            )
            for n, move in ((size(hand), swapped), (size(hand) + 1, extra))
        ]
        who = position.setup.name(self.seat)
        title = say("How many tiles has {who}?", who=who)
        return Question(title, answers, self.playing, hint=say("Count that one too."))
