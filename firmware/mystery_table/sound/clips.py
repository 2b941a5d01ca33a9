"""The recordings that ship with the table. `tools/record_voice.py` makes the spoken ones."""

import re
from pathlib import Path
from zlib import crc32

CLIPS = Path(__file__).with_name("clips")
MUSIC = Path(__file__).with_name("music")
RECORDED_LANGUAGE = "en"
# The chase's music has a loop for each count up to this one.
HIGHEST_COUNT = 8

_WORD = re.compile(r"(?<!\w)-\d+|[^\W_]+(?:'[^\W_]+)*")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


def clip_name(text: str) -> str:
    """A clip is named after its words, so there is no index to load or to fall out of step."""
    words = " ".join(words_of(text))
    hint = "-".join(re.findall("[a-z0-9]+", words))[:24].rstrip("-")
    return f"{hint}.{crc32(words.encode(errors='replace')):08x}.opus"


def clip_of(text: str) -> Path | None:
    path = CLIPS / clip_name(text)
    return path if path.exists() else None


def chase_music(count: int) -> Path:
    return MUSIC / f"chase-{min(max(count, 1), HIGHEST_COUNT)}.opus"
