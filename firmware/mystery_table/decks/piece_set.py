"""Describes a game's pieces, so that the table can name, find, tag and replace them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mystery_engine.game import PIECE_ID, DeckFormat, Malformed, Piece
from mystery_engine.phrase import Text, say
from mystery_table.decks import installed
from mystery_table.decks.findings import Findings
from mystery_table.views import Label


class Group(NamedTuple):
    """Pieces that are alike in some way, for finding one of many in a few presses."""

    label: Label
    items: Sequence[tuple[Label, Piece]]
    # This is shown over the items, once the group is chosen.
    title: Text
    hint: Text


class Sheet(ABC):
    """The spreadsheet by which an owner changes a game's pieces."""

    # These are its name in the staff pages' routes, and the file that it is installed as.
    what: str
    file: str
    # A template can be had in each of these.
    languages: Sequence[str] = ("en",)

    @abstractmethod
    def template(self, *, xlsx: bool = False, language: str = "en") -> bytes: ...

    def in_use(self, data: Path, *, xlsx: bool = False) -> bytes:
        """Returns what is installed, as a spreadsheet to edit. Images have their stored names."""
        return self.template(xlsx=xlsx)

    @abstractmethod
    def check(self, path: Path) -> Findings:
        """Raises `Malformed` only if the file is no such table at all."""

    @abstractmethod
    def art_cells(self, path: Path) -> Iterable[str]:
        """Returns the pictures that the file names. Raises `Malformed` as `check` does."""

    @abstractmethod
    def install(self, data: Path, path: Path) -> Findings:
        """A file with any problem changes nothing."""

    def reset(self, data: Path) -> None:
        """Goes back to what was shipped."""
        installed.remove(data, self.file)

    def damage(self, data: Path) -> Malformed | None:
        return installed.damage(data, self.file)


class DeckSheet(Sheet):
    """A sheet that lists a game's whole deck, where other sheets rename a fixed set of pieces."""

    def __init__(self, form: DeckFormat) -> None:
        self.form, self.file = form, installed.deck_file(form)

    @abstractmethod
    def read(self, path: Path) -> Mapping[str, Piece]:
        """Reads a deck without judging how well it plays. Raises `Malformed`."""

    def damage(self, data: Path) -> Malformed | None:
        try:
            installed.read_deck(data, self.form)
        except Malformed as error:
            return error
        return super().damage(data)


class PieceSet(ABC):
    # This is the class of its pieces.
    kind: type
    sheet: Sheet | None = None
    # These are the title and the hint over its groups in play, and the hint over those in a box.
    which: Text = ""
    which_hint: Text = ""
    box_hint: Text = say("What kind of piece is it?")

    @abstractmethod
    def shipped(self) -> Mapping[str, Piece]:
        """Returns the shipped pieces by id, in print order."""

    @abstractmethod
    def to_tag(self, count: int) -> Text: ...

    def installed(self, data: Path) -> Mapping[str, Piece]:
        """Returns the pieces that new games use."""
        own = isinstance(self.sheet, DeckSheet) and installed.deck(data, self.sheet.form)
        return own or self.shipped()

    def own_words(self, data: Path) -> Iterable[str]:
        """Returns the text that an owner may have written on the pieces."""
        return ()

    def read_file(self, path: Path) -> Mapping[str, Piece]:
        """Reads a deck file that a record names."""
        if not isinstance(self.sheet, DeckSheet):
            raise Malformed("this game has no deck")
        return self.sheet.read(path)

    def could_be(self, piece_id: str) -> bool:
        """Returns whether another deck could have a piece of this id."""
        return isinstance(self.sheet, DeckSheet) and bool(PIECE_ID.fullmatch(piece_id))

    def emblem(self, piece: Piece, group: str = "") -> str:
        """Returns the emblem to show for a piece when this group is listed."""
        return ""

    def printed_id(self, piece: Piece) -> str:
        """Returns the mark that tells two pieces of one name apart, if one is needed."""
        return piece.id if isinstance(self.sheet, DeckSheet) else ""

    def is_played(self, piece: Piece) -> bool:
        """Returns False for a piece that lies on the table and is never tapped in play."""
        return True

    def to_begin(self, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """Returns the pieces that are tapped before a game. At least one is needed to choose it."""
        return [piece for piece in pieces if not self.is_played(piece)] or pieces[:1]

    def without(self, piece: Piece) -> Text:
        """Says what happens to a game that lacks this piece."""
        return say("Games go on without it.")

    def groups_in_play(self, pieces: Sequence[Piece]) -> Iterable[Group]:
        items = [(Label(piece.id, piece.name), piece) for piece in pieces]
        return [Group(Label("all", self.which), items, self.which, "")]

    def groups_in_box(
        self, pieces: Sequence[Piece], alone: bool
    ) -> Iterable[tuple[Label, Sequence[Piece]]]:
        """Groups a box's pieces. `alone` is True if no other game's are listed beside them."""
        return [(Label("all", self.which), pieces)]
