"""Breaks text into lines, for the screen and for paper. It wraps, then splits words, then cuts."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from typing import TypeAlias

# This says whether a line is narrow enough.
Fits: TypeAlias = Callable[[str], bool]

_SPACES = re.compile(r"[^\S\n\xa0]+")
# A phone puts one of these after a symbol such as a heart, to ask for colour or for none.
_PRESENTATION = re.compile("[\ufe0e\ufe0f]")


def tidy(text: str, most: int) -> str:
    """Collapses spaces, joins accents to their letters, and removes invisible marks."""
    text = _SPACES.sub(" ", unicodedata.normalize("NFC", text[:most]))
    if not text.isprintable():
        text = "".join(one for one in text if one.isprintable() or one in "\n\xa0")
    return re.sub(" *\n *", "\n", _PRESENTATION.sub("", text)).strip()


def wrapped(text: str, fits: Fits) -> tuple[str, ...]:
    """Line breaks are kept. A word that is too wide gets a line to itself."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        first, *words = paragraph.split(" ")
        lines.append(first)
        for word in words:
            if fits(longer := f"{lines[-1]} {word}"):
                lines[-1] = longer
            else:
                lines.append(word)
    return tuple(lines)


def squeezed(text: str, fits: Fits, room: int) -> tuple[tuple[str, ...], bool]:
    """Returns at most `room` lines, with long words split, and whether any text was lost. Line
    breaks are dropped before any words are."""
    text = re.sub("\n+", " ", text)
    parts = (part for word in text.split(" ") for part in _split(word, fits))
    lines = wrapped(" ".join(parts), fits)
    if len(lines) <= room and all(map(fits, lines)):
        return lines, False
    if not room:
        return (), True
    kept = lines[: room - 1]
    rest = " ".join(lines[len(kept) :]) if kept else text
    last = rest[: _letters_that_fit(rest, "…", fits)].rstrip()
    return (*kept, f"{last}…"), True


def _split(word: str, fits: Fits) -> list[str]:
    parts = []
    while len(word) > 1 and not fits(word[:200]):
        count = _letters_that_fit(word, "-", fits)
        count = word.rfind("-", 1, count + 1) + 1 or max(1, min(count, len(word) - 3))
        parts.append(word[:count].removesuffix("-") + "-")
        word = word[count:]
    return [*parts, word]


def _letters_that_fit(word: str, ending: str, fits: Fits) -> int:
    counts = range(1, len(word) + 1)
    return bisect_left(counts, True, key=lambda count: not fits(word[:count] + ending))
