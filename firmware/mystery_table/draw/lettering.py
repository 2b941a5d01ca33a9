"""Fits words into a rectangle: wrap, then shrink, then break words, and only then cut."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from mystery_table.art.lines import Fits, squeezed, wrapped

# Each size in use keeps a font open, so there are only these.
_SIZES = (*range(6, 19), 20, 22, 24, 26, 28, 31, 34, 38, 42, 48, 54, 62, 72, 84, 98, 116)
# No screen holds more, and measuring a pasted novel would stall the table.
_MOST_LETTERS = 1200
_PROBE = 24
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Block(NamedTuple):
    lines: tuple[str, ...]
    face: Path
    size: int
    leading: int
    # Whether some of the words were lost.
    cut: bool = False
    # Whether that happened, or a word had to be split.
    broken: bool = False

    @property
    def height(self) -> int:
        return len(self.lines) * self.leading

    @property
    def width(self) -> int:
        return max((width_of(line, self.face, self.size) for line in self.lines), default=0)


@lru_cache(maxsize=256)
def tidy(words: str) -> str:
    """Accents joined to their letters, and nothing that a font cannot be given."""
    words = re.sub(f"[^\\S{_NO_BREAK}]+", " ", unicodedata.normalize("NFC", words[:_MOST_LETTERS]))
    if not words.isprintable():
        words = "".join(one for one in words if one.isprintable() or one == _NO_BREAK)
    return words.strip()


@lru_cache(maxsize=1024)
def fit(words: str, face: Path, width: int, height: int, most: int, least: int) -> Block:
    sizes = [size for size in reversed(_SIZES) if size <= most] or [_SIZES[0]]
    sizes = [size for size in sizes if size >= least] or sizes[:1]
    length = width_of(words, face, _PROBE) / _PROBE
    # Figures have no accents or tails, and so need less headroom.
    spacing = 0.9 if re.fullmatch(r"[0-9+\u2212\u00d7=]+", words) else 1.2
    for size in sizes:
        leading = round(size * spacing)
        # The estimate spares opening a font for a size that has no chance.
        if length * size * 0.9 <= width * (height // leading):
            lines = wrapped(words.split(" "), fits := _fitting(face, size, width))
            if len(lines) * leading <= height and all(map(fits, lines)):
                return Block(lines, face, size, leading)
    lines, cut = squeezed(words, _fitting(face, size, width), height // leading)
    return Block(() if cut and width < size else lines, face, size, leading, cut, broken=True)


def _fitting(face: Path, size: int, width: int) -> Fits:
    return lambda line: width_of(line, face, size) <= width


def balanced(block: Block) -> Block:
    """Two centred lines of about one length read better than a full line and a stray word."""
    while len(block.lines) == 2 and " " in block.lines[0] and not block.broken:
        first, _, word = block.lines[0].rpartition(" ")
        evener = block._replace(lines=(first, f"{word} {block.lines[1]}"))
        if evener.width >= block.width:
            break
        block = evener
    return block


@lru_cache(maxsize=4096)
def width_of(words: str, face: Path, size: int) -> int:
    return _font(face, size).size(words)[0]


def rendered(line: str, face: Path, size: int, colour: str) -> tuple[pygame.Surface, int]:
    """A line's picture, and how far below its top the middle of a capital is."""
    font = _font(face, size)
    # Some letters, such as a lone accent, have no width, and SDL refuses to draw those.
    image = font.render(line if width_of(line, face, size) else " ", True, colour)
    return image, font.get_ascent() - round(size * 0.34)


@lru_cache(maxsize=48)
def _font(face: Path, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(face, size)
