"""What the gang can find out. Cards are named by their ids."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Answer:
    """A witness says that `subject` was at one of `places`, or with `there` false, at none."""

    witness: str
    # This is the card that was asked about. For a place, the subject is the witness.
    about: str
    subject: str
    places: tuple[str, ...]
    there: bool
    bribed: bool = False


@dataclass(frozen=True, slots=True)
class Trace:
    """A runner found out whether the monster had this thing, or has been at this place."""

    card: str
    found: bool
    # The monster has not got this thing, but it has one that is next to it in the row.
    warm: bool = False


@dataclass(frozen=True, slots=True)
class Innocent:
    """A Trap has cleared this suspect."""

    suspect: str


@dataclass(frozen=True, slots=True)
class Known:
    """The gang knows from the start that none of `ruled_out` is part of the answer."""

    # This names the wording, which may speak of the card `about`.
    kind: str
    about: str
    ruled_out: tuple[str, ...]


Clue: TypeAlias = Answer | Trace | Innocent | Known
