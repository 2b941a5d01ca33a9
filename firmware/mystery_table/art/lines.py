"""Breaking text into lines, for the screen and for paper: wrap, then split words, then cut."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

# Whether a line is narrow enough.
Fits: TypeAlias = Callable[[str], bool]


def wrapped(words: Sequence[str], fits: Fits) -> tuple[str, ...]:
    """A word that is too wide gets a line to itself."""
    lines = list(words[:1])
    for word in words[1:]:
        if fits(longer := f"{lines[-1]} {word}"):
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(lines)


def squeezed(text: str, fits: Fits, room: int) -> tuple[tuple[str, ...], bool]:
    """At most `room` lines, with long words split, and whether any of the text was lost."""
    lines = wrapped([part for word in text.split(" ") for part in _split(word, fits)], fits)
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
    count = 0
    while count < len(word) and fits(word[: count + 1] + ending):
        count += 1
    return count
