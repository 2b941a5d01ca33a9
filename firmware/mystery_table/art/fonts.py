"""Fredoka One for display, and Source Sans Pro for text and for letters that Fredoka lacks."""

import re
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro

DISPLAY = Path(font_fredoka_one.font_files["FredokaOne"])
TEXT = Path(font_source_sans_pro.font_files_ttf["SourceSansPro"])
BOLD = Path(font_source_sans_pro.font_files_ttf["SourceSansProBold"])
# As heavy as DISPLAY, so that a name such as Dvořák does not look the odd one out.
HEAVY = Path(font_source_sans_pro.font_files_ttf["SourceSansProBlack"])

# What Fredoka One can write. A test holds this to the font file.
_DISPLAY_LETTERS = "[ -~\xa0-¬®°-ÿ\u0131ŁłŒœŠšŸŽž\u2013\u2014\u2018\u2019“”„•…€\u2212]*"


def display_font_for(text: str) -> Path:
    """One font for the whole text: two in one word look like a fault."""
    return DISPLAY if re.fullmatch(_DISPLAY_LETTERS, text) else HEAVY
