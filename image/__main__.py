"""`make image` and `make dist`."""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from image import card, package
from image.host import CHECKOUT, PI, need, run
from image.imager import write_entry

DIST = CHECKOUT / "dist"
STAND = CHECKOUT / "hardware/stand/stand.scad"
PROGRAM = Path(sys.executable).with_name("mystery-table")
LAYOUTS = {
    "faces": (),
    "backs": ("--backs",),
    "fold": ("--fold",),
    "starter": ("--starter", "--codes"),
}


def make_image(key: Path) -> None:
    need("xz")
    card.build(built := card.card_for(PI), key)
    print("Compressing it.", flush=True)
    with (draft := DIST / ".card.xz").open("wb") as file:
        subprocess.run(["xz", "-1", "-T0", "--stdout", built.image], stdout=file, check=True)
    image = draft.replace(DIST / f"mystery-table-{package.version()}.img.xz")
    # Unless it is told where the files will be published, the entry points at them here.
    write_entry(image, os.environ.get("DOWNLOADS") or DIST.as_uri())


def make_package(key: Path) -> None:
    need("openssl")
    with tempfile.TemporaryDirectory() as scratch:
        contents = package.gather(Path(scratch, "package"), PI.processor)
        package.pack(
            contents, PI.processor, key, DIST / f"mystery-table-{package.version()}.upgrade"
        )
    (DIST / "mystery-table-key.pem").write_text(package.public_key(key))


def make_sheets(key: Path) -> None:
    # An empty data folder, so that they show the shipped deck and not the builder's own.
    with tempfile.TemporaryDirectory() as data:
        for game in "dominoes", "dooing":
            for paper in "a4", "letter":
                for layout, flags in LAYOUTS.items():
                    sheet = DIST / f"{game}-{paper}-{layout}.pdf"
                    options = ("--paper", paper, *flags, "--data", data)
                    run(PROGRAM, "print", game, *options, "-o", sheet)


def make_stand(key: Path) -> None:
    need("openscad")
    for part in "shell", "base", "plinth":
        run("openscad", "--quiet", "-D", f'part="{part}"', "-o", DIST / f"stand-{part}.stl", STAND)


def main() -> None:
    makers = {
        "image": make_image,
        "package": make_package,
        "sheets": make_sheets,
        "stand": make_stand,
    }
    parser = argparse.ArgumentParser(prog="python -m image")
    parser.add_argument("parts", nargs="+", choices=makers)
    parser.add_argument("--key", type=Path, required=True, help="the private key; made if missing")
    args = parser.parse_args()
    DIST.mkdir(exist_ok=True)
    for part in args.parts:
        makers[part](args.key)
    sums = []
    for path in sorted(DIST.glob("[a-z]*")):
        with path.open("rb") as file:
            sums.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n")
        print(f"{path.stat().st_size / 1e6:8.1f} MB  dist/{path.name}")
    # It may be root's, from `make image`.
    (DIST / "SHA256SUMS").unlink(missing_ok=True)
    (DIST / "SHA256SUMS").write_text("".join(sums))


if __name__ == "__main__":
    main()
