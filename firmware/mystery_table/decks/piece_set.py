"""What the table needs to know of a game's pieces, to name, find, tag and replace them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mystery_engine.game import Malformed, Piece
from mystery_engine.phrase import Text, say
from mystery_table.decks import installed
from mystery_table.decks.findings import Findings
from mystery_table.views import Label


class Group(NamedTuple):
    """Pieces that are alike in some way, for finding one of many in a few presses."""

    label: Label
    items: Sequence[tuple[Label, Piece]]
    # Over the items, once the group is chosen.
    title: Text
    hint: Text


class Sheet(ABC):
    """The spreadsheet by which an owner changes a game's pieces."""

    # What it lists, as the staff pages' routes name it, and the file that it is installed as.
    what: str
    file: str

    @abstractmethod
    def template(self, *, xlsx: bool = False, language: str = "en") -> bytes: ...

    def in_use(self, data: Path, *, xlsx: bool = False) -> bytes:
        """What is installed, as a spreadsheet to go on from. It names images as they are kept."""
        return self.template(xlsx=xlsx)

    @abstractmethod
    def check(self, path: Path) -> Findings:
        """Raises `Malformed` only if the file is no such table at all."""

    @abstractmethod
    def art_cells(self, path: Path) -> Iterable[str]:
        """The pictures that it names. Raises `Malformed` as `check` does."""

    @abstractmethod
    def install(self, data: Path, path: Path) -> Findings:
        """A file with any problem changes nothing."""

    def reset(self, data: Path) -> None:
        """Goes back to what was shipped."""
        installed.remove(data, self.file)

    def damage(self, data: Path) -> Malformed | None:
        return installed.damage(data, self.file)


class PieceSet(ABC):
    # The class of its pieces.
    kind: type
    sheet: Sheet | None = None
    # The title and the hint over its groups in play, and the hint over those in a box.
    which: Text = ""
    which_hint: Text = ""
    box_hint: Text = say("What kind of piece is it?")

    @abstractmethod
    def shipped(self) -> Mapping[str, Piece]:
        """By id, in print order."""

    @abstractmethod
    def to_tag(self, count: int) -> Text: ...

    def installed(self, data: Path) -> Mapping[str, Piece]:
        """The pieces that new games use."""
        return self.shipped()

    def own_words(self, data: Path) -> Iterable[str]:
        """What an owner may have written on them."""
        return ()

    def read_file(self, path: Path) -> Mapping[str, Piece]:
        """For a game whose records may name a deck."""
        raise Malformed("this game has no deck")

    def could_be(self, piece_id: str) -> bool:
        """Whether another deck could have a piece of this id."""
        return False

    def emblem(self, piece: Piece, group: str = "") -> str:
        """For a list of the group with this key."""
        return ""

    def printed_id(self, piece: Piece) -> str:
        """What tells two pieces of one name apart, if anything has to."""
        return ""

    def is_played(self, piece: Piece) -> bool:
        """False for one that lies on the table untapped."""
        return True

    def to_begin(self, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """Those that are tapped before a game: at least one, by which to choose it."""
        return pieces[:1]

    def without(self, piece: Piece) -> Text:
        """What becomes of a game that lacks it."""
        return say("Games go on without it.")

    def groups_in_play(self, pieces: Sequence[Piece]) -> Iterable[Group]:
        items = [(Label(piece.id, piece.name), piece) for piece in pieces]
        return [Group(Label("all", self.which), items, self.which, "")]

    def groups_in_box(
        self, pieces: Sequence[Piece], alone: bool
    ) -> Iterable[tuple[Label, Sequence[Piece]]]:
        """`alone` is whether no other game's are listed beside them."""
        return [(Label("all", self.which), pieces)]
