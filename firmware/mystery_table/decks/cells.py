"""Tidying what people type into a spreadsheet's cells."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_NOTHING = re.compile(r"[-\u2013\u2014]*|n/a|none|null|nan", re.IGNORECASE)


def one_line(cell: str) -> str:
    """Without line breaks, runs of spaces, or the control codes that a font cannot draw."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in cell).split())


def in_lines(cell: str) -> str:
    """The same, but with the line breaks that were typed. Word's own is a vertical tab."""
    return re.sub("\n{3,}", "\n\n", "\n".join(map(one_line, cell.splitlines()))).strip()


def given(cell: str) -> str:
    """The cell, or "" if it holds only a way of saying that there is nothing."""
    return "" if _NOTHING.fullmatch(cell) else cell


def key(name: str) -> str:
    """The same for spellings that differ only in case, spacing and punctuation."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub(r"[.'\u2019_/-]", " ", plain).split())


def nearest(word: str, choices: Iterable[str]) -> str:
    """The end of a message: a suggestion, if anything comes close."""
    by_key = {key(choice): choice for choice in choices}
    close = get_close_matches(key(word)[:60], by_key, n=1, cutoff=0.5)
    return f"; did you mean '{by_key[close[0]]}'?" if close else ""
