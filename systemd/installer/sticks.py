"""Finding an upgrade package on a USB stick. One that the table has not mounted is only read."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from installer.machine import Failure, Machine
from installer.package import claimed_version

# The table has its sticks under this folder.
TABLES = "/media/mystery-table/"
MOUNTS = "/run/mystery-table-sticks"
# What lsblk calls each file system, and what the kernel does.
KINDS = {"vfat": "vfat", "exfat": "exfat", "ntfs": "ntfs3", "ext4": "ext4"}


@contextmanager
def newest_package(machine: Machine) -> Iterator[Path]:
    with ExitStack() as stack:
        folders = []
        for device, kind, mounted_at in _sticks(machine):
            if mounted_at:
                folders.append(machine.path(mounted_at))
                continue
            place = f"{MOUNTS}/{Path(device).name}"
            machine.make_folder(place)
            with suppress(Failure):
                machine.live("mount", "-t", kind, "-o", "ro,nosuid,nodev,noexec", device, place)
                stack.callback(machine.live, "umount", "--lazy", place)
                folders.append(machine.path(place))
        if not folders:
            raise Failure("no USB stick that can be read is plugged in.", "no-stick")
        # A browser may add .zip to the name, and a Mac leaves a ._ file beside each real one.
        packages = [
            path
            for folder in folders
            for path in sorted(folder.iterdir())
            if path.name.lower().endswith((".upgrade", ".upgrade.zip")) and path.name[0] != "."
        ]
        if not packages:
            raise Failure("the stick has no .upgrade file in its top folder.", "no-package")
        yield max(packages, key=claimed_version)


def _sticks(machine: Machine) -> Iterator[tuple[str, str, str]]:
    listed = machine.ask("lsblk", "--json", "--tree", "--output", "PATH,TRAN,FSTYPE,MOUNTPOINT")
    for disk in json.loads(listed or "{}").get("blockdevices", []):
        for part in (disk, *disk.get("children", [])):
            # One that is mounted anywhere else is the system's own: a Pi can boot from USB.
            place = part["mountpoint"] or ""
            is_stick = disk["tran"] == "usb" and (not place or place.startswith(TABLES))
            if is_stick and part["fstype"] in KINDS:
                yield part["path"], KINDS[part["fstype"]], place
