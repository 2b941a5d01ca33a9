"""Runs espeak-ng, for the words that have no recording yet.

It is a program and not a library here, so it costs the table no memory between sentences.
"""

import logging
import subprocess
import wave
from functools import cache, lru_cache
from io import BytesIO

from mystery_table.sound.pronouncing import pronounceable

log = logging.getLogger(__name__)

PROGRAM = "espeak-ng"
# The voice is female, like the recorded one, and has the same pace in words a minute.
VARIANT, PACE = "f3", 160
_ACCENTS = {"en": "en-us"}
PATIENCE = 5.0
# A name is spoken every turn, so it is cached. A card's longer line is not.
NAME_LENGTH, NAMES_KEPT = 20, 12


def wav(words: str, language: str) -> bytes:
    """Returns a WAV file, or no bytes if espeak-ng is missing or fails."""
    voice = f"{_ACCENTS.get(language, language)}+{VARIANT}"
    command = [PROGRAM, "-v", voice, "-s", str(PACE), "-z", "-b", "1", "--stdin", "--stdout"]
    plain = pronounceable(words, language).encode()
    try:
        done = subprocess.run(
            command, input=plain, capture_output=True, timeout=PATIENCE, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        _complain(str(error))
        return b""
    return done.stdout


def samples(words: str, language: str) -> bytes:
    """Returns 16-bit mono at 22,050 Hz, which is both espeak-ng's rate and the speaker's."""
    return (_name if len(words) <= NAME_LENGTH else _samples)(words, language)


def _samples(words: str, language: str) -> bytes:
    if not (made := wav(words, language)):
        return b""
    with wave.open(BytesIO(made)) as file:
        return bytes(file.readframes(len(made)))


_name = lru_cache(NAMES_KEPT)(_samples)


@cache
def _complain(why: str) -> None:
    """Logs each cause once, and not at every turn."""
    log.warning("Words with no clip are shown but not spoken, as %s failed: %s", PROGRAM, why)
