"""A mystery's own screens, as values."""

from dataclasses import dataclass

from mystery_engine.dooing.cards import Card
from mystery_engine.phrase import Text
from mystery_table.games.dooing.mystery.pictures import Picture


@dataclass(frozen=True)
class TownView:
    # This has a place, then a suspect's home, and so on round the town.
    ring: tuple[Picture, ...]
    things: tuple[Picture, ...]
    bribes: int
    # These are the ids of a witness who is being asked, and of the places that they can see.
    lit: tuple[str, ...] = ()


@dataclass(frozen=True)
class RunView:
    """A player acts a Chase card or a Bribe out, and has these cards to choose from."""

    card: Card
    choices: tuple[Picture, ...]


@dataclass(frozen=True)
class Slide:
    """One moment of the story."""

    name: str
    title: Text
    colour: str
    picture: Picture | None = None
    # The fact can be relied on, and the row says it again in pictures. The aside is for fun.
    fact: Text = ""
    aside: Text = ""
    row: tuple[Picture, ...] = ()
    # The row is a sketch whose pictures lead from one to the next.
    arrows: bool = False
    town: TownView | None = None
    # Skip stops here.
    needed: bool = False
    aside_first: bool = False
    # This says whose turn comes next.
    footer: Text = ""
    # The monster wears this over the row's pictures until it is pulled off.
    mask: Picture | None = None
    # This is the voice of the suspect who speaks the slide's words.
    voice: int | None = None
    # The host says only this, if it is given, and otherwise the fact and the aside.
    spoken: Text | None = None


@dataclass(frozen=True)
class NoteLine:
    """One answer in the notebook. For each place, `cells` says whether the answer allows it."""

    subject: Picture
    witness: Picture
    cells: tuple[bool, ...]


@dataclass(frozen=True)
class AnswersPage:
    title: Text
    places: tuple[Picture, ...]
    lines: tuple[NoteLine, ...]


@dataclass(frozen=True)
class CardsPage:
    title: Text
    rows: tuple[tuple[Picture, ...], ...]


@dataclass(frozen=True)
class ChoosingView:
    title: Text
    choices: tuple[Picture, ...]
    cursor: int
