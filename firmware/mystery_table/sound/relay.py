"""Keeps the table's speech and music in a file, for a phone or a TV to play too."""

import json
import logging
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mystery_table.sound.clips import CLIPS
from mystery_table.sound.speech import Part

log = logging.getLogger(__name__)

FILE = "sound.json"
# No speech has this many parts. Without a limit, the file would grow while bots play.
MOST_PARTS = 60


class Relay:
    """Writes the file. It uses a thread of its own, because an SD card can be slow."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._worker = ThreadPoolExecutor(1, "relay")
        # Ids differ from one start to the next, so a page never mistakes new words for old.
        self._start, self._count = os.urandom(4).hex(), 0
        self._state: dict[str, Any] = {"speech": [], "tune": None, "music": None}
        self._failed = False
        self.send(hush=True)

    def send(
        self,
        notes: Sequence[tuple[float, float]] = (),
        parts: Iterable[Part] = (),
        music: Path | None = None,
        hush: bool = False,
    ) -> None:
        self._worker.submit(self._write, notes, parts, music, hush)

    def close(self) -> None:
        self.send(hush=True)
        self._worker.shutdown()

    def _write(
        self,
        notes: Sequence[tuple[float, float]],
        parts: Iterable[Part],
        music: Path | None,
        hush: bool,
    ) -> None:
        state = self._state
        if hush:
            state.update(hushed=self._new_id(), speech=[])
        if notes:
            state["tune"] = {"id": self._new_id(), "notes": notes}
        spoken = [part._asdict() | {"id": self._new_id(), "clip": _clip(part)} for part in parts]
        state.update(speech=[*state["speech"], *spoken][-MOST_PARTS:], music=music and music.name)
        draft = self._data / f".{FILE}"
        try:
            # This needs no fsync, because after a power cut the file is out of date anyway.
            draft.write_text(json.dumps(state))
            draft.replace(self._data / FILE)
        except OSError as error:
            if not self._failed:
                log.warning("Phones cannot be told what the table says: %s", error)
            self._failed = True

    def _new_id(self) -> str:
        self._count += 1
        return f"{self._start}-{self._count}"


def _clip(part: Part) -> str | None:
    """Names a shipped clip that a page can play as it is. It asks for any other part by its id."""
    shipped = part.clip and part.clip.parent == CLIPS and part.voice is None
    return part.clip.name if part.clip and shipped else None


def relayed(data: Path) -> dict[str, Any]:
    """Reads the file for the pages. Returns silence if it is missing or unreadable."""
    try:
        return dict(json.loads((data / FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {"speech": []}
