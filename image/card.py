"""The SD card: Debian, on which the real installer has been run in a virtual machine."""

import hashlib
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from image import package, voice
from image.host import CHECKOUT, PI, System, cache, emptied, need, need_to_run, run
from image.vm import VirtualMachine

HERE = Path(__file__).parent
MIB = 2**20
# In MiB. The root partition's room is for the install; it grows at the first boot.
BOOT_START, BOOT_SIZE, ROOM = 4, 256, 800
PROGRAMS = ("arch-test", "mcopy", "mke2fs", "mkfs.vfat", "mmdebstrap", "openssl", "sfdisk")


@dataclass(frozen=True)
class Card:
    system: System
    image: Path
    # Holds `root`, which is Debian as it was before the install, and `debs`.
    base: Path
    # What the machine sees as /mnt. It holds the unpacked `package`.
    share: Path

    def machine(self, disk: Path) -> VirtualMachine:
        return VirtualMachine(self.system, disk, self.base / "root/boot", self.share)


def card_for(system: System) -> Card:
    base = cache() / str(system)
    return Card(system, base / "card.img", base, base / "share")


def build(card: Card, key: Path) -> None:
    need(*PROGRAMS, f"qemu-system-{card.system.processor}")
    need_to_run(card.system)
    _build_base(card)
    print(f"Gathering the program for {card.system}.", flush=True)
    package.gather(emptied(card.share) / "package", card.system.processor)
    _write_partitions(card, package.public_key(key))
    print("Running the installer in a virtual machine.", flush=True)
    with card.machine(card.image) as machine:
        machine.start()
        said = machine.run("/mnt/package/system/install.sh --any-machine --without-ssh")
        print(said.splitlines()[-2])
        if card.system == PI:
            machine.run(voice.CHECK)
        machine.run((HERE / "seal.sh").read_text())
        machine.shut_down()


def _build_base(card: Card) -> None:
    recipe = (HERE / "base.sh", HERE / "packages.txt", CHECKOUT / "systemd/packages.txt")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in recipe)).hexdigest()
    if not (stamp := card.base / "recipe").exists() or stamp.read_text() != digest:
        print(f"Building Debian {card.system} in {card.base}. It is kept.", flush=True)
        names = (card.system.suite, card.system.architecture)
        subprocess.run(["unshare", "--mount", HERE / "base.sh", *names, card.base], check=True)
        stamp.write_text(digest)


def _write_partitions(card: Card, public_key: str) -> None:
    scratch = emptied(card.base / "partitions")
    root, boot = scratch / "root", scratch / "boot"
    # Hard links, so files are replaced below and never written to.
    run("cp", "-al", card.base / "root", root)
    run("cp", "-rT", "--remove-destination", HERE / "files", root)
    if card.system == PI:
        voice.add_to(root, card.system)
    run("cp", "-rT", root / "boot/firmware", boot)
    emptied(root / "boot/firmware")
    (boot / "mystery-table-key.pem").write_text(public_key)

    root_start = BOOT_START + BOOT_SIZE
    root_size = int(run("du", "-sm", root).split()[0]) + ROOM
    with card.image.open("wb") as image:
        image.truncate((root_start + root_size) * MIB)
    table = f"label: dos\n{BOOT_START}MiB,{BOOT_SIZE}MiB,c,*\n{root_start}MiB,,83\n"
    run("sfdisk", "--quiet", card.image, feed=table)
    fat = scratch / "boot.img"
    run("mkfs.vfat", "-C", "-F", "32", "-n", "BOOTFS", fat, str(BOOT_SIZE * 1024))
    run("mcopy", "-s", "-i", fat, *boot.iterdir(), "::")
    place = (f"of={card.image}", "bs=1M", f"seek={BOOT_START}", "conv=notrunc,sparse")
    run("dd", f"if={fat}", *place, "status=none")
    where = ("-E", f"offset={root_start * MIB},nodiscard", card.image, f"{root_size}M")
    run("mke2fs", "-q", "-F", "-t", "ext4", "-L", "mystery-root", "-d", root, *where)
    shutil.rmtree(scratch)
