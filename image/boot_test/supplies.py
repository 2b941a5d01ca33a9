"""What the test brings to the machine, which can fetch nothing for itself."""

import hashlib
import shutil
import subprocess
import tomllib
from pathlib import Path

from image import package
from image.boot_test.table import Table
from image.card import Card
from image.host import CHECKOUT, emptied, run

FIRST_RELEASE, FIRST_CARD = "52c62c4", "77e5b00"
# Three things in its installer hold only on Raspberry Pi OS.
AS_ON_A_PI = {"fault=$(system_fault)": "fault=", " python3-lgpio": "", "    configure_boot\n": ""}
# Each has its code in a partition table, and the command that makes it.
FORMATS = {
    "FAT32": ("c", "mkfs.vfat", "-F", "32"),
    "exFAT": ("7", "mkfs.exfat"),
    "NTFS": ("7", "mkntfs", "--quick", "--force"),
}


def plug_in_pcsc_reader(table: Table) -> None:
    """vpcd is a driver for pcscd, whose card is whatever connects to it."""
    _debian_archive(table.card)
    table.run(
        "echo 'deb [trusted=yes] file:/mnt/debs ./' > /etc/apt/sources.list && apt-get update"
        " && apt-get install --yes --no-install-recommends vsmartcard-vpcd && systemctl stop pcscd"
    )


def _debian_archive(card: Card) -> None:
    folder, index = emptied(card.share / "debs"), []
    for deb in (card.base / "debs").glob("*.deb"):
        content = Path(shutil.copy(deb, folder)).read_bytes()
        place = f"Filename: ./{deb.name}\nSize: {len(content)}\n"
        digest = hashlib.sha256(content).hexdigest()
        index.append(f"{run('dpkg-deb', '-f', deb)}{place}SHA256: {digest}\n")
    (folder / "Packages").write_text("\n".join(index))


def _release(commit: str, folder: Path) -> Path:
    git = ("git", "-c", f"safe.directory={CHECKOUT}", "-C", CHECKOUT)
    run(*git, "archive", "--output", archive := emptied(folder) / "release.tar", commit)
    run("tar", "-xf", archive, "-C", folder)
    return folder


def first_cards_package(card: Card) -> None:
    checkout = _release(FIRST_CARD, card.base / "first-card")
    package.gather(card.share / "first-card", card.system.processor, checkout)


def checkouts(card: Card) -> None:
    """The first release and today's files, with every wheel that pip would fetch for them."""
    first, today = _release(FIRST_RELEASE, card.share / "first"), emptied(card.share / "today")
    script = (first / "systemd/install.sh").read_text()
    for words, without in AS_ON_A_PI.items():
        script = script.replace(words, without)
    (first / "systemd/install.sh").write_text(script)
    for name in "engine", "hardware", "firmware", "systemd":
        shutil.copytree(CHECKOUT / name, today / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(CHECKOUT / name, today)
    project = tomllib.loads((first / "pyproject.toml").read_text())
    wanted = project["project"]["dependencies"] + project["build-system"]["requires"]
    package.download(emptied(card.share / "wheels"), card.system.processor, *wanted)


def upgrade(card: Card, key: Path, version: str, changes: dict[str, str]) -> Path:
    """Today's package under another version, with some of its system files replaced."""
    folder = emptied(card.base / "altered")
    shutil.copytree(card.share / "package", folder, dirs_exist_ok=True)
    (folder / "version").write_text(f"{version}\n")
    for name, text in changes.items():
        (folder / "system" / name).write_text(text)
    return package.pack(folder, card.system.processor, key, card.share / f"{version}.upgrade")


def blank_stick(image: Path, kind: str = "FAT32") -> Path:
    """With a partition table, as sticks are sold."""
    code, *formatting = FORMATS[kind]
    partition = image.with_suffix(".partition")
    for file, mib in (image, 512), (partition, 511):
        with file.open("wb") as blank:
            blank.truncate(mib * 2**20)
    run("sfdisk", "--quiet", image, feed=f"label: dos\n2048,,{code}\n")
    subprocess.run([*formatting, partition], capture_output=True, check=True)
    place = f"of={image}", "bs=1M", "seek=1", "conv=sparse,notrunc"
    run("dd", f"if={partition}", *place, "status=none")
    partition.unlink()
    return image


def stick(card: Card, file: Path) -> Path:
    image = blank_stick(card.base / "stick.img")
    run("mcopy", "-i", f"{image}@@1M", file, "::")
    return image
