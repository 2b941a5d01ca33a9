"""Leads from a chosen game to its first move. Only the number of players has to be answered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from mystery_engine.game import Piece, Player, Refusal, Setup
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Phrase, Series, say, say_n
from mystery_table.cafe.house_rules import preset_of, presets, suggested_rules
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import PLAYED_BEFORE, Party, keep_party, party_of
from mystery_table.play.playable import Playable, playable
from mystery_table.sound.line import Line, line
from mystery_table.store.errors import NotSaved
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.help import pages_of
from mystery_table.table.house_rules import switches
from mystery_table.table.naming import Naming, Who, nicknamed
from mystery_table.table.pages import Walkthrough
from mystery_table.table.scene import Action, Navigator, Response, Scene, leading_to
from mystery_table.views import Label, Menu, Notice
from mystery_table.words.game_words import words_of
from mystery_table.words.rulebook import Preset


def set_up(game: Playable, navigator: Navigator) -> Scene:
    """Every party starts afresh: nothing is kept of the last one's names or rules."""
    pieces = game.piece_set.installed(navigator.store.data)

    def seat(count: int) -> Scene:
        rules = suggested_rules(game, navigator.store.preferences) | navigator.asked_rules
        plan = Plan(game, pieces, nicknamed(count, navigator.translator), rules, navigator, scene)
        known = navigator.party_preferences.get(PLAYED_BEFORE)
        plan = replace(plan, rules=plan.presets()[0].rules, played_before=known)
        return (plan if navigator.asked_rules else scenes_of(game).suggest(plan)).ready()

    modes = game.ways_to_play
    counts = [
        count
        for count in range(1, game.seats.stop)
        if any(mode.why_not(count, pieces) is None for mode in modes)
    ]
    if not counts and (why := game.why_not(game.seats[0], pieces)):
        raise Refusal("", why, say("Ask the staff to check the deck."))
    answers = [
        Action(Label(str(n), say_n("{n} player", "{n} players", n)), partial(seat, n))
        for n in counts
    ]
    title, usual = say("How many are playing?"), int(counts[0] < game.seats[0] < counts[-1])
    scene = Choice(title, answers, navigator.home(), hint=game.title, cursor=usual)
    return scene


def rematch(finished: LiveGame, navigator: Navigator) -> Scene:
    """Starts again with the same rules, for whoever is still at the table."""
    setup, game = finished.setup, navigator.games[finished.setup.game.id]
    spare = playable(setup).spare_hands(finished.position)
    seats = [seat for seat in _seats_next_time(finished) if seat not in spare]
    players = [setup.players[seat - 1] for seat in seats]
    table = game.set_up(players, setup.rules, game.piece_set.installed(navigator.store.data))
    party = party_of(finished.uuid, navigator.store.preferences)
    party = replace(party, emblems=tuple(map(party.emblem, seats)), coached=False)

    def begin(players: Sequence[Player], settled: Sequence[Move] = ()) -> Scene:
        return _begin(
            replace(table, players=tuple(players)), settled, party, navigator, finished.id
        )

    if why := playable(table).why_not(len(players), table.pieces):
        raise Refusal("", why, say("Press Done, and choose again."))
    if table.pieces != setup.pieces:
        # A new deck has been installed, which may lack the characters that they had.
        table = replace(table, players=tuple(Player(one.name) for one in players))
        return scenes_of(table.game).deal(table, navigator, begin, navigator.play(finished))
    return scenes_of(table.game).rematch(finished, players, navigator, begin)


def _seats_next_time(game: LiveGame) -> tuple[Seat, ...]:
    """Seats do not win equally often, so where seat 1 starts, the start moves to the left."""
    setup, seats = game.setup, game.position.seated
    if len(seats) not in setup.game.seats or all(setup.players[at - 1].ghost for at in seats):
        seats = setup.seats
    return (*seats[1:], 1) if game.match.opening.turn == seats[0] else seats


