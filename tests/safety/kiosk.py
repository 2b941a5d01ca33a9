"""A scratch root with stand-ins for systemd, pip and the table, under the real installer.

The stand-in table migrates its data to its own version as it starts, and refuses newer data.
"""

import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from installer import actions
from installer.machine import Failure, Machine
from installer.places import CURRENT, DATA, RECOVERY, TABLE, TRIAL, UNITS, UNPACKED, WEB
from tests.hardware.panels import put


class Killed(BaseException):
    pass


@contextmanager
def killed_at(write):
    """Gives a list that is empty if the work ended before that write. No later write happens."""
    count, kills = 0, []

    def counted(call):
        def stand_in(*args, **keywords):
            nonlocal count
            if (count := count + 1) > write:
                kills.append(args)
                raise Killed
            return call(*args, **keywords)

        return stand_in

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for name in "replace", "unlink", "rmdir", "symlink", "fsync":
            patch.setattr(os, name, counted(getattr(os, name)))
        yield kills


def release(folder, version, fault="", sysrq="0"):
    """An unpacked package. `fault` is "check", "start", "crash" or "pages"."""
    files = {
        "version": version,
        "wheels/mystery_table-0.whl": "",
        "system/install.sh": "",
        "system/packages.txt": "",
        "system/fault": fault,
        f"system/{RECOVERY}": "recover",
        "system/unit": f"unit of {version}",
        "system/sysrq": sysrq,
        "system/files.txt": f"unit 644 {UNITS}/{TABLE}\nunit 644 {UNITS}/{WEB}\n"
        "sysrq 644 /etc/sysctl.d/table.conf reboot",
    }
    put(folder, files)
    return folder / "system"


class Kiosk(Machine):
    def __init__(self, root):
        super().__init__(root)
        self.states, self.starts, self.has_screen = {}, 0, True

    @classmethod
    def playing(cls, root, source):
        put(root, {"etc/os-release": "VERSION_CODENAME=trixie"})
        kiosk = cls(root)
        kiosk.install(source)
        put(kiosk.path(DATA), {"games": "Ana won"})
        kiosk.boot()
        return kiosk

    def copy(self, root):
        twin = Kiosk(Path(shutil.copytree(self.root, root, symlinks=True)))
        twin.states = dict(self.states)
        return twin

    def install(self, source):
        return actions.install(self, source, any_machine=True, without_ssh=True)

    def boot(self):
        self.states = {}
        shutil.rmtree(self.path("/run"), ignore_errors=True)
        if self.target(TRIAL) or self.path(UNPACKED).exists():
            actions.recover(self)
        for unit in WEB, TABLE:
            if self.target(f"{UNITS}/multi-user.target.wants/{unit}"):
                self.live("systemctl", "start", "--no-block", unit)

    def versions(self):
        """Of the program, its two units and its data."""
        places = f"{CURRENT}/version", f"{UNITS}/{TABLE}", f"{UNITS}/{WEB}", f"{DATA}/format"
        return {self.text(place).split()[-1] for place in places}

    def run(self, *command):
        match [str(word) for word in command]:
            case ["cp", _, source, copy]:
                shutil.copytree(source, copy, copy_function=self._copy)
            case [*_, check] if check.endswith("check.py"):
                if Path(check).with_name("fault").read_text() == "check":
                    raise Failure("No module named flask")
            case [script, "--root", _]:
                self.install(Path(script).parent)

    def live(self, *command):
        match command:
            case ["systemctl", "stop", *units]:
                self.states |= dict.fromkeys(units, "inactive")
            case ["systemctl", "start", "--no-block", *units]:
                for unit in units:
                    self._start(unit)
            case ["systemctl", "start", unit]:
                if not self._start(unit):
                    raise Failure("The job failed.")

    def ask(self, *command):
        if command[:2] != ("systemctl", "show"):
            return ""
        return self.states.get(command[-1], "") if "ActiveState" in command else str(self.starts)

    def serves_pages(self):
        return self.states.get(WEB) == "active" and self._fault() != "pages"

    def wait(self, seconds):
        self.starts += self._fault() in ("crash", "pages")

    def _fault(self):
        return self.text(f"{CURRENT}/system/fault")

    def _start(self, unit):
        version = self.text(f"{CURRENT}/version").strip()
        works = self.text(f"{DATA}/format") <= version
        if works:
            put(self.path(DATA), {"format": version})
        works &= unit != TABLE or (self.has_screen and self._fault() != "start")
        self.states[unit] = "active" if works else "activating"
        return works

    @staticmethod
    def _copy(source, copy):
        shutil.copyfile(source, f"{copy}.half")
        Path(f"{copy}.half").replace(copy)
