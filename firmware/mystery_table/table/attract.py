"""An idle table: its invitation, and the question about a game that was left on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.play.live_game import LiveGame
from mystery_table.play.playable import Catalog
from mystery_table.store.preferences import Preferences
from mystery_table.store.tags import Tagged
from mystery_table.store.usage import Usage
from mystery_table.table.choice import Choice
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.pausing import without_names
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Attract, Label, Notice

# This is in seconds. The invitation may stand for hours, while the network comes and goes.
LOOK_FOR_LINK = 10.0


class Attracting(Scene):
    """Any button or tag wakes it. It shows no names: the next party may be strangers."""

    def __init__(
        self,
        usage: Usage,
        games: Catalog,
        preferences: Preferences,
        codes: Callable[[], Sequence[Notice]],
        wake: Callable[[Tagged | None], Response],
    ) -> None:
        self._codes, self._wake, self._since_look, self._looks = codes, wake, 0.0, 0
        hint = say("Press a button, or tap any card or tile.")
        modes = (mode for game in games.values() for mode in game.ways_to_play)
        own = (label for mode in modes for label in scenes_of(mode).records(preferences))
        self._view = Attract(say("Got a mystery to solve?"), hint, (*own, *_records(usage, games)))
        self._next_code()

    def view(self) -> Attract:
        return self._view

    def actions(self) -> dict[Button, Action]:
        return {Button.OK: Action(Label("wake", say("Play")), self.wake)}

    @property
    def opens_menu(self) -> bool:
        return True

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        return self._wake(tagged)

    def on_time(self, seconds: float) -> Response:
        self._since_look += seconds
        if self._since_look >= LOOK_FOR_LINK:
            self._next_code()
        return None

    def wake(self) -> Response:
        return self._wake(None)

    def _next_code(self) -> None:
        """A hotspot's code takes turns with the link, which is no use to a phone without it."""
        codes = self._codes() or [Notice("", ())]
        code = codes[self._looks % len(codes)]
        self._view = replace(self._view, qr=code.qr, qr_title=code.title)
        self._since_look, self._looks = 0.0, self._looks + 1


def _records(usage: Usage, games: Catalog) -> Iterator[Label]:
    """Yields each game's first record before any second, as a small screen fits only two."""
    kept = [
        (at, game, one) for game in games for at, one in enumerate(games[game].words.house_records)
    ]
    for _, game, record in sorted(kept, key=lambda entry: entry[0]):
        best = usage.records(game)
        if (value := best.quickest if record.quickest else best.best_score) is not None:
            text = _minutes(value) if record.quickest else say_n("{n} point", "{n} points", value)
            yield Label(record.key, record.title, text, record.emblem)


def _minutes(seconds: int) -> Text:
    minutes, rest = divmod(seconds, 60)
    return say("{minutes} min {seconds} s", minutes=minutes, seconds=rest)


def offer_to_resume(
    game: LiveGame, resume: Callable[[], Response], clear: Callable[[], Response], back: Scene
) -> Scene:
    answers = [
        Action(Label("resume", say("Yes, carry on")), resume),
        Action(Label("clear", say("No, start a new one")), clear),
    ]
    title = say("Is this your match?") if game.position.over else say("Is this your game?")
    return Choice(title, answers, back, hint=without_names(game))
