"""Has the tiles tapped face down as they are dealt, and finds who opens."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import cast

from mystery_engine.dominoes.hands import (
    EMPTY,
    UNTAPPED,
    are_known,
    known_tiles,
    next_place,
    size,
    with_place,
)
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Redeal, SetHand
from mystery_engine.dominoes.phases import Opening, TileLost
from mystery_engine.game import Refusal
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, Text, say
from mystery_hardware.events import Button
from mystery_table.games.dominoes.ghost import lines as ghost_lines
from mystery_table.games.dominoes.ghost.ghosts import is_ghost
from mystery_table.games.dominoes.known.playing import PlayingKnown
from mystery_table.games.dominoes.stages import PILE, READER, Dealt, Mat
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line, read_out
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.views import Board, Label, Note

WHAT_A_DOUBLE_IS = line(say("A double has the same picture twice."), short="", lesson=True)


class Tapping(PlayingKnown):
    """Asks for a hand's tiles at the deal, or after a correction has left it in doubt."""

    @property
    def _seat(self) -> Seat:
        return cast(Seat, self._position.tapping)

    @property
    def _dealing(self) -> bool:
        return isinstance(self._position.phase, Opening)

    @property
    def _first_time(self) -> bool:
        """Returns True at the deal, and False if a correction has left the hand in doubt."""
        moves = (step.move for step in self.game.match.recent_steps())
        deal = takewhile(lambda move: not isinstance(move, Redeal), moves)
        corrected = any(isinstance(move, SetHand) and move.seat == self._seat for move in deal)
        return self._dealing and not (corrected or self._replacing)

    @property
    def _replacing(self) -> bool:
        return TileLost(self._seat, replaced=True) in self._position.happened

    def prompt(self) -> Text:
        who, hand = self.game.setup.name(self._seat), self._position.hand(self._seat)
        if self._replacing:
            if is_ghost(self.game.setup, self._seat):
                n = next_place(hand)
                return say(
                    "Draw a new tile for {who}. Tap it, and lay it on number {n}.",
                    who=who,
                    n=n,
                )
            return say("{who}, draw a tile for the lost one. Tap it, face down.", who=who)
        if not is_ghost(self.game.setup, self._seat):
            if self._first_time:
                return say("{who}, take five tiles. Tap each one, face down.", who=who)
            return say("{who}, tap all of your tiles again, face down.", who=who)
        if not self._dealing:
            n = next_place(hand)
            return say(
                "Check {who}'s mat. Tap number {n}, face down, and put it back.", who=who, n=n
            )
        if known_tiles(hand):
            return say("Tap another.")
        return say("Take five tiles for {who}. Tap the first, face down.", who=who)

    def view(self) -> Board:
        hand = cast(KnownHands, self._public.position).hand(self._seat)
        if not is_ghost(self.game.setup, self._seat):
            return replace(super().view(), stage=Dealt(hand))
        if self._replacing:
            return replace(super().view(), stage=Mat(hand, PILE, next_place(hand)))
        if not self._dealing:
            return replace(super().view(), stage=Mat(hand, next_place(hand), READER))
        last = next_place(hand) - 1
        return replace(
            super().view(), stage=Mat(hand, READER, last) if last else Mat(hand, PILE, READER)
        )

    def lines(self) -> Sequence[Line]:
        prompt = self.prompt()
        if is_ghost(self.game.setup, self._seat):
            # The host counts the rest of a deal out, tile by tile.
            return () if prompt == say("Tap another.") else read_out(prompt)
        who = self.game.setup.name(self._seat)
        short = say("{who}, tap your five.", who=who) if self._first_time else ()
        return (line(prompt, short=short, shown=True, lesson=True),)

    def move_actions(self) -> dict[Button, Action]:
        hand = self._position.hand(self._seat)
        if self._dealing or self._replacing or size(hand) == 1:
            return {}
        if is_ghost(self.game.setup, self._seat):
            text, hand = say("It is empty"), with_place(hand, next_place(hand), EMPTY)
        elif known_tiles(hand):
            text, hand = say("No more"), tuple(EMPTY if one == UNTAPPED else one for one in hand)
        else:
            return {}
        # Its key is not the record's line, which names the tiles.
        fewer = Action(Label("fewer", text), lambda: self.apply([SetHand(self._seat, hand)]), True)
        return {Button.OK: fewer}

    def _refusal(self, refusal: Refusal) -> Note:
        note = super()._refusal(refusal)
        if self._mix_up and any(self._mix_up.corrections()) and not self.move_actions():
            who = self.game.setup.name(self._seat)
            return replace(note, detail=say("If it is really {who}'s, press OK.", who=who))
        return note

    def _take(self, piece: str) -> Response:
        is_secret = self._named and self._position.is_a_ghosts(piece)
        if is_secret or self._position.holder(piece) != self._seat:
            return super()._take(piece)
        if is_ghost(self.game.setup, self._seat):
            instead = ghost_lines.belongs_on(self._position.hand(self._seat), piece)
            return Note(say("That one is counted."), instead, spoken=True)
        return Note(say("That one is counted."), say("Tap another."), spoken=True)


class FindingADouble(PlayingKnown):
    """Finds who opens. The youngest does, so people come before ghosts."""

    def __init__(
        self, game: LiveGame, navigator: Navigator, ghost_opens: Callable[[], Scene] | None
    ) -> None:
        super().__init__(game, navigator)
        self._ghost_opens = ghost_opens
        self._on_trust = not are_known(game.setup)
        self._holders = people_with_doubles(self._position)

    def view(self) -> Board:
        return replace(super().view(), up=self._holders[0] if len(self._holders) == 1 else None)

    def prompt(self) -> Text:
        names = Series(tuple(map(self.game.setup.name, self._holders)))
        if self._on_trust and sum(not one.ghost for one in self.game.setup.players) == 1:
            return say(
                "Take five tiles for yourself. Got a double? Tap it, and lay it in the middle."
            )
        if self._on_trust:
            return say("Take five tiles each. The youngest with a double taps it and lays it.")
        if len(self._holders) == 1:
            return say("{who}, you have a double. Tap it, and lay it in the middle.", who=names)
        if self._holders:
            return say(
                "These have a double: {names}. The youngest taps it and lays it.", names=names
            )
        return say("Nobody has a double. Mix all the tiles, and press OK.")

    def lines(self) -> Sequence[Line]:
        if not self._on_trust:
            return *read_out(self.prompt()), WHAT_A_DOUBLE_IS
        short = say("Take your five, and open with a double.")
        return (
            line(self.prompt(), short=short, shown=True, lesson=True),
            WHAT_A_DOUBLE_IS,
            line(say("No double? Press OK.")),
        )

    def move_actions(self) -> dict[Button, Action]:
        if not self._on_trust:
            return super().move_actions()
        # The label is the same whether or not a ghost holds a double.
        label = Label(str(Redeal()), say("No double"))
        return {Button.OK: Action(label, self._no_double, settles=True)}

    def _no_double(self) -> Response:
        return self._ghost_opens() if self._ghost_opens else self.apply([Redeal()])


def people_with_doubles(position: KnownHands) -> tuple[Seat, ...]:
    return tuple(seat for seat in position.with_doubles if not is_ghost(position.setup, seat))
