"""Fitting any text into a box. Sizes are in millimetres."""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

from mystery_table.art import fonts
from mystery_table.art.lines import Fits, squeezed, wrapped

LEADING = 1.18
# About 4 points. Text that does not fit at this size is cut short.
SMALLEST = 1.4
# More than the largest box holds at the smallest size.
_LONGEST = 2000


class Fitted(NamedTuple):
    lines: list[str]
    font: str
    size: float


def fit(text: str, face: Path, size: float, width: float, height: float) -> Fitted:
    """The largest lettering, up to `size`, that stays inside the box."""
    text = "".join(c if ord(c) in _letters() else "?" for c in _tidy(text))
    font = _registered(fonts.display_font_for(text) if face == fonts.DISPLAY else face)
    size = min(size, height / LEADING)
    while True:
        lines = list(wrapped(text.split(), fits := _fitting(font, size, width)))
        room = max(1, int(height / (size * LEADING) + 1e-6))
        if len(lines) <= room and all(map(fits, lines)):
            return Fitted(lines, font, size)
        if size <= SMALLEST:
            return Fitted(list(squeezed(text, fits, room)[0]), font, size)
        size = max(SMALLEST, size * 0.96)


def balanced(fitted: Fitted, width: float) -> Fitted:
    """The same number of lines, evened out, so that no centred word is left by itself."""
    lines, font, size = fitted
    # At the smallest size a line may end in the middle of a word.
    while len(lines) > 1 and size > SMALLEST and width > size:
        width *= 0.95
        narrower = list(wrapped(" ".join(lines).split(), _fitting(font, size, width)))
        if len(narrower) > len(lines):
            break
        lines = narrower
    return Fitted(lines, font, size)


def unprintable(text: str) -> set[str]:
    """The letters that the fonts lack, which come out as question marks."""
    return {c for c in _tidy(text) if ord(c) not in _letters()}


def _fitting(font: str, size: float, width: float) -> Fits:
    return lambda line: stringWidth(line, font, size) <= width


def _tidy(text: str) -> str:
    # A Mac may save é as e and an accent, and pasted text brings invisible marks along.
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFC", text[:_LONGEST]))
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf")).strip()


@cache
def _registered(face: Path) -> str:
    registerFont(TTFont(face.stem, str(face)))
    return face.stem


@cache
def _letters() -> Container[int]:
    """Every weight of Source Sans Pro has the same ones."""
    return frozenset(TTFontFile(str(fonts.HEAVY)).charToGlyph or ())
