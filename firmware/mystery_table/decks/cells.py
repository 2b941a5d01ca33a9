"""Tidies what people type into a spreadsheet's cells."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_NOTHING = re.compile(r"[-\u2013\u2014]*|n/a|none|null|nan", re.IGNORECASE)


def one_line(cell: str) -> str:
    """Removes line breaks, runs of spaces, and the control codes that a font cannot draw."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in cell).split())


def in_lines(cell: str) -> str:
    """Tidies each line but keeps the line breaks, including Word's vertical tab."""
    return re.sub("\n{3,}", "\n\n", "\n".join(map(one_line, cell.splitlines()))).strip()


def given(cell: str) -> str:
    """Returns the cell, or "" if it only says that there is nothing."""
    return "" if _NOTHING.fullmatch(cell) else cell


def key(name: str) -> str:
    """Returns one key for spellings that differ only in case, spacing and punctuation."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub(r"[.'\u2019_/-]", " ", plain).split())


def nearest(word: str, choices: Iterable[str]) -> str:
    """Returns a suggestion to end a message with, if any choice comes close."""
    by_key = {key(choice): choice for choice in choices}
    close = get_close_matches(key(word)[:60], by_key, n=1, cutoff=0.5)
    return f"; did you mean '{by_key[close[0]]}'?" if close else ""
