"""Piper and the host's voice. They lie beside the table's copies, so upgrades stay small."""

import hashlib
import shutil
from pathlib import Path
from urllib.request import urlopen

from image import package
from image.host import System, cache, emptied, run

PLACE, PYTHON = "/opt/mystery-table/piper", "3.13"
LOCK = Path(__file__).with_name("requirements-piper.txt")
VOICES = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
MODEL = "en_US-ljspeech-medium.onnx"
DIGESTS = {
    MODEL: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    f"{MODEL}.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
}
# Run in the card's machine. It proves that they load, and compiles them while that is allowed.
CHECK = f"{PLACE}/bin/python -c 'import numpy, onnxruntime, piper, soundfile'"


def add_to(root: Path, system: System) -> None:
    kept = cache() / f"piper-{system}"
    if not (kept / LOCK.name).exists() or (kept / LOCK.name).read_text() != LOCK.read_text():
        _gather(emptied(kept), system)
    run("cp", "-alT", kept, emptied(root / PLACE.lstrip("/")))


def _gather(folder: Path, system: System) -> None:
    """Lays a virtual environment out by hand, as this computer may not run the card's Python."""
    libraries = ("--target", folder / f"lib/python{PYTHON}/site-packages", "--no-compile")
    wheels = package.wheels_for(system.processor, PYTHON)
    # pip would hold each wheel's oldest Python against this computer's, and not the card's.
    locked = ("--ignore-requires-python", "--no-deps", "--require-hashes", "-r", LOCK)
    run(*package.PIP, "install", *wheels, *libraries, *locked)
    (folder / "pyvenv.cfg").write_text("home = /usr/bin\ninclude-system-site-packages = false\n")
    (emptied(folder / "bin") / "python").symlink_to("/usr/bin/python3")
    voices = emptied(folder / "voices")
    for name, digest in DIGESTS.items():
        with urlopen(f"{VOICES}/{name}", timeout=120) as answer:
            content = answer.read()
        if hashlib.sha256(content).hexdigest() != digest:
            raise SystemExit(f"{VOICES}/{name} is not the file that the clips were recorded with.")
        (voices / name).write_bytes(content)
    shutil.copy(LOCK, folder)
