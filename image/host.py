"""The computer that builds: its programs, and where it keeps what is slow to make."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
# Each program, and the Debian package that has it.
PACKAGES = {
    "arch-test": "arch-test",
    "fdtoverlay": "device-tree-compiler",
    "git": "git",
    "mcopy": "mtools",
    "mke2fs": "e2fsprogs",
    "mkfs.exfat": "exfatprogs",
    "mkfs.vfat": "dosfstools",
    "mkntfs": "ntfs-3g",
    "mmdebstrap": "mmdebstrap",
    "openscad": "openscad",
    "openssl": "openssl",
    "qemu-img": "qemu-utils",
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-system-x86_64": "qemu-system-x86",
    "sfdisk": "fdisk",
    "tesseract": "tesseract-ocr",
    "xz": "xz-utils",
    "zbarimg": "zbar-tools",
}


@dataclass(frozen=True)
class System:
    suite: str
    architecture: str

    def __str__(self) -> str:
        return f"{self.suite}-{self.architecture}"

    @property
    def processor(self) -> str:
        return {"arm64": "aarch64", "amd64": "x86_64"}[self.architecture]


PI = System("trixie", "arm64")


def cache() -> Path:
    folder = Path(os.environ.get("CACHE") or CHECKOUT / "build").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def run(*command: str | Path, feed: str | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=feed, stdout=subprocess.PIPE, text=True, check=True).stdout


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def need(*programs: str) -> None:
    if missing := sorted({PACKAGES[name] for name in programs if not shutil.which(name)}):
        sys.exit(f"First: sudo apt-get install --no-install-recommends {' '.join(missing)}")


def need_to_run(system: System) -> None:
    if os.geteuid() != 0:
        sys.exit("Building a root file system needs root.")
    if subprocess.run(["arch-test", system.architecture], capture_output=True).returncode:
        sys.exit(
            f"This computer cannot yet run {system.architecture} programs.\n"
            "First: sudo apt-get install qemu-user-static binfmt-support\n"
            "Where systemd is not running, also: sudo update-binfmts --enable"
        )
