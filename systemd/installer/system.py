"""The operating system round the table: whether it suits, its packages and its settings."""

import re
from dataclasses import dataclass
from pathlib import Path

from installer.machine import Failure, Machine
from installer.places import (
    BOOT,
    DATA,
    FIREWALL,
    REBOOT_REQUIRED,
    RECOVERY,
    TABLE,
    UNITS,
    WATCHER,
    WEB,
)

MASKED = ("getty@tty1.service", "autovt@tty1.service", "ctrl-alt-del.target")
WANTED = f"{UNITS}/multi-user.target.wants"
# Only Raspberry Pi's own archive has it. Elsewhere it comes from requirements-lgpio.txt.
LGPIO = "python3-lgpio"


@dataclass(frozen=True)
class File:
    text: str
    mode: int
    place: str
    needs_reboot: bool


def rows(listing: Path) -> list[list[str]]:
    lines = listing.read_text().splitlines()
    return [line.split() for line in lines if line.strip() and not line.startswith("#")]


def files_of(source: Path) -> list[File]:
    """Version 1.0.0 kept no copy of its files. It runs under those of later versions."""
    if not (source / "files.txt").exists():
        return []
    return [
        File((source / name).read_text(), int(mode, 8), place, bool(reboot))
        for name, mode, place, *reboot in rows(source / "files.txt")
    ]


def is_enabled(machine: Machine, unit: str) -> bool:
    return machine.target(f"{WANTED}/{unit}") is not None


def enable(machine: Machine, unit: str) -> None:
    if not is_enabled(machine, unit):
        machine.link(f"{WANTED}/{unit}", f"{UNITS}/{unit}")


def fault(machine: Machine, any_machine: bool, without_ssh: bool) -> str | None:
    """Why a first install must not go ahead."""
    if not any_machine:
        if "Raspberry Pi" not in machine.text("/proc/device-tree/model"):
            return "this is not a Raspberry Pi. To try the table here, use: make run"
        if machine.ask("dpkg", "--print-architecture") not in ("arm64", ""):
            return "this system is 32-bit. Write Raspberry Pi OS Lite (64-bit) to the card."
        if not (machine.text(f"{BOOT}/config.txt") and machine.text(f"{BOOT}/cmdline.txt")):
            return f"config.txt or cmdline.txt is not in {BOOT}. Is the boot partition mounted?"
    if not re.search(r'(?m)^VERSION_CODENAME="?(bookworm|trixie)', machine.text("/etc/os-release")):
        return "this needs Raspberry Pi OS or Debian, Bookworm or Trixie."
    default = machine.target(f"{UNITS}/default.target") or "graphical.target"
    if machine.target(f"{UNITS}/display-manager.service") and "graphical" in default:
        return (
            "a desktop would hold the screen. First: sudo systemctl set-default multi-user.target"
        )
    if not (without_ssh or _has_ssh(machine)):
        return (
            "the table takes away the screen's login, and SSH is off, so you would be locked out.\n"
            "First: sudo systemctl enable --now ssh\n"
            "Or add --without-ssh, and see 'Getting back in' in docs/makers/install.md."
        )
    return None


def _has_ssh(machine: Machine) -> bool:
    links = (f"{WANTED}/ssh.service", f"{UNITS}/sockets.target.wants/ssh.socket")
    return any(machine.target(link) for link in links)


def install_packages(machine: Machine, source: Path) -> None:
    """Needs no network if nothing is missing, so that a stick can upgrade a table that has none."""
    if not _missing_packages(machine, source):
        return
    quiet = ("env", "DEBIAN_FRONTEND=noninteractive")
    try:
        # apt refuses to work after an install that was cut short, until this has been run.
        machine.live(*quiet, "dpkg", "--configure", "--pending")
        machine.live("apt-get", "update")
        missing = _missing_packages(machine, source)
        machine.live(*quiet, "apt-get", "install", "--yes", "--no-install-recommends", *missing)
    except Failure as error:
        message = f"Debian's packages could not be installed. Is the network up? {error}"
        raise Failure(message, "needs-network") from error


def _missing_packages(machine: Machine, source: Path) -> list[str]:
    wanted = [name for [name] in rows(source / "packages.txt")]
    listed = machine.ask("dpkg-query", "-Wf", "${Package} ${db:Status-Status}\n", *wanted, LGPIO)
    have = {line.split()[0] for line in listed.splitlines() if line.endswith(" installed")}
    if "Raspberry Pi" in machine.text("/etc/rpi-issue"):
        wanted.append(LGPIO)
    return [name for name in wanted if name not in have]


def install_files(machine: Machine, files: list[File]) -> None:
    for file in files:
        if machine.text(file.place) != file.text:
            if file.needs_reboot:
                ask_for_reboot(machine)
            machine.write(file.place, file.text, file.mode)
    machine.run("systemd-sysusers", f"--root={machine.root}", "mystery-table.conf")
    machine.make_folder(DATA, 0o750)
    machine.live("chown", "-R", "mystery-table:", DATA)
    machine.live("systemctl", "daemon-reload")
    if any(file.place.endswith(FIREWALL) for file in files):
        # A hotspot may be running, and must not wait for the reboot to be closed.
        machine.live("systemctl", "start", "--no-block", FIREWALL)


def ask_for_reboot(machine: Machine) -> None:
    if not machine.text(REBOOT_REQUIRED):
        machine.write(REBOOT_REQUIRED, "*** System restart required ***\n")


def needs_reboot(machine: Machine) -> bool:
    controllers = machine.text("/sys/fs/cgroup/cgroup.controllers") or "memory"
    return bool(machine.text(REBOOT_REQUIRED)) or "memory" not in controllers.split()


def become_kiosk(machine: Machine) -> None:
    """Late, so that an install that is cut short leaves the login where it was."""
    enable(machine, WATCHER)
    # Only the first time: the owner may have turned the pages off since.
    if not is_enabled(machine, TABLE):
        enable(machine, WEB)
    for unit in MASKED:
        if machine.target(f"{UNITS}/{unit}") != "/dev/null":
            machine.link(f"{UNITS}/{unit}", "/dev/null")
    enable(machine, TABLE)


def leave_kiosk(machine: Machine, files: list[File]) -> None:
    for unit in (WATCHER, RECOVERY, TABLE, WEB):
        if machine.text(f"{UNITS}/{unit}"):
            machine.live("systemctl", "stop", unit)
        machine.remove(f"{WANTED}/{unit}")
    for unit in MASKED:
        if machine.target(f"{UNITS}/{unit}") == "/dev/null":
            machine.remove(f"{UNITS}/{unit}")
    for place in (*(file.place for file in files), f"{UNITS}/{RECOVERY}"):
        machine.remove(place)
    machine.live("systemctl", "enable", "getty@tty1.service")
    machine.live("systemctl", "daemon-reload")
