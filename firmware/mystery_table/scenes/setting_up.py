"""From a chosen game to its first move: players, names and characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.characters import characters_each, check_next_character
from mystery_engine.game import DeckFormat, Game, Player, Setup
from mystery_engine.phrase import say, say_n
from mystery_hardware.events import Button
from mystery_table.art import PLAYER_EMBLEMS
from mystery_table.dealing import deal_characters
from mystery_table.decks.installed import installed_deck
from mystery_table.live_game import LiveGame
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Response, Scene, Ways, going_back
from mystery_table.store.tags import Tagged
from mystery_table.views import Label, Note, Notice, Tone


def set_up(game: Game, ways: Ways) -> Scene:
    deck = installed_deck(ways.store.data)
    return SettingUp(game, deck, ways.dice, lambda setup: ways.play(ways.begin(setup))).how_many(
        ways.home()
    )


def rematch(game: LiveGame, ways: Ways) -> Scene:
    return ways.play(ways.begin(game.setup, game.id))


@dataclass(frozen=True)
class SettingUp:
    game: Game
    deck: Deck
    dice: Random
    begin: Callable[[Setup], Scene]

    def how_many(self, back: Scene) -> Scene:
        def seat(count: int) -> Scene:
            return self._who((), count, scene)

        counts = [
            Action(Label(str(n), say_n("{n} player", "{n} players", n)), partial(seat, n))
            for n in self.game.seats
        ]
        scene = Choice(say("How many are playing?"), counts, back, hint=self.game.title)
        return scene

    def _who(self, names: tuple[str, ...], count: int, back: Scene) -> Scene:
        if len(names) == count:
            return self._dealing(names, back)

        def take(name: str) -> Scene:
            return self._who((*names, name), count, scene)

        free = [name for name in map(str.title, PLAYER_EMBLEMS) if name not in names]
        answers = [Action(Label(name, name), partial(take, name)) for name in free]
        title = say("Who sits in seat {seat}?", seat=len(names) + 1)
        scene = Choice(title, answers, back, hint=say("Seats run to the left."))
        return scene

    def _dealing(self, names: Sequence[str], back: Scene) -> Scene:
        if not isinstance(self.game.pieces, DeckFormat):
            return self.begin(self.game.set_up(map(Player, names)))

        def begin(players: Sequence[Player]) -> Scene:
            return self.begin(self.game.set_up(players, deck=self.deck))

        def by_device() -> Scene:
            return Dealt(self.deck, deal_characters(self.deck, names, self.dice), begin, scene)

        def by_hand() -> Scene:
            return TappingCharacters(self.deck, names, begin, scene)

        ways = [
            Action(Label("deal", say("The table deals")), by_device),
            Action(Label("by-hand", say("We dealt them ourselves")), by_hand),
        ]
        scene = Choice(say("Who deals the characters?"), ways, back)
        return scene


@dataclass
class Dealt(Scene):
    deck: Deck
    players: Sequence[Player]
    begin: Callable[[Sequence[Player]], Scene]
    back: Scene

    def view(self) -> Notice:
        lines = tuple(
            f"{player.name}: {', '.join(self.deck[card].name for card in player.characters)}"
            for player in self.players
        )
        return Notice(say("Take your character cards"), lines)

    def actions(self) -> dict[Button, Action]:
        start = Action(Label("start", say("Start")), lambda: self.begin(self.players), settles=True)
        return {Button.OK: start, Button.UNDO: going_back(self.back)}


@dataclass
class TappingCharacters(Scene):
    deck: Deck
    names: Sequence[str]
    begin: Callable[[Sequence[Player]], Scene]
    back: Scene
    dealt: tuple[str, ...] = ()

    def view(self) -> Notice:
        each = characters_each(len(self.names))
        seat, held = divmod(len(self.dealt), each)
        return Notice(
            say("{who}, tap your characters", who=self.names[seat]),
            tuple(self.deck[card].name for card in self.dealt[len(self.dealt) - held :]),
            progress=(len(self.dealt), each * len(self.names)),
        )

    def actions(self) -> dict[Button, Action]:
        return {Button.UNDO: going_back(self.back)}

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.piece not in self.deck:
            return Note(say("That piece is not in this game."), tone=Tone.REFUSED)
        if (tagged.piece,) == self.dealt[-1:]:
            return None
        check_next_character(self.deck, len(self.names), self.dealt, tagged.piece)
        dealt, each = (*self.dealt, tagged.piece), characters_each(len(self.names))
        if len(dealt) < each * len(self.names):
            return TappingCharacters(self.deck, self.names, self.begin, self, dealt)
        hands = (dealt[start : start + each] for start in range(0, len(dealt), each))
        return self.begin(list(map(Player, self.names, hands)))