@dataclass(frozen=True)
class Plan:
    """A game that could start now. Names and rules are there to be changed, not to be asked."""

    game: Playable
    pieces: Mapping[str, Piece]
    players: tuple[Who, ...]
    rules: Mapping[str, str]
    navigator: Navigator
    back: Scene
    # Ghosts are seated after the people.
    ghosts: tuple[Who, ...] = ()
    # These are the game's options that were chosen.
    options: Mapping[str, str] = field(default_factory=dict)
    # This is True once the party has chosen the rules, so that no suggestion replaces them.
    own_rules: bool = False
    # A party that has played before is not guided, and the host leaves out its lessons.
    played_before: bool = False

    def ready(self) -> Scene:
        return Ready(self, list(self._options()))

    @property
    def mode(self) -> Playable:
        return self.game.mode(self.rules)

    def presets(self) -> tuple[Preset, ...]:
        """Lists the rules as they stand and then the other presets, if they can start."""
        first = preset_of(self.game, self.rules)
        others = (one for one in presets(self.game) if one.key != first.key)
        return tuple(one for one in (first, *others) if self._why_not(one.rules) is None)

    def _why_not(self, rules: Mapping[str, str]) -> Phrase | None:
        return self.game.mode(rules).why_not(len(self.players), self.pieces)

    def starting(self, preset: Preset) -> Action:
        label = Label(preset.key, say("Start: {rules}", rules=preset.name), preset.detail)
        return Action(label, replace(self, rules=preset.rules).start)

    def _options(self) -> Iterator[Action]:
        by_mode: dict[Playable, list[Preset]] = {}
        for preset in self.presets():
            by_mode.setdefault(self.game.mode(preset.rules), []).append(preset)
        for at, (mode, some) in enumerate(by_mode.items()):
            yield from map(self.starting, some)
            yield from scenes_of(mode).choices(replace(self, rules=some[0].rules))
            if not at:
                other = say("Guide us") if self.played_before else say("We have played before")
                changed = replace(self, played_before=not self.played_before)
                yield Action(Label("played-before", other), changed.ready)
        yield Action(Label("teach", say("Read the rules first")), self._teach)
        if pictures := scenes_of(self.mode).pictures_only:
            plan, detail = replace(self, rules={**self.rules, **pictures.rules}), pictures.detail
            if self.own_rules and plan.rules != self.rules:
                plan, detail = self, say("No reading needed.")
            label = Label("pictures", say("Start: pictures only"), detail)
            yield Action(label, partial(plan.start, pictures_only=True))
        yield Action(Label("names", say("Choose names")), self._name)
        yield Action(Label("switches", say("Change the rules")), self._switches)

    def _teach(self) -> Scene:
        lessons = self.mode.words.lessons({**self.rules, **self.options})
        return Walkthrough(pages_of(lessons), self.ready(), self.start)

    def _name(self) -> Scene:
        def named(players: tuple[Who, ...]) -> Scene:
            return replace(self, players=players).ready()

        return Naming(len(self.players), self.navigator, named).ask((), self.ready())

    def _switches(self) -> Scene:
        def chosen(rules: Mapping[str, str]) -> Scene:
            if why := self._why_not(rules):
                raise Refusal("", why, say("Choose other rules."))
            return replace(self, rules=rules, own_rules=True).ready()

        return switches(self.game, self.rules, chosen, self.ready())

    def start(
        self, settle: Callable[[Setup], Sequence[Move]] | None = None, pictures_only: bool = False
    ) -> Scene:
        """`settle` gives the table's moves before play, in place of the game's own deal."""
        with suppress(NotSaved):
            self.navigator.party_preferences.set(PLAYED_BEFORE, self.played_before)
        seated = (*self.players, *self.ghosts)
        party = Party(tuple(who.emblem for who in seated), not self.played_before, pictures_only)

        players = (Player(who.name, ghost=who.ghost) for who in seated)
        table = self.game.set_up(players, {**self.rules, **self.options}, self.pieces)

        def begin(players: Sequence[Player], settled: Sequence[Move] = ()) -> Scene:
            return _begin(replace(table, players=tuple(players)), settled, party, self.navigator)

        if settle:
            return begin(table.players, settle(table))
        return scenes_of(table.game).deal(table, self.navigator, begin, self.ready())


class Ready(Choice):
    """It tells each person who they are, since the table will call them that all evening."""

    def __init__(self, plan: Plan, options: Sequence[Action]) -> None:
        self._seated = (*plan.players, *plan.ghosts)
        hint = say("{who} sits nearest the screen. Then go left.", who=plan.players[0].name)
        alone = len(self._seated) == 1
        super().__init__(say("Ready?"), options, plan.back, hint="" if alone else hint)

    def view(self) -> Menu:
        seats = tuple(Label(who.emblem, who.name, emblem=who.emblem) for who in self._seated)
        return replace(super().view(), seats=seats)

    def lines(self) -> Sequence[Line]:
        first, *others = (who.name for who in self._seated if not who.ghost)
        seats = say("Then, going left: {names}.", names=Series(tuple(others)))
        nearest = say("Nearest the screen, you are {who}.", who=first)
        texts = (nearest, seats) if others else (say("Tonight you are {who}.", who=first),)
        # These are not repeated after each choice, unless the names have changed.
        return [line(text, short="", shown=True, topic=str(text)) for text in texts]


def _begin(
    setup: Setup,
    settled: Sequence[Move],
    party: Party,
    navigator: Navigator,
    rematch_of: int | None = None,
) -> Scene:
    game = navigator.begin(setup, rematch_of, settled)
    # The game is saved, and so has begun, even if it must do without its emblems.
    with suppress(NotSaved):
        keep_party(party, game.uuid, navigator.store.preferences)
    board = navigator.play(game)
    lessons = [one for one in words_of(setup.game).lessons(setup.rules) if one.before_play]
    return SettingOut(pages_of(lessons), board) if lessons and party.guided else board


class SettingOut(Walkthrough):
    """Shows how to set the pieces out. A party that has done it can just play."""

    def __init__(self, pages: Sequence[Notice], board: Scene) -> None:
        super().__init__(pages, board, lambda: board)

    def on_piece(self, tagged: Tagged) -> Response:
        return leading_to(self._back, partial(self._back.on_piece, tagged))

    def lines(self) -> Sequence[Line]:
        return *super().lines(), line(say("Press OK when you are ready."))
