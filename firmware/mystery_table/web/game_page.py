"""What a game brings to the web pages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, cast

from flask import url_for

from mystery_engine.game import Game, Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, Translator, say
from mystery_table.decks.findings import Findings
from mystery_table.printing.options import Options


@dataclass(frozen=True)
class Token:
    """A small picture with a caption. `colour` is a key of the palette."""

    name: Text
    image: str
    colour: str
    badge: str = ""
    # Ticked, crossed or neither.
    mark: bool | None = None


@dataclass(frozen=True)
class Group:
    title: Text
    tokens: tuple[Token, ...]
    detail: Text = ""
    urgent: bool = False


@dataclass(frozen=True)
class Row:
    """What is known of one piece: in pictures, and then in words."""

    subject: Token
    tokens: tuple[Token, ...]
    words: Text
    crossed_off: bool = False


@dataclass(frozen=True)
class Chapter:
    """A panel of prose, of rows, or of both."""

    title: Text
    paragraphs: tuple[Text, ...] = ()
    rows: tuple[Row, ...] = ()
    detail: Text = ""
    # How full, and out of how many.
    meter: tuple[int, int] | None = None
    # Shown only when asked for, so that it takes no room on a TV.
    folded: bool = False
    # On a wide screen it stands under the seats, and not beside them.
    by_seats: bool = False


@dataclass(frozen=True)
class Item:
    """A row of an owner's spreadsheet, for telling what an upload changes."""

    name: str
    image: Path | None
    # Everything else that it says.
    rest: object = None


class GamePage:
    """Each game has a subclass. One that overrides nothing shows its seats and its moves."""

    # If it can be played co-operatively: what that is called, and whoever does best in it.
    together: Text = say("Played together")
    best_title: Text = say("Best player")
    # If the table can play a seat: the name of each level.
    ghost_levels: Mapping[str, Text] = {}

    def groups(self, position: Position) -> tuple[Group, ...]:
        """The pieces in the middle of the table."""
        return ()

    def chapters(self, position: Position) -> tuple[Chapter, ...]:
        """What the pieces alone do not tell."""
        return ()

    def banner(self, position: Position) -> Text:
        return ""

    def detail(self, position: Position, seat: Seat) -> Text:
        """Under a player's name."""
        return ""

    def preview(self, found: Findings | None, images: Mapping[str, str]) -> dict[str, object]:
        """For `staff/preview.html`: an upload with the URLs of its images, or what is in use."""
        return {}

    def items(self, found: Findings | None) -> dict[str, Item]:
        """By id: an upload's, or those in use."""
        return {}


class _HasPage(Protocol):
    # Functions, so that the table loads neither Flask nor ReportLab.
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
