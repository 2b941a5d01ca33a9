"""The things that the installer can be asked to do. Each returns its last words."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from installer import package, program, status, sticks, switch, system
from installer.machine import Failure, Machine, say
from installer.places import (
    CURRENT,
    DATA,
    HOME,
    PREVIOUS,
    RECOVERY,
    REQUESTS,
    TABLE,
    TRIAL,
    UNPACKED,
)

UPLOAD = f"{REQUESTS}/package.upgrade"
# Left in the unpacked package's folder: the copy that was in use when staff asked.
ASKED_UNDER = f"{UNPACKED}/asked-under"


def install(machine: Machine, source: Path, any_machine: bool, without_ssh: bool) -> str:
    with machine.alone():
        is_kiosk = system.is_enabled(machine, TABLE)
        if not is_kiosk and (fault := system.fault(machine, any_machine, without_ssh)):
            if not machine.dry:
                raise Failure(fault)
            say(f"A real run would stop here: {fault}")
        _settle(machine)
        try:
            system.install_packages(machine, source)
            _switch(machine, source, program.build(machine, source), source)
        except Failure as failure:
            status.ended(machine, failure)
            raise
        status.ended(machine, None)
    if switch.is_running(machine, TABLE):
        return _with_reboot(machine, "Upgraded. A game that was on the table is where it stood.")
    # Nothing is started: this may be running on the very console that the table takes.
    return (
        "Installed. The table is not running. Start it with: sudo reboot\n"
        "The screen will offer no login."
        " Use SSH, or see 'Getting back in' in docs/makers/install.md."
    )


def roll_back(machine: Machine, source: Path) -> str:
    with machine.alone():
        _settle(machine)
        if not (slot := machine.target(PREVIOUS)):
            raise Failure("there is no earlier version to go back to.")
        earlier = machine.path(f"{HOME}/{slot}/system")
        _switch(machine, source, slot, earlier)
    return _with_reboot(machine, f"Back on {program.version_in(earlier)}, with today's data.")


def uninstall(machine: Machine, source: Path) -> str:
    with machine.alone():
        _settle(machine)
        files = system.files_of(source) + system.files_of(machine.path(f"{CURRENT}/system"))
        system.leave_kiosk(machine, files)
        for place in HOME, REQUESTS, UNPACKED:
            machine.remove(place)
    return f"Removed. Reboot for the console's login. The games are still in {DATA}."


def requested(machine: Machine) -> str:
    """Staff have asked for an upgrade. The package's own installer carries it out."""
    try:
        with machine.alone():
            _settle(machine)
            machine.remove(UNPACKED)
            machine.make_folder(UNPACKED, 0o700)
            machine.write(ASKED_UNDER, machine.target(CURRENT) or "")
            status.working(machine)
            unpacked = machine.path(f"{UNPACKED}/package")
            with _asked_for(machine) as file:
                status.working(machine, package.unpack(machine, file, unpacked))
        # It has told the staff itself, unless it was killed.
        with suppress(Failure):
            machine.run(unpacked / "system/install.sh", "--root", machine.root)
    except Failure as failure:
        say(str(failure))
        status.ended(machine, failure)
    return recover(machine)


def recover(machine: Machine) -> str:
    """After a power cut or a kill: the table is left on one version, and staff are told which."""

    def may_start() -> None:
        if "NOTIFY_SOCKET" in os.environ:
            machine.live("systemd-notify", "--ready")

    with machine.alone():
        _settle(machine, may_start)
        if machine.path(UNPACKED).exists():
            has_moved = machine.text(ASKED_UNDER) != machine.target(CURRENT)
            cut_short = Failure("the upgrade was cut short. Nothing was changed.", "interrupted")
            status.ended(machine, None if has_moved else cut_short)
            machine.remove(UPLOAD)
            machine.remove(UNPACKED)
        may_start()
    return f"The table is on {program.version_in(machine.path(f'{CURRENT}/system'))}."


def _asked_for(machine: Machine) -> AbstractContextManager[Path]:
    request, word = machine.path(f"{REQUESTS}/request"), b""
    with suppress(OSError):
        handle = os.open(request, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        with os.fdopen(handle, "rb", buffering=0) as file:
            word = file.read(20) or b""
    machine.remove(f"{REQUESTS}/request")
    if word.strip() == b"usb":
        return sticks.newest_package(machine)
    return nullcontext(machine.path(UPLOAD))


def _switch(machine: Machine, source: Path, slot: str, files_from: Path) -> None:
    switch.switch(machine, slot, system.files_of(files_from), (source / RECOVERY).read_text())


def _settle(machine: Machine, may_start: Callable[[], None] = lambda: None) -> None:
    if machine.target(TRIAL):
        try:
            switch.settle(machine, may_start)
        except Failure as failure:
            say(f"An earlier run left this: {failure}")
            status.ended(machine, failure)


def _with_reboot(machine: Machine, words: str) -> str:
    if system.needs_reboot(machine):
        return f"{words}\nSettings that are read only at boot have changed. Please: sudo reboot"
    return words
