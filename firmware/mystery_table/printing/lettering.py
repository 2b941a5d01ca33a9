"""Fits any text into a box. Sizes are in millimetres."""

from collections.abc import Container, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

from mystery_table.art import fonts
from mystery_table.art.lines import Fits, squeezed, tidy, wrapped

LEADING = 1.18
# This is about 4 points. Text that does not fit at this size is cut short.
SMALLEST = 1.4
# The largest box holds fewer letters than this, even at the smallest size.
_LONGEST = 2000


class Fitted(NamedTuple):
    lines: list[str]
    face: Path
    size: float
    # This is True if some of the words were lost.
    cut: bool = False
    # This is True if the writer chose where a line ends.
    typed_breaks: bool = False


def fit(text: str, face: Path, size: float, width: float, height: float) -> Fitted:
    """Returns the largest lettering, up to `size`, that stays inside the box."""
    text = tidy(text, _LONGEST).translate(dict.fromkeys(map(ord, unprintable(text)), "?"))
    face = fonts.display_font_for(text) if face == fonts.DISPLAY else face
    size = min(size, height / LEADING)
    while True:
        lines = list(wrapped(text, fits := _fitting(face, size, width)))
        room = max(1, int(height / (size * LEADING) + 1e-6))
        if len(lines) <= room and all(map(fits, lines)):
            return Fitted(lines, face, size, typed_breaks="\n" in text)
        if size <= SMALLEST:
            kept, cut = squeezed(text, fits, room)
            return Fitted(list(kept), face, size, cut)
        size = max(SMALLEST, size * 0.96)


def balanced(fitted: Fitted, width: float) -> Fitted:
    """Evens out the lines, so that no centred word is left by itself."""
    lines, face, size = fitted.lines, fitted.face, fitted.size
    # The smallest size is left alone, because its lines may end in the middle of a word.
    while len(lines) > 1 and size > SMALLEST and width > size and not fitted.typed_breaks:
        width *= 0.95
        narrower = list(wrapped(" ".join(lines), _fitting(face, size, width)))
        if len(narrower) > len(lines):
            break
        lines = narrower
    return fitted._replace(lines=lines)


def in_fonts(line: str, face: Path) -> list[tuple[str, str]]:
    """Splits a line into stretches, each with ReportLab's name for its font."""
    return [(part, _registered(font)) for part, font in fonts.runs(line, face)]


def width_of(line: str, face: Path, size: float) -> float:
    return sum(stringWidth(part, font, size) for part, font in in_fonts(line, face))


def unprintable(text: str) -> set[str]:
    """Returns the letters that the fonts lack, which come out as question marks."""
    # Every weight of Source Sans Pro has the same letters.
    parts = fonts.runs(tidy(text, _LONGEST).replace("\n", ""), fonts.HEAVY)
    return {one for part, font in parts for one in part if ord(one) not in _letters(font)}


def lacking_letters(texts: Iterable[str]) -> str:
    """Returns a warning about letters that cannot be printed, or "" if there are none."""
    lacking = sorted({letter for text in texts for letter in unprintable(text)})
    shown = " ".join(lacking[:20]) + " and more" * (len(lacking) > 20)
    return shown and f"The fonts lack {shown}, so a ? stands for each."


def _fitting(face: Path, size: float, width: float) -> Fits:
    return lambda line: width_of(line, face, size) <= width


@cache
def _registered(face: Path) -> str:
    registerFont(TTFont(face.stem, str(face)))
    return face.stem


@cache
def _letters(face: Path) -> Container[int]:
    return frozenset(TTFontFile(str(face)).charToGlyph or ())
