"""A person's turn. A known hand draws and puts back by tapping, and passes by itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import cast

from mystery_engine.dominoes.hands import tapped_seats
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, FaceDown, Keep, Pass, Play
from mystery_engine.dominoes.phases import Bonus
from mystery_engine.game import Reading, Refusal
from mystery_engine.match import Entry, Match, Peek
from mystery_engine.moves import BoxMove, Move, Seat
from mystery_engine.phrase import Series, Text, say
from mystery_hardware.events import Button
from mystery_table.games.dominoes.ghost import lines as ghost_lines
from mystery_table.games.dominoes.known.hints import Hinting
from mystery_table.games.dominoes.known.mix_ups import MixUp
from mystery_table.games.dominoes.playing import PlayingDominoes
from mystery_table.play.live_game import LiveGame
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import Action, Named, Navigator, Response, refused
from mystery_table.views import Board, Label, Note

# A tile that comes to the reader again within this many seconds was tapped twice.
TWICE = 2.5
# The buttons offer to correct a refused tap for this many seconds.
CORRECTIONS_LAST = 20.0


class PlayingKnown(PlayingDominoes):
    def __init__(self, game: LiveGame, navigator: Navigator) -> None:
        super().__init__(game, navigator)
        self._public, self._began = game.match.public(), game.played
        self._mix_up: MixUp | None = None
        self._refused_at = 0.0
        # Anybody can choose any tile from a list, so the answer must show no secret, or else mark
        # the result. This is the latest tile, if it was chosen so and there is a result to protect.
        self._named: str | None = None
        # The next instruction appears while the ghost's last tile has still to be laid.
        step = game.match.last_step if game.match.ends_in_a_move else None
        self._to_lay = ghost_lines.where_to_lay(step)

    @property
    def _position(self) -> KnownHands:
        return cast(KnownHands, self.game.position)

    @property
    def _seat(self) -> Seat | None:
        """Returns the seat whose tile is awaited."""
        return self._position.turn

    def view(self) -> Board:
        prompt = Series((self._to_lay, self.prompt()), " ") if self._to_lay else self.prompt()
        return replace(super().view(), match=self._public, prompt=prompt, up=self._seat)

    def actions(self) -> dict[Button, Action]:
        actions = super().actions()
        if self._mix_up and self.game.played - self._refused_at < CORRECTIONS_LAST:
            # A player who presses OK to draw or pass as usual must not get a correction instead.
            buttons = [Button.RIGHT] if Button.OK in actions else [Button.OK, Button.RIGHT]
            actions |= zip(buttons, self._mix_up.corrections(), strict=False)
        return actions

    def move_actions(self) -> dict[Button, Action]:
        position, seat = self._position, self._seat
        if seat not in tapped_seats(position.setup):
            return super().move_actions()
        hinting = Action(Label("hint", say("Hint")), lambda: Hinting(self, self.view()))
        actions = {Button.RIGHT: hinting}
        # This is offered even if it is not allowed, or the button would reveal the hand.
        if isinstance(position.phase, Bonus):
            actions[Button.OK] = self.offer(Keep(seat), say("Keep all"), settles=True)
        elif Pass(seat) in position.offers():
            # Only a correction or an undo can leave a pass unmade.
            actions[Button.OK] = self.offer(Pass(seat), say("Pass"), settles=True)
        return actions

    def on_piece(self, tagged: Tagged) -> Response:
        is_named = isinstance(tagged, Named) and not self.game.match.spoiled
        self._named = tagged.piece if is_named else None
        return super().on_piece(tagged)

    def play(self, piece: str) -> Response:
        if not self._named and self._tapped_twice(piece):
            return Note(say("That one is counted."), self.view().prompt)
        self._mix_up = None
        try:
            return self._take(piece)
        except Refusal as refusal:
            if refusal.rule in ("D11", "D12") and self._seat:
                self._mix_up = MixUp(self, self._seat, piece, is_named=bool(self._named))
                self._refused_at = self.game.played
            return self._refusal(refusal)

    def apply(self, entries: Sequence[Entry]) -> Response:
        try:
            match, passes = reduce(Match.then, entries, self.game.match), list[Move]()
        except Refusal:
            tiles = (one.tile for one in entries if isinstance(one, (Play, FaceDown)))
            if self._named and self._named in tiles:
                self.game.apply([Peek()])
                self._named = None
            raise
        position, tapped = match.position, tapped_seats(match.setup)
        while position.turn in tapped and position.offers() == (Pass(position.turn),):
            passes.append(Pass(position.turn))
            position = position.after(passes[-1])
        return super().apply([*entries, *passes])

    def _readings(self, tile: str) -> tuple[Reading, ...]:
        position = self._position
        return (position.seen_by(self._seat) if self._named else position).readings(tile)

    def _take(self, piece: str) -> Response:
        return super().play(piece)

    def _refusal(self, refusal: Refusal) -> Note:
        if refusal.rule == "D12" and not isinstance(self._position.phase, Bonus):
            instead: Text = say("Put that one back in the pile. Stuck? Press RIGHT for a hint.")
            return replace(refused(refusal), detail=instead)
        return refused(refusal)

    def _tapped_twice(self, tile: str) -> bool:
        moves = (step.move for step in self.game.match.recent_steps())
        last = next((move for move in moves if not isinstance(move, (Pass, BoxMove))), None)
        if not isinstance(last, (Play, FaceDown)) or last.tile != tile:
            return False
        if isinstance(last, Draw):
            # A drawn tile that fits is the one that must be played.
            return not self._position.fits(tile)
        return isinstance(last, Play) or self.game.played - self._began < TWICE
