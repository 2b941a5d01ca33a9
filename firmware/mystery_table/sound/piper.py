"""Finds Piper and its voices, and runs it as a separate program."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from threading import Timer

# The shipped clips were recorded with this voice. Its LJ Speech recordings are public domain.
HOST_VOICE = "en_US-ljspeech-medium"
VOICE_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
FOLDER = "voices"
# This names a Python environment that has Piper, with a folder of voices inside it.
HOME = "MYSTERY_TABLE_PIPER"
PROGRAM = Path(__file__).with_name("piper_program.py")
# A sentence that takes longer than this many seconds has hung.
PATIENCE = 600.0
# The first makes the C library give large blocks back at once. The other saves NumPy's threads.
_FRUGAL = {"MALLOC_MMAP_THRESHOLD_": "65536", "OPENBLAS_NUM_THREADS": "1"}


class PiperFailed(Exception):
    pass


def python_with_piper() -> Path | None:
    if home := os.environ.get(HOME):
        return python if (python := Path(home, "bin", "python")).exists() else None
    return Path(sys.executable) if find_spec("piper") and find_spec("soundfile") else None


def voices(data: Path) -> dict[str, Path]:
    """Returns each language's model. One that the owner added comes before the card's own."""
    folders = [Path(home, FOLDER)] if (home := os.environ.get(HOME)) else []
    return {
        named[2]: model
        for folder in (*folders, data / FOLDER)
        for model in sorted(folder.glob("*.onnx"))
        if (named := VOICE_NAME.fullmatch(model.stem))
    }


class Piper:
    """One run of the program, with one voice."""

    def __init__(self, python: Path, model: Path) -> None:
        self.model = model
        self._errors = TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            # -P keeps the program's own folder, which holds this file, from hiding Piper's package.
            [python, "-P", PROGRAM, model],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | _FRUGAL,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )

    def record(self, words: str, file: Path) -> None:
        """Waits until the file is written. Raises `PiperFailed`."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        (watchdog := Timer(PATIENCE, self.interrupt)).start()
        try:
            with suppress(OSError):
                requests.write(json.dumps([words, str(file)]).encode() + b"\n")
                requests.flush()
            if answers.readline():
                return
        finally:
            watchdog.cancel()
        status = self._process.wait()
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace").strip().splitlines()
        raise PiperFailed(said[-1] if said else f"it stopped with status {status}")

    def interrupt(self) -> None:
        """Makes `record` fail at once. Another thread may call this."""
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._errors, self._process:
            pass
