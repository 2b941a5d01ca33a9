"""A mystery's own screens, as values."""

from dataclasses import dataclass

from mystery_engine.phrase import Text
from mystery_table.games.dooing.mystery.notebook import Notebook
from mystery_table.games.dooing.mystery.pictures import Picture


@dataclass(frozen=True)
class Slide:
    """One moment of the story."""

    name: str
    title: Text
    colour: str
    picture: Picture | None = None
    # What is said for fun, then what can be relied on, then the same in pictures.
    aside: Text = ""
    fact: Text = ""
    row: tuple[Picture, ...] = ()
    # Where a suspect claims to have been.
    alibi: Picture | None = None
    # Worn over `picture` until it is pulled off.
    mask: Picture | None = None
    # Whose move comes next.
    footer: Text = ""
    # Whether the host reads the title out.
    announced: bool = True


@dataclass(frozen=True)
class OpenNotebook:
    notebook: Notebook
    cursor: int
    # What the table is asking, if it is.
    question: Text = ""
