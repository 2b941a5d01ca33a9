"""What a mystery brings to the table's scenes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Player, Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.crimes import CRIMES
from mystery_table.games.dooing.mystery.lines import lines
from mystery_table.games.dooing.mystery.maker import make_case
from mystery_table.games.dooing.mystery.playing import playing_mystery
from mystery_table.games.dooing.scenes import DooingScenes
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line
from mystery_table.sound.tunes import Cue
from mystery_table.store.errors import NotSaved
from mystery_table.store.preferences import Preference
from mystery_table.table.game_scenes import Begin
from mystery_table.table.scene import Navigator, Scene

# Latest last, so that a party hears nearly every crime before one comes round again.
RECENT_CRIMES = Preference[list[str]]("recent-crimes", [])


class MysteryScenes(DooingScenes):
    def deal(self, table: Setup, navigator: Navigator, begin: Begin, back: Scene) -> Scene:
        alone = len(table.players) == 1
        if alone:
            sidekick = Player(navigator.translator(say("Sidekick")))
            table = replace(table, players=(*table.players, sidekick))
        return super().deal(table, navigator, _with_a_case(table, navigator, begin, alone), back)

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        table = replace(finished.setup, players=tuple(players))
        return self.deal(table, navigator, begin, navigator.play(finished))

    def playing(self, game: LiveGame, navigator: Navigator) -> Scene:
        if cast(MysteryPosition, game.position).mystery is None:
            # The power went between saving the players and saving their case.
            game.apply(_case(game.setup, navigator, alone=False))
        return playing_mystery(game, navigator)

    def result(self, game: LiveGame, navigator: Navigator) -> Scene | None:
        """A mystery's ending is told by its own slides."""
        return None

    def actors(self, end: Position) -> Sequence[Seat]:
        return cast(MysteryPosition, end).people

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        return lines(steps, match)

    def cue(self, step: Step, wordless: bool) -> Cue:
        if any(isinstance(event, Clue) for event in step.after.happened):
            return Cue.CLOCK
        return super().cue(step, wordless)


def _with_a_case(table: Setup, navigator: Navigator, begin: Begin, alone: bool) -> Begin:
    def begin_mystery(players: Sequence[Player], settled: Sequence[Move] = ()) -> Scene:
        return begin(players, (*settled, *_case(table, navigator, alone)))

    return begin_mystery


def _case(table: Setup, navigator: Navigator, alone: bool) -> Sequence[Move]:
    preferences = navigator.store.preferences
    recent, level = preferences.get(RECENT_CRIMES), table.rules["level"]
    case, secret = make_case(
        deck_of(table), level, len(table.players), navigator.dice, alone=alone, recent_crimes=recent
    )
    with suppress(NotSaved):
        preferences.set(RECENT_CRIMES, [*recent, case.crime][2 - len(CRIMES) :])
    return case, secret
