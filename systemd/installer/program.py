"""Building a copy of the program beside the one in use, and checking it."""

import os
import shutil
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

from installer.machine import Failure, Machine
from installer.places import CURRENT, DATA, HOME, PREVIOUS

SLOTS = ("a", "b", "c")
# A copy of the program, with room to spare for the game that goes on meanwhile.
ROOM = 400_000_000


def version_in(source: Path) -> str:
    """`source` is a checkout's systemd folder, or the system folder of a package or a copy."""
    if (source.parent / "version").exists():
        return (source.parent / "version").read_text().strip()
    if (source.parent / "pyproject.toml").exists():
        project = tomllib.loads((source.parent / "pyproject.toml").read_text("utf-8"))
        return str(project["project"]["version"])
    return "1.0.0"


def spare_slots(machine: Machine) -> list[str]:
    kept = (machine.target(CURRENT), machine.target(PREVIOUS))
    return [slot for slot in SLOTS if slot not in kept]


def build(machine: Machine, source: Path) -> str:
    """Returns the slot that holds the new copy. Nothing that the table uses is touched."""
    slot = spare_slots(machine)[0]
    place = f"{HOME}/{slot}"
    machine.remove(place)
    _need_room(machine)
    machine.make_folder(place)
    try:
        _fill(machine, source, place)
    except Failure as error:
        machine.remove(place)
        raise Failure(f"the new version does not work, so nothing was changed. {error}") from error
    machine.live("sync")
    return slot


def _fill(machine: Machine, source: Path, place: str) -> None:
    venv, wheels = machine.path(place), source.parent / "wheels"
    # With the system's packages, because pip, lgpio, spidev and pyscard come from apt.
    machine.run("python3", "-m", "venv", "--without-pip", "--system-site-packages", venv)
    python = (venv / "bin/python", "-I")
    # Not compiled here: the check compiles what the table uses, which is far less.
    pip: list[str | Path] = [
        *python,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
    ]
    pip += ["--no-cache-dir", "--no-compile", "--no-deps", "--ignore-installed"]
    project = source.parent
    if wheels.is_dir():
        pip += ["--no-index", "--find-links", wheels]
        [project] = wheels.glob("mystery_table-*.whl")
    locked = [*pip, "--require-hashes", "--only-binary=:all:", "-r", source / "requirements.txt"]
    if _needs_own_lgpio():
        locked += ["-r", source / "requirements-lgpio.txt"]
    machine.run(*locked)
    machine.run(*pip, project)
    machine.run(*python, source / "check.py")
    # Its own installer and units, for the next upgrade and for coming back to it.
    machine.run("cp", "-rT", source, venv / "system")
    machine.run("chmod", "-R", "u=rwX,go=rX", venv / "system")
    machine.write(f"{place}/version", f"{version_in(source)}\n")


def _needs_own_lgpio() -> bool:
    """Debian has no package of it. The wheel is for Trixie's Python on a Pi's processor."""
    suits = sys.version_info[:2] == (3, 13) and os.uname().machine == "aarch64"
    return suits and not find_spec("lgpio")


def _need_room(machine: Machine) -> None:
    files = (path for path in machine.path(DATA).rglob("*") if path.is_file())
    needed = ROOM + sum(path.stat().st_size for path in files)
    if (free := shutil.disk_usage(machine.root).free) < needed:
        message = f"the card has {free // 10**6} MB free, and this needs {needed // 10**6} MB."
        raise Failure(message, "no-space")
