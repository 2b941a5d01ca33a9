"""Gives out the characters of The Dooing. The table deals, or the players tap their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mystery_engine.dooing.cards import CHARACTER_KINDS, Deck, Kind, of_kind
from mystery_engine.dooing.characters import characters_each, check_next_character
from mystery_engine.dooing.printed import PRINTED
from mystery_engine.game import Player
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.games.dooing.dealing import deal_characters
from mystery_table.games.dooing.views import Deal
from mystery_table.play.missing_pieces import left_out
from mystery_table.sound.line import Line, read_out
from mystery_table.store.tags import Tagged
from mystery_table.table.picking import choosing_a_piece
from mystery_table.table.scene import Action, Awaited, Navigator, Response, Scene, going_back
from mystery_table.views import GameView, Label, Note, Notice, Tone

_TAKE_THEM = say("Take your character cards")


@dataclass
class Dealt(Scene):
    deck: Deck
    names: Sequence[str]
    navigator: Navigator
    begin: Callable[[Sequence[Player]], Scene]
    back: Scene

    def __post_init__(self) -> None:
        self._deal()

    def view(self) -> GameView:
        hands = tuple(
            (player.name, tuple((self.deck[card], self._named(card)) for card in player.characters))
            for player in self._players
        )
        return GameView(self.navigator.games[PRINTED.id], "characters", Deal(_TAKE_THEM, hands))

    def lines(self) -> Sequence[Line]:
        def hand(player: Player) -> Text:
            names = Series(tuple(self.deck[card].name for card in player.characters))
            return say("{who}, you play {names}.", who=player.name, names=names)

        return read_out(_TAKE_THEM, *map(hand, self._players))

    def actions(self) -> dict[Button, Action]:
        start = Action(
            Label("start", say("Start")), lambda: self.begin(self._players), settles=True
        )
        return {
            Button.LEFT: Action(Label("by-hand", say("We deal")), self._by_hand),
            Button.RIGHT: Action(Label("deal", say("Deal again")), self._deal),
            Button.OK: start,
            Button.UNDO: going_back(self.back),
        }

    def on_piece(self, tagged: Tagged) -> Response:
        return Note(say("Press OK to start."), say("Or press LEFT to tap in a deal of your own."))

    def _named(self, card_id: str) -> Text:
        card = self.deck[card_id]
        return say("{name} (copy)", name=card.name) if card.kind is Kind.EXTRA else card.name

    def _deal(self) -> None:
        # Which box is on the table is not known until its first tap.
        tags = self.navigator.store.tags
        lost = {card for box in tags.boxes() for card in tags.missing(box, PRINTED.id)}
        reports = left_out(self.navigator.store, self.navigator.party_preferences)
        lost |= {one.piece for one in reports if one.game == PRINTED.id}
        self._players = deal_characters(self.deck, self.names, self.navigator.dice, lost)

    def _by_hand(self) -> Scene:
        return TappingCharacters(self.deck, self.names, self.navigator, self.begin, self)


@dataclass
class TappingCharacters(Scene):
    deck: Deck
    names: Sequence[str]
    navigator: Navigator
    begin: Callable[[Sequence[Player]], Scene]
    back: Scene
    dealt: tuple[str, ...] = ()

    def view(self) -> Notice:
        each = characters_each(len(self.names))
        seat, held = divmod(len(self.dealt), each)
        tapped = tuple(self.deck[card].name for card in self.dealt[len(self.dealt) - held :])
        advice = say_n("Each player has {n} character.", "Each player has {n} characters.", each)
        return Notice(
            say("{who}, tap your characters", who=self.names[seat]),
            tapped or (advice,),
            emblem="gang",
            progress=(len(self.dealt), each * len(self.names)),
        )

    def actions(self) -> dict[Button, Action]:
        return {Button.LEFT: choosing_a_piece(self), Button.UNDO: going_back(self.back)}

    @property
    def awaited(self) -> Awaited:
        return Awaited(self.navigator.games[PRINTED.id], of_kind(self.deck, *CHARACTER_KINDS))

    @property
    def opens_menu(self) -> bool:
        return True

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.game != PRINTED.id or tagged.piece not in self.deck:
            return Note(say("That piece is not in this game."), tone=Tone.REFUSED)
        if (tagged.piece,) == self.dealt[-1:]:
            return None
        check_next_character(self.deck, len(self.names), self.dealt, tagged.piece)
        dealt, each = (*self.dealt, tagged.piece), characters_each(len(self.names))
        if len(dealt) < each * len(self.names):
            return TappingCharacters(self.deck, self.names, self.navigator, self.begin, self, dealt)
        hands = (dealt[start : start + each] for start in range(0, len(dealt), each))
        return self.begin(list(map(Player, self.names, hands)))
