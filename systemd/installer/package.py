"""Opening an upgrade package, which is untrusted until its signature has been checked."""

import errno
import hashlib
import json
import os
import re
import stat
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from typing import Any

from installer.machine import Failure, Machine
from installer.places import BOOT, CURRENT
from installer.program import version_in

FORMAT = 1
MANIFEST, SIGNATURE = "manifest.json", "manifest.sig"
KEYS = "mystery-table-key*.pem"
LARGEST, LARGEST_MANIFEST = 400_000_000, 1_000_000
# All the ways in which zipfile and json say that a file is not what it should be.
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


def version_order(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d{1,9}", version))


def claimed_version(package: Path) -> tuple[int, ...]:
    """Only to choose among several packages. An unreadable one comes last."""
    try:
        with zipfile.ZipFile(package) as archive:
            return version_order(json.loads(_small(archive, MANIFEST))["version"])
    except (*UNREADABLE, OSError, TypeError):
        return ()


def unpack(machine: Machine, package: Path, into: Path) -> str:
    """Returns the package's version. `into` is a new folder that only root can write."""
    try:
        # The table's user may have put a link or a pipe there.
        with os.fdopen(os.open(package, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            facts = os.fstat(file.fileno())
            if not stat.S_ISREG(facts.st_mode) or facts.st_size > LARGEST:
                raise ValueError(f"not a file of up to {LARGEST // 10**6} MB")
            with zipfile.ZipFile(file) as archive:
                into.mkdir()
                manifest = _signed_manifest(machine, archive, into)
                _must_suit(machine, manifest)
                for name, (size, digest) in manifest["files"].items():
                    _extract(archive, name, size, digest, into)
    except FileNotFoundError as error:
        raise Failure("no package was uploaded.", "no-package") from error
    except (*UNREADABLE, OSError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise Failure("the card is full.", "no-space") from error
        message = f"{package.name} is not a whole upgrade package ({error})."
        raise Failure(message, "damaged") from error
    (into / "system/install.sh").chmod(0o755)
    return str(manifest["version"])


def _small(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(LARGEST_MANIFEST)


def _signed_manifest(machine: Machine, archive: zipfile.ZipFile, into: Path) -> Any:
    for name in MANIFEST, SIGNATURE:
        (into / name).write_bytes(_small(archive, name))
    verify = ["openssl", "pkeyutl", "-verify", "-pubin", "-rawin"]
    verify += ["-in", str(into / MANIFEST), "-sigfile", str(into / SIGNATURE)]
    for key in machine.path(BOOT).glob(KEYS):
        if subprocess.run([*verify, "-inkey", key], capture_output=True).returncode == 0:
            return json.loads((into / MANIFEST).read_bytes())
    raise Failure(
        "the package is not signed with a key that this table trusts. If you trust its maker, copy"
        f" their mystery-table-key.pem to the card's boot partition, {BOOT}.",
        "unsigned",
    )


def _must_suit(machine: Machine, manifest: Any) -> None:
    if manifest["format"] != FORMAT:
        raise Failure("this package is too new. Install a version in between.", "wrong-system")
    python, processor = "{}.{}".format(*sys.version_info), os.uname().machine
    if processor != manifest["processor"] or python not in manifest["pythons"]:
        made_for = f"{manifest['processor']} with Python {' or '.join(manifest['pythons'])}"
        message = f"the package is for {made_for}. This is {processor} with Python {python}."
        raise Failure(message, "wrong-system")
    installed = version_in(machine.path(f"{CURRENT}/system"))
    if version_order(manifest["version"]) < version_order(installed):
        message = f"the package holds {manifest['version']}, and the table has {installed}."
        raise Failure(message, "older")


def _extract(archive: zipfile.ZipFile, name: str, size: int, digest: str, into: Path) -> None:
    if archive.getinfo(name).file_size != size:
        raise ValueError(f"{name} has been changed")
    with Path(archive.extract(name, into)).open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != digest:
            raise ValueError(f"{name} has been changed")
