"""The upgrade package: the program, its locked dependencies and its installer, signed."""

import hashlib
import json
import shutil
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Sequence
from pathlib import Path

from image.host import CHECKOUT, emptied, run

FORMAT = 1
# Bookworm's and Trixie's.
PYTHONS = ("3.11", "3.13")
# Bookworm's C library is 2.36.
PLATFORMS = ("manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 37)))
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def version(checkout: Path = CHECKOUT) -> str:
    return str(tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["version"])


def public_key(key: Path) -> str:
    """Makes the private key if there is none yet."""
    if not key.exists():
        key.parent.mkdir(parents=True, exist_ok=True)
        run("openssl", "genpkey", "-algorithm", "ed25519", "-out", key)
        print(f"Made a new signing key, {key}. Keep it: your tables will trust no other.")
    return run("openssl", "pkey", "-pubout", "-in", key)


def wheels_for(processor: str, python: str) -> list[str]:
    """Returns pip's options for another computer than this one."""
    platforms = [f"--platform={platform}_{processor}" for platform in PLATFORMS]
    return [*platforms, f"--python-version={python}", "--only-binary=:all:"]


def download(
    into: Path, processor: str, *wanted: str | Path, pythons: Sequence[str] = PYTHONS
) -> None:
    for python in pythons:
        run(*PIP, "download", *wheels_for(processor, python), "--dest", into, *wanted)


def gather(folder: Path, processor: str, checkout: Path = CHECKOUT) -> Path:
    """All that a package holds, as the installer finds it when it has been unpacked."""
    emptied(folder)
    system, wheels = folder / "system", folder / "wheels"
    shutil.copytree(checkout / "systemd", system, ignore=shutil.ignore_patterns("__pycache__"))
    locked = ("--no-deps", "--require-hashes", "-r")
    download(wheels, processor, *locked, system / "requirements.txt")
    if processor == "aarch64" and (lgpio := system / "requirements-lgpio.txt").exists():
        download(wheels, processor, *locked, lgpio, pythons=["3.13"])
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", wheels, checkout)
    (folder / "version").write_text(f"{version(checkout)}\n")
    return folder


def pack(folder: Path, processor: str, key: Path, package: Path) -> Path:
    files = {str(p.relative_to(folder)): p for p in sorted(folder.rglob("*")) if p.is_file()}
    manifest = {
        "format": FORMAT,
        "version": (folder / "version").read_text().strip(),
        "processor": processor,
        "pythons": PYTHONS,
        "files": {
            name: [path.stat().st_size, hashlib.sha256(path.read_bytes()).hexdigest()]
            for name, path in files.items()
        },
    }
    public_key(key)
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(package, "w") as archive:
        listing, signature = Path(scratch, "manifest.json"), Path(scratch, "manifest.sig")
        listing.write_text(json.dumps(manifest, indent=1))
        run(
            "openssl",
            "pkeyutl",
            "-sign",
            "-rawin",
            "-inkey",
            key,
            "-in",
            listing,
            "-out",
            signature,
        )
        for name, path in {listing.name: listing, signature.name: signature, **files}.items():
            archive.write(path, name)
    return package
