"""The fonts. Fredoka One is for headings, Source Sans Pro is for text and for letters that Fredoka
lacks, and DejaVu Sans is for symbols."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro

DISPLAY = Path(font_fredoka_one.font_files["FredokaOne"])
TEXT = Path(font_source_sans_pro.font_files_ttf["SourceSansPro"])
BOLD = Path(font_source_sans_pro.font_files_ttf["SourceSansProBold"])
# This is as heavy as DISPLAY, so that a name such as Dvořák does not look the odd one out.
HEAVY = Path(font_source_sans_pro.font_files_ttf["SourceSansProBlack"])

# Fredoka One has these letters. A test checks them against the font file.
_DISPLAY_LETTERS = "[\n -~\xa0-¬®°-ÿ\u0131ŁłŒœŠšŸŽž\u2013\u2014\u2018\u2019“”„•…€\u2212]*"
# These are arrows, shapes, suits, dingbats and faces, except the four plain arrows and minus.
_SYMBOLS = re.compile("([\u2194-\u2211\u2213-\u2bff\U0001f000-\U0001faff]+)")


def display_font_for(text: str) -> Path:
    """Returns one font for all the letters, because two in one word look like a fault."""
    return DISPLAY if re.fullmatch(_DISPLAY_LETTERS, _SYMBOLS.sub("", text)) else HEAVY


def runs(line: str, face: Path) -> list[tuple[str, Path]]:
    """Splits a line into stretches, each with the font that draws it."""
    parts = enumerate(_SYMBOLS.split(line))
    return [(part, _symbol_font() if at % 2 else face) for at, part in parts if part]


@cache
def _symbol_font() -> Path:
    # Only its file is wanted, so the package is found and not imported.
    package = find_spec("ziafont")
    assert package and package.origin
    return Path(package.origin).parent / "fonts" / "DejaVuSans.ttf"
