"""The cards, as the table names, finds and replaces them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import cast

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, Kind
from mystery_engine.dooing.printed import DECK_FORMAT
from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say, say_n
from mystery_table.decks.findings import Findings
from mystery_table.decks.piece_set import DeckSheet, Group, PieceSet
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.deck.reading import (
    printed_words,
    read_deck,
    read_deck_file,
    shipped_deck,
)
from mystery_table.games.dooing.deck.translated import translated_decks
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.names import KIND_NAMES, KindName
from mystery_table.views import Label


class CardSheet(DeckSheet):
    """The spreadsheet code is imported only when there is a file to read."""

    what, languages = "cards", ("en", *sorted(translated_decks()))

    def template(self, *, xlsx: bool = False, language: str = "en") -> bytes:
        from mystery_table.games.dooing.deck.installing import deck_template

        return deck_template(xlsx=xlsx, language=language)

    def in_use(self, data: Path, *, xlsx: bool = False) -> bytes:
        from mystery_table.games.dooing.deck.installing import deck_sheet

        return deck_sheet(installed_deck(data), xlsx=xlsx)

    def check(self, path: Path) -> Findings:
        from mystery_table.games.dooing.deck.checking import check_deck

        return check_deck(path)

    def art_cells(self, path: Path) -> Iterable[str]:
        return [card.art for card in read_deck_file(path).cards.values()]

    def install(self, data: Path, path: Path) -> Findings:
        from mystery_table.games.dooing.deck.installing import install_deck

        return install_deck(data, path)

    def read(self, path: Path) -> Deck:
        return read_deck(path)


class Cards(PieceSet):
    kind, sheet = Card, CardSheet(DECK_FORMAT)
    which = say("Which kind of card?")

    def __init__(self, in_play: Mapping[Kind, KindName] = KIND_NAMES) -> None:
        """A way to play may use only some kinds of card, and have its own names for them."""
        self._in_play = in_play

    def shipped(self) -> Deck:
        return shipped_deck()

    def own_words(self, data: Path) -> Iterable[str]:
        return printed_words(installed_deck(data))

    def to_tag(self, count: int) -> Text:
        return say_n("Tag {n} card", "Tag {n} cards", count)

    def emblem(self, piece: Piece, group: str = "") -> str:
        return illustration_of(cast(Card, piece))

    def is_played(self, piece: Piece) -> bool:
        return cast(Card, piece).kind not in CHARACTER_KINDS

    def without(self, piece: Piece) -> Text:
        if (card := cast(Card, piece)).kind is Kind.ACQUITTAL:
            return say("Accusation {letter} will be retired.", letter=card.letter)
        return super().without(piece)

    def groups_in_play(self, pieces: Sequence[Piece]) -> Iterator[Group]:
        deck = {card.id: card for card in cast(Sequence[Card], pieces)}
        cards = sorted(deck.values(), key=lambda card: card.name.casefold())
        for kind, (name, _, _) in self._in_play.items():
            items = [
                (Label(card.id, card.name, _detail(card), illustration_of(card, deck)), card)
                for card in cards
                if card.kind is kind
            ]
            yield Group(Label(kind.value, name, emblem=kind.value), items, say("Which card?"), name)

    def groups_in_box(
        self, pieces: Sequence[Piece], alone: bool
    ) -> Iterator[tuple[Label, Sequence[Piece]]]:
        for kind in Kind:
            if plural := KIND_NAMES[kind].plural:
                kinds = CHARACTER_KINDS if kind is Kind.GANG else (kind,)
                cards = [card for card in cast(Sequence[Card], pieces) if card.kind in kinds]
                yield Label(kind.value, plural, emblem=kind.value), cards


def _detail(card: Card) -> Text:
    """Returns the detail that tells two cards of one name apart."""
    if card.kind in CHARACTER_KINDS or not (card.characters or card.everyone):
        return card.letter
    return say_n("{n} point: {names}", "{n} points: {names}", card.points, names=card.foot)
