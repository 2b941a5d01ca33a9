"""From a chosen game to its first move. Only the number of players has to be answered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from mystery_engine.dooing.cards import Deck, deck_of
from mystery_engine.game import DeckFormat, Game, Player, Setup
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, say, say_n
from mystery_hardware.events import Button
from mystery_table.decks.installed import installed_deck
from mystery_table.house_rules import preset_of, presets, suggested_rules
from mystery_table.live_game import LiveGame
from mystery_table.party import Party, keep_party, party_of
from mystery_table.rulebook import HOW_TO_PLAY, SETTING_UP
from mystery_table.scenes.characters import Dealt
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.help import Pages, pages_of
from mystery_table.scenes.house_rules import switches
from mystery_table.scenes.naming import Naming, Who, nicknamed
from mystery_table.scenes.scene import Action, Response, Scene, Ways, going_back, leading_to
from mystery_table.store.errors import NotSaved
from mystery_table.store.tags import Tagged
from mystery_table.views import Label, Note, Notice, Tone


def set_up(game: Game, ways: Ways) -> Scene:
    """Every party starts afresh: nothing is kept of the last one's names or rules."""

    def seat(count: int) -> Scene:
        rules = suggested_rules(game, ways.store.preferences)
        return Plan(game, nicknamed(count, ways.voice), rules, ways, scene).ready()

    counts = [
        Action(Label(str(n), say_n("{n} player", "{n} players", n)), partial(seat, n))
        for n in game.seats
    ]
    scene = Choice(say("How many are playing?"), counts, ways.home(), hint=game.title)
    return scene


def rematch(game: LiveGame, ways: Ways) -> Scene:
    """The same rules, for whoever is still at the table."""
    setup, seats = game.setup, _seats_next_time(game)
    players = [setup.players[seat - 1] for seat in seats]
    party = party_of(game.uuid, ways.store.preferences)
    party = replace(party, emblems=tuple(map(party.emblem, seats)), coached=False)

    def begin(players: Sequence[Player]) -> Scene:
        return _begin(replace(setup, players=tuple(players)), party, ways, game.id)

    def deal(back: Scene) -> Scene:
        return Dealt(deck_of(setup), [player.name for player in players], ways, begin, back)

    if not isinstance(setup.game.pieces, DeckFormat):
        return Mixing(game, partial(begin, players), ways.play(game))
    if len(players) < len(setup.players):
        return deal(ways.play(game))
    answers = [
        Action(Label("same", say("Keep our characters")), partial(begin, players)),
        Action(Label("deal", say("Deal new characters")), lambda: deal(scene)),
    ]
    hint = say("{who} starts this time.", who=players[0].name)
    scene = Choice(say("Rematch"), answers, ways.play(game), hint=hint)
    return scene


@dataclass
class Mixing(Scene):
    """OK means "draw" until a game of dominoes ends, so one press must not be the last of it."""

    finished: LiveGame
    begin: Callable[[], Scene]
    back: Scene

    def __post_init__(self) -> None:
        self.game = self.finished

    def view(self) -> Notice:
        lines = (say("Mix the tiles face down and take five each."), say("Open with a double."))
        return Notice(say("Rematch"), lines, "figure")

    def actions(self) -> dict[Button, Action]:
        start = Action(Label("start", say("Start")), self.begin, settles=True)
        return {Button.OK: start, Button.UNDO: going_back(self.back)}

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.game != self.finished.setup.game.id:
            return Note(say("That piece is not in this game."), tone=Tone.REFUSED)
        # Refuses a tile that cannot open, while the way back is still there.
        self.finished.match.opening.readings(tagged.piece)
        board = self.begin()
        return leading_to(board, partial(board.on_piece, tagged))


def _seats_next_time(game: LiveGame) -> tuple[Seat, ...]:
    """Seats do not win equally often, so where seat 1 starts, the start moves to the left."""
    setup, seats = game.setup, game.position.seated
    if len(seats) not in setup.game.seats:
        seats = setup.seats
    return (*seats[1:], 1) if game.match.opening.turn == seats[0] else seats


@dataclass(frozen=True)
class Plan:
    """A game that could start now. Names and rules are there to be changed, not to be asked."""

    game: Game
    players: tuple[Who, ...]
    rules: Mapping[str, str]
    ways: Ways
    back: Scene

    def ready(self) -> Scene:
        names = Series(tuple(who.name for who in self.players))
        hint = say("Going left: {names}", names=names)
        return Choice(say("Ready?"), list(self._options()), self.back, hint=hint)

    def _options(self) -> Iterator[Action]:
        first = preset_of(self.game, self.rules)
        for preset in (first, *(one for one in presets(self.game) if one.key != first.key)):
            label = Label(preset.key, say("Start: {rules}", rules=preset.name), preset.detail)
            yield Action(label, replace(self, rules=preset.rules)._start)
        yield Action(Label("teach", say("First time? Teach us"), say("In a minute.")), self._teach)
        if not isinstance(self.game.pieces, DeckFormat):
            label = Label("pictures", say("Start: pictures only"), say("No reading needed."))
            yield Action(label, partial(self._start, pictures_only=True))
        yield Action(Label("names", say("Choose names")), self._name)
        yield Action(Label("switches", say("Change the rules")), self._switches)

    def _teach(self) -> Scene:
        lessons = (*SETTING_UP[self.game.id], *HOW_TO_PLAY[self.game.id])
        return Pages(pages_of(lessons), self.ready(), self._start)

    def _name(self) -> Scene:
        def named(players: tuple[Who, ...]) -> Scene:
            return replace(self, players=players).ready()

        return Naming(len(self.players), self.ways.voice, named).ask((), self.ready())

    def _switches(self) -> Scene:
        def chosen(rules: Mapping[str, str]) -> Scene:
            return replace(self, rules=rules).ready()

        return switches(self.game, self.rules, chosen, self.ready())

    def _start(self, pictures_only: bool = False) -> Scene:
        names = [who.name for who in self.players]
        party = Party(tuple(who.emblem for who in self.players), True, pictures_only)

        def begin(players: Sequence[Player], deck: Deck | None = None) -> Scene:
            return _begin(self.game.set_up(players, self.rules, deck), party, self.ways)

        if not isinstance(self.game.pieces, DeckFormat):
            return begin(list(map(Player, names)))
        deck = installed_deck(self.ways.store.data)
        return Dealt(deck, names, self.ways, partial(begin, deck=deck), self.ready())


def _begin(setup: Setup, party: Party, ways: Ways, rematch_of: int | None = None) -> Scene:
    game = ways.begin(setup, rematch_of)
    # The game is saved, and so has begun, even if it must do without its emblems.
    with suppress(NotSaved):
        keep_party(party, game.uuid, ways.store.preferences)
    return ways.play(game)
