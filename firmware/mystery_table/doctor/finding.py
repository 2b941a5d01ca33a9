"""One line of the doctor's report."""

import re
import textwrap
from dataclasses import dataclass
from enum import Enum


class Verdict(Enum):
    OK = "ok"
    # A note is worth knowing, but the table still plays.
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    part: str
    text: str

    def __str__(self) -> str:
        return column(f"{self.verdict.value:<6} {self.part}", self.text)


def column(head: str, text: str) -> str:
    # A command or a setting stays on one line, so that it can be copied.
    glued = re.sub(r"`.*?`| = ", lambda found: found[0].replace(" ", "\0"), text)
    return textwrap.fill(
        glued,
        100,
        initial_indent=f"{head:<20}",
        subsequent_indent=" " * 20,
        break_long_words=False,
        break_on_hyphens=False,
    ).replace("\0", " ")


def ok(part: str, text: str) -> Finding:
    return Finding(Verdict.OK, part, text)


def note(part: str, text: str) -> Finding:
    return Finding(Verdict.NOTE, part, text)


def fault(part: str, text: object) -> Finding:
    return Finding(Verdict.FAULT, part, str(text))
