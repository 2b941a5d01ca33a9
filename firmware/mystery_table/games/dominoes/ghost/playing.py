"""A ghost's turn: it says what to do with which tile, and the tap confirms it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import cast

from mystery_engine.dominoes.hands import are_known, known_tiles, place_of, to_tap_again
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Pass, Play, Return, SetHand
from mystery_engine.game import Refusal
from mystery_engine.match import Peek
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dominoes.ghost import lines
from mystery_table.games.dominoes.ghost.strategy import consider, dice_for
from mystery_table.games.dominoes.known.playing import PlayingKnown
from mystery_table.games.dominoes.stages import MIDDLE, PILE, READER, Mat
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line
from mystery_table.table.scene import Action, Navigator, Response
from mystery_table.views import Board, Label, Note, Tone

# A ghost always thinks this long, or the pause would reveal how many of its tiles fit.
THINKS = 1.0
# A ghost guesses this many deals a second. They are spread over frames, so none is held up.
_PACE = 150


class GhostsTurn(PlayingKnown):
    def __init__(self, game: LiveGame, navigator: Navigator, seat: Seat) -> None:
        super().__init__(game, navigator)
        self._ghost, self._hand = seat, self._position.hand(seat)
        tiles, level = known_tiles(self._hand), str(game.setup.players[seat - 1].ghost)
        dice = dice_for(self._position, tiles)
        self._thoughts = consider(self._position, seat, tiles, dice, level)
        self._move = next(self._thoughts)
        self._thinking = self._move is not None
        self._after_no_double = self._position.turn is None and not are_known(game.setup)
        if self._after_no_double:
            # The last tile of the deal was laid before anybody looked for a double.
            self._to_lay = ""

    @property
    def _seat(self) -> Seat:
        return self._ghost

    def on_time(self, seconds: float) -> Response:
        super().on_time(seconds)
        self._think(None if self.game.played - self._began >= THINKS else int(seconds * _PACE))
        return None

    def _think(self, deals: int | None) -> None:
        """Considers this many guessed deals, or all that are left if `deals` is None."""
        *_, self._move = self._move, *islice(self._thoughts, deals)
        self._thinking = self._thinking and deals is not None

    def prompt(self) -> Text:
        if self._thinking:
            return say("{who} is thinking...", who=self.game.setup.name(self._ghost))
        return lines.instruction(self.game.match, self._ghost, self._move).wordings[0]

    def lines(self) -> Sequence[Line]:
        if self._thinking:
            return ()
        return (lines.instruction(self.game.match, self._ghost, self._move),)

    def view(self) -> Board:
        hand = cast(KnownHands, self._public.position).hand(self._ghost)
        drawn, move = lines.just_drawn(self.game.match), self._move
        if move and not self._thinking:
            source = READER if drawn else place_of(self._hand, str(move.tile))
            mat = Mat(hand, source, self._goal(move))
        elif move:
            mat = Mat(hand)
        else:
            mat = (
                Mat(hand, READER, place_of(self._hand, drawn)) if drawn else Mat(hand, PILE, READER)
            )
        return replace(super().view(), stage=mat)

    def _goal(self, move: Play | Return) -> str:
        if isinstance(move, Return):
            return PILE
        return move.on or next(iter(self._position.fits(move.tile)), MIDDLE)

    def actions(self) -> dict[Button, Action]:
        actions = super().actions()
        if self._after_no_double:
            label = Label("undo", say("Undo"), say("No double"))
            actions[Button.UNDO] = Action(label, self._let_a_person_open)
        return actions

    def _let_a_person_open(self) -> Response:
        """By now they know that the ghost has a double."""
        self.game.apply([Peek()])
        return self._navigator.play(self.game)

    def move_actions(self) -> dict[Button, Action]:
        actions = {Button.RIGHT: Action(Label("check-mat", say("Check mat")), self._check, True)}
        if Pass(self._ghost) in self._position.offers():
            actions[Button.OK] = self.offer(Pass(self._ghost), say("Pass"), settles=True)
        return actions

    def _check(self) -> Response:
        return self.apply([SetHand(self._ghost, to_tap_again(self._hand))])

    def _tapped_twice(self, tile: str) -> bool:
        just_drawn = self._thinking and lines.just_drawn(self.game.match) == tile
        return just_drawn or super()._tapped_twice(tile)

    def _take(self, piece: str) -> Response:
        self._think(None)
        if self._move is None:
            return super()._take(piece)
        if piece == self._move.tile:
            return self.apply([self._move])
        n = place_of(self._hand, str(self._move.tile))
        return Note(
            *lines.wrong_tile(None if self._named else self._hand, piece, n), Tone.REFUSED, "D13"
        )

    def _refusal(self, refusal: Refusal) -> Note:
        return Note(say("That tile is not from the pile."), self.prompt(), Tone.REFUSED, "D11")
