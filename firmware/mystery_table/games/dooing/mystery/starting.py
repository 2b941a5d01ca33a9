"""What The Dooing brings to the table's scenes, now that it can be a mystery."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.moves import Accuse
from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.dooing.mystery.moves import Vote
from mystery_engine.dooing.mystery.position import MysteryPosition, is_mystery
from mystery_engine.game import Game, Player, Position, Refusal, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import say
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.mystery.crimes import CRIMES
from mystery_table.games.dooing.mystery.lines import lines
from mystery_table.games.dooing.mystery.maker import make_case, unfit
from mystery_table.games.dooing.mystery.playing import playing_mystery
from mystery_table.games.dooing.mystery.scenes import GO_ON
from mystery_table.games.dooing.scenes import DooingScenes
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line
from mystery_table.sound.tunes import Cue
from mystery_table.store.errors import NotSaved
from mystery_table.store.preferences import Preference
from mystery_table.table.game_scenes import Begin
from mystery_table.table.scene import Action, Navigator, Scene
from mystery_table.table.setting_up import Plan

# Latest last, so that a party hears nearly every crime before one comes round again.
RECENT_CRIMES = Preference[list[str]]("recent-crimes", [])


class MysteryScenes(DooingScenes):
    onward = (GO_ON,)

    def counts(self, game: Game) -> Sequence[int]:
        return (1, *game.seats)

    def starts(self, plan: Plan) -> Iterable[Action]:
        presets = plan.presets()
        if len(plan.players) == 1:
            presets = tuple(one for one in presets if one.rules["ending"] == "mystery")
        elif any(unfit(installed_deck(plan.navigator.store.data))):
            presets = tuple(one for one in presets if one.rules["ending"] != "mystery")
        return map(plan.starting, presets)

    def deal(self, table: Setup, navigator: Navigator, begin: Begin, back: Scene) -> Scene:
        if not is_mystery(table) and len(table.players) > 1:
            return super().deal(table, navigator, begin, back)
        if why := next(unfit(deck_of(table)), None):
            raise Refusal("M1", why, say("Play the printed game with this deck."))
        alone = len(table.players) == 1
        if alone:
            sidekick = Player(navigator.translator(say("Sidekick")))
            table = replace(table, players=(*table.players, sidekick))
        return super().deal(table, navigator, _with_a_case(table, navigator, begin, alone), back)

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        position = finished.position
        if not isinstance(position, MysteryPosition):
            return super().rematch(finished, players, navigator, begin)
        people = [position.setup.players[seat - 1] for seat in position.people]
        table = replace(position.setup, players=tuple(people))
        return self.deal(table, navigator, begin, navigator.play(finished))

    def playing(self, game: LiveGame, navigator: Navigator) -> Scene:
        if not isinstance(position := game.position, MysteryPosition):
            return super().playing(game, navigator)
        if position.mystery is None:
            # The power went between saving the players and saving their case.
            game.apply(_case(game.setup, navigator, alone=False))
        return playing_mystery(game, navigator)

    def result(self, game: LiveGame, navigator: Navigator) -> Scene | None:
        """A mystery's ending is told by its own slides."""
        return None if is_mystery(game.setup) else super().result(game, navigator)

    def actors(self, end: Position) -> Sequence[Seat]:
        return end.people if isinstance(end, MysteryPosition) else super().actors(end)

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        return lines(steps, match) if is_mystery(match.setup) else super().lines(steps, match)

    def pointed_at(self, move: Move) -> Sequence[str]:
        match move:
            case Vote(suspect) | Accuse(npc=suspect):
                return (suspect,)
        return ()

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
