"""Fits words into a rectangle. It wraps, then shrinks, then breaks words, and only then cuts."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from mystery_table.art import lines as art_lines
from mystery_table.art.fonts import runs
from mystery_table.art.lines import Fits, squeezed, wrapped

# Each size in use keeps a font open, so there are only these.
_SIZES = (*range(6, 19), 20, 22, 24, 26, 28, 31, 34, 38, 42, 48, 54, 62, 72, 84, 98, 116)
# No screen holds more, and measuring a pasted novel would stall the table.
_MOST_LETTERS = 1200
_PROBE = 24


class Block(NamedTuple):
    lines: tuple[str, ...]
    face: Path
    size: int
    leading: int
    # This is True if some of the words were lost.
    cut: bool = False
    # This is True if words were lost, or one had to be split.
    broken: bool = False
    # This is True if the writer chose where a line ends.
    typed_breaks: bool = False

    @property
    def height(self) -> int:
        return len(self.lines) * self.leading

    @property
    def width(self) -> int:
        return max((width_of(line, self.face, self.size) for line in self.lines), default=0)


@lru_cache(maxsize=128)
def tidy(words: str) -> str:
    return art_lines.tidy(words, _MOST_LETTERS)


@lru_cache(maxsize=1024)
def fit(words: str, face: Path, width: int, height: int, most: int, least: int) -> Block:
    sizes = [size for size in reversed(_SIZES) if size <= most] or [_SIZES[0]]
    sizes = [size for size in sizes if size >= least] or sizes[:1]
    length = width_of(words.replace("\n", ""), face, _PROBE) / _PROBE
    # Figures have no accents or tails, and so need less headroom.
    spacing = 0.9 if re.fullmatch(r"[0-9+\u2212\u00d7=]+", words) else 1.2
    for size in sizes:
        leading = round(size * spacing)
        # This estimate saves opening a font for a size that cannot fit.
        if length * size * 0.9 <= width * (height // leading):
            fits = _fitting(face, size, width)
            # Wrapping measures the line again for each word, which is needless if all of it fits.
            is_one_line = "\n" not in words and length * size * 0.9 <= width and fits(words)
            lines = (words,) if is_one_line else wrapped(words, fits)
            if len(lines) * leading <= height and all(map(fits, lines)):
                return Block(lines, face, size, leading, typed_breaks="\n" in words)
    lines, cut = squeezed(words, _fitting(face, size, width), height // leading)
    return Block(() if cut and width < size else lines, face, size, leading, cut, broken=True)


def _fitting(face: Path, size: int, width: int) -> Fits:
    return lambda line: width_of(line, face, size) <= width


def balanced(block: Block) -> Block:
    """Two centred lines of about one length read better than a full line and a stray word."""
    if block.typed_breaks:
        return block
    while len(block.lines) == 2 and " " in block.lines[0] and not block.broken:
        first, _, word = block.lines[0].rpartition(" ")
        evener = block._replace(lines=(first, f"{word} {block.lines[1]}"))
        if evener.width >= block.width:
            break
        block = evener
    return block


@lru_cache(maxsize=1024)
def width_of(words: str, face: Path, size: int) -> int:
    return sum(_font(font, size).size(part)[0] for part, font in runs(words, face))


@lru_cache(maxsize=48)
def rendered(line: str, face: Path, size: int, colour: str) -> tuple[pygame.Surface, int]:
    """Returns a line's picture, and how far below its top the middle of a capital is."""
    font = _font(face, size)
    # Some letters, such as a lone accent, have no width, and SDL refuses to draw those.
    parts = [run for run in runs(line, face) if width_of(*run, size)] or [(" ", face)]
    if [one for _, one in parts] == [face]:
        image = font.render(parts[0][0], True, colour)
    else:
        image = pygame.Surface((width_of(line, face, size), font.get_height()), pygame.SRCALPHA)
        x = 0
        for part, one in parts:
            drop = font.get_ascent() - _font(one, size).get_ascent()
            image.blit(_font(one, size).render(part, True, colour), (x, drop))
            x += width_of(part, one, size)
    return image, font.get_ascent() - round(size * 0.34)


@lru_cache(maxsize=20)
def _font(face: Path, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(face, size)
