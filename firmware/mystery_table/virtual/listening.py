"""A table whose players let the host finish, and keep a transcript of it."""

from collections import defaultdict
from pathlib import Path
from random import Random

from mystery_table.sound.sentences import split_sentences
from mystery_table.store.games import Origin
from mystery_table.views import GameView, Outcome
from mystery_table.virtual.bot_games import SECONDS_PER_MOVE
from mystery_table.virtual.fingers import PRESS, Gesture
from mystery_table.virtual.headless import HeadlessTable


class ListeningTable(HeadlessTable):
    def __init__(self, data: Path, origin: Origin, dice: Random) -> None:
        # These are the sentences that go with each entry of the record, counted from 1.
        self._said: defaultdict[int, list[str]] = defaultdict(list)
        self._listened = 0.0
        super().__init__(data, origin, dice)
        self.loop.on_outcome = self._note

    def do(self, gesture: Gesture) -> None:
        """The watcher is called only when all has been said, the end of the show included."""
        watcher, self.watcher = self.watcher, lambda: None
        try:
            for seconds in gesture:
                super().wait(seconds)
                # A press does not wait for the host, or the button would count as held.
                if seconds != PRESS:
                    self._listen()
            self._listen()
        finally:
            self.watcher = watcher
        watcher()

    def wait(self, seconds: float) -> None:
        """Players think while they listen, so the voice hardly lengthens a game."""
        if seconds >= SECONDS_PER_MOVE:
            seconds, self._listened = max(seconds - self._listened, 1), 0
        super().wait(seconds)

    def take_said(self, entry: int) -> list[str]:
        """Returns the sentences up to that entry that have not been taken yet."""
        due = sorted(one for one in self._said if one <= entry)
        return [sentence for one in due for sentence in self._said.pop(one)]

    def _listen(self) -> None:
        while left := self.table.host.seconds_left(self.clock.now()) or self._show_goes_on():
            self._listened += left
            super().wait(left + 0.1)

    def _show_goes_on(self) -> bool:
        """Returns whether an ending is still playing and will lead to the result by itself."""
        game = self.table.game
        waits = self.table.scene.opens_menu or isinstance(self.table.screen.view, GameView)
        return game is not None and game.position.over and not waits

    def _note(self, outcome: Outcome) -> None:
        if not outcome.said:
            return
        game, translator = self.table.game, self.table.flow.translator
        entry = len(game.match.entries) if game else 0
        # An opening or a question goes with the move that it leads to.
        entry += not (outcome.entries or (game and game.position.over))
        for text in outcome.said:
            self._said[entry] += split_sentences(translator(text))
