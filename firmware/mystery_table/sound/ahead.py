"""The speech that is made ahead for words with no shipped clip, and the way to ask for it.

It is a cache under `<data>/speech/`, with a folder for each voice. Any of it may be deleted.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from zlib import adler32, crc32

from mystery_table.sound.clips import words_of
from mystery_table.sound.sentences import sentences_of_template

FOLDER, REQUESTS = "speech", "requests"
# This is about three hours of speech. Past it, what was made longest ago is deleted.
MOST_BYTES = 50 * 10**6


def make_ahead(data: Path, *, names: Iterable[str] = (), templates: Iterable[str] = ()) -> None:
    """Asks the table to record these in the host's voice. Any process may call it, at any time.

    It returns at once, and does nothing on a table without Piper. `templates` may have blanks,
    such as `{place}`, and `names` are whatever will fill them.
    """
    forms = [f"{name}{ending}" for name in names for ending in (".", "'s")]
    request = data / FOLDER / REQUESTS / os.urandom(8).hex()
    # The folder exists only if the table has a voice. Words that are missed here are asked for
    # again when they are first spoken.
    with suppress(OSError):
        request.write_text(json.dumps([*forms, *runs_in(templates)]))
        request.replace(request.with_suffix(".json"))


def take_requests(data: Path) -> Iterator[str]:
    folder = data / FOLDER / REQUESTS
    folder.mkdir(parents=True, exist_ok=True)
    for request in folder.glob("*.json"):
        with suppress(ValueError, TypeError):
            yield from map(str, json.loads(request.read_bytes()))
        request.unlink()


def runs_in(templates: Iterable[str]) -> Iterator[str]:
    """Yields the words between the blanks, a sentence at a time."""
    for template in templates:
        for sentence in sentences_of_template(template):
            yield from (run.words for run in sentence if run.fixed)


def file_for(data: Path, model: Path, words: str) -> Path:
    """The file's name does not show the words, which may be a guest's name."""
    key = " ".join(words_of(words)).encode(errors="replace")
    return data / FOLDER / model.stem / f"{crc32(key):08x}{adler32(key):08x}.ogg"


def made_for(data: Path, model: Path | None, words: str) -> Path | None:
    return file if model and (file := file_for(data, model, words)).exists() else None


def prune(data: Path) -> None:
    files = {file: file.stat() for file in (data / FOLDER).glob("*/*.ogg")}
    excess = sum(status.st_size for status in files.values()) - MOST_BYTES
    for file in sorted(files, key=lambda file: files[file].st_mtime):
        if excess <= 0:
            return
        excess -= files[file].st_size
        file.unlink()
