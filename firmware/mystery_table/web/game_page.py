"""The parts of the web pages that each game supplies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, cast

from flask import Blueprint, url_for

from mystery_engine.game import Game, Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, Translator
from mystery_table.decks.findings import Findings
from mystery_table.printing.options import Options


@dataclass(frozen=True)
class Token:
    """A small picture with a caption. `colour` is a key of the palette."""

    name: Text
    image: str
    colour: str
    badge: str = ""
    # This is "ticked", "crossed", "tracks", "quiet" or nothing.
    mark: str = ""


@dataclass(frozen=True)
class Group:
    title: Text
    tokens: tuple[Token, ...]
    detail: Text = ""
    urgent: bool = False


@dataclass(frozen=True)
class Row:
    """A picture with some words beside it."""

    subject: Token
    words: Text


@dataclass(frozen=True)
class GridRow:
    subject: Token
    remark: Text
    # For each column, this says whether it is still possible.
    cells: tuple[bool, ...]


@dataclass(frozen=True)
class Grid:
    columns: tuple[Token, ...]
    rows: tuple[GridRow, ...]


@dataclass(frozen=True)
class Chapter:
    """A panel of prose, of rows, or of both."""

    title: Text
    paragraphs: tuple[Text, ...] = ()
    rows: tuple[Row, ...] = ()
    detail: Text = ""
    # The ring runs along one row and back along another, with the tokens between the two.
    ring: tuple[Token, ...] = ()
    tokens: tuple[Token, ...] = ()
    # These pictures are to be copied down in order, so they are numbered.
    code: tuple[Token, ...] = ()
    grid: Grid | None = None
    # A folded chapter opens only when asked for, so that it takes no room on a TV.
    folded: bool = False
    # On a wide screen it stands under the seats, and not beside them.
    by_seats: bool = False


@dataclass(frozen=True)
class Item:
    """A row of an owner's spreadsheet, used to work out what an upload changes."""

    name: str
    image: Path | None
    # This holds everything else that the row says.
    rest: object = None


@dataclass(frozen=True)
class Middle:
    """What a page shows of a position, besides the seats."""

    # These are the pieces in the middle of the table.
    groups: tuple[Group, ...] = ()
    # These tell what the pieces alone do not.
    chapters: tuple[Chapter, ...] = ()
    banner: Text = ""


@dataclass(frozen=True)
class Routes:
    """Pages that only one way to play has."""

    guests: tuple[Blueprint, ...] = ()
    # This is put behind the login. Its view `page` gets a tab with this title.
    staff: Blueprint | None = None
    title: Text = ""


class GamePage:
    """Each game has a subclass. One that overrides nothing shows its seats and its moves."""

    def middle(self, position: Position) -> Middle:
        return Middle()

    def detail(self, position: Position, seat: Seat) -> Text:
        """Returns the text under a player's name."""
        return ""

    def preview(self, found: Findings | None, images: Mapping[str, str]) -> dict[str, object]:
        """Returns the values for `staff/preview.html`, of an upload or of what is in use."""
        return {}

    def items(self, found: Findings | None) -> dict[str, Item]:
        """Returns an upload's items by id, or those in use."""
        return {}

    def routes(self) -> Routes:
        return Routes()


class _HasPage(Protocol):
    # These are functions, so that the table loads neither Flask nor ReportLab.
    page: Callable[[], GamePage]
    pdf: Callable[[Path, Options, Translator], bytes]


def page_of(game: Game) -> GamePage:
    return cast(_HasPage, game).page()


def pdf_of(game: Game, data: Path, options: Options, translator: Translator) -> bytes:
    return cast(_HasPage, game).pdf(data, options, translator)


def emblem_url(name: str) -> str:
    return url_for("look.emblem", name=name)


def art_url(image: Path) -> str:
    return url_for("look.art", name=image.name)
