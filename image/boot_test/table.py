"""The booted table, through only what a person has: keys, tags, its screen and its commands."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from image.boot_test import screen
from image.card import Card
from image.vm import VirtualMachine

T = TypeVar("T")
DATA, HOME = "/var/lib/mystery-table", "/opt/mystery-table"
KEYBOARD, PIN = "Plain keyboard", "1010"


class Wrong(Exception):
    pass


def expect(what: str, found: object, wanted: object = True) -> None:
    if found != wanted:
        raise Wrong(f"{what}: found {found!r}, wanted {wanted!r}")


def until(what: str, found: Callable[[], T], patience: float = 300, every: float = 1) -> T:
    deadline = time.monotonic() + patience
    while not (result := found()):
        if time.monotonic() > deadline:
            raise Wrong(f"Waited {patience} s for {what}.")
        time.sleep(every)
    return result


class Table:
    def __init__(self, card: Card, machine: VirtualMachine, key: Path, evidence: Path) -> None:
        self.card, self.machine, self.key, self.evidence = card, machine, key, evidence
        self.run = machine.run
        # Each tile's sticker, by its two pictures.
        self.uids: dict[frozenset[str], str] = {}
        # The keyboard-style reader, if one is plugged in, and whether it types last byte first.
        self._typist, self._backwards = "", False

    def switch_on(self) -> str:
        """Returns how long the first screen took."""
        self.machine.start()
        self.wait_until_up()
        cost = self.machine.cpu_seconds()
        self._typist = ""
        self.machine.agent("plug_in", KEYBOARD)
        seconds = int(self.unit("ActiveEnterTimestampMonotonic")) / 1e6
        return f"first screen after {seconds:.0f} s ({cost:.0f} s of the host's processor)"

    def wait_until_up(self) -> None:
        until("the first frame", lambda: self.unit("ActiveState") == "active", 600, every=3)

    def unit(self, name: str, unit: str = "mystery-table") -> str:
        return self.run(f"systemctl show --value --property {name} {unit}")

    def status(self) -> Any:
        return json.loads(self.run(f"cat {DATA}/status.json"))

    def record(self) -> list[str]:
        return [line for line in self.run("mystery-table export").splitlines() if line]

    def as_the_service(self, command: str) -> str:
        """With the table's user, and its view of the files."""
        user = "--reuid mystery-table --regid mystery-table --init-groups --no-new-privs"
        return f"nsenter --mount --target {self.unit('MainPID')} setpriv {user} {command}"

    def press(self, *keys: str) -> None:
        for key in keys:
            self.machine.agent("type", KEYBOARD, [key])
            # The table takes two presses in quick succession for one that bounced.
            time.sleep(1.5)

    def plug_in_typing_reader(self, name: str, backwards: bool = False) -> None:
        self.machine.agent("plug_in", name)
        self._typist, self._backwards = name, backwards
        # The table looks every two seconds, and discards what is typed as it opens a reader.
        time.sleep(8)

    def unplug_typing_reader(self) -> None:
        self.machine.agent("unplug", self._typist)
        self._typist = ""

    def tap(self, uid: str) -> None:
        if self._typist:
            number = bytes.fromhex(uid)[:: -1 if self._backwards else 1].hex().upper()
            self.machine.agent("type", self._typist, [*number, "ok"])
        else:
            expect("The table asked pcscd for the UID", self.machine.agent("lay_card", uid, 60))
        time.sleep(1.5)

    def enter_pin(self) -> None:
        for digit in PIN:
            self.press(*["right"] * int(digit), "ok")

    def open_staff_menu(self) -> None:
        self.press("menu")
        self.wait_for("Carry on")
        self.choose("Staff", by="left")
        self.wait_for("Staff only")
        self.enter_pin()
        self.wait_for("Staff menu")

    def photograph(self, name: str = "latest") -> Path:
        return self.machine.photograph(self.evidence / f"{name}.png")

    def shows(self, text: str) -> bool:
        return text.lower() in screen.words(self.photograph())

    def wait_for(self, text: str) -> None:
        until(f'"{text}" on the screen', lambda: self.shows(text), 120)

    def choose(self, label: str, by: str = "right") -> None:
        """Moves through a list, whatever its order, and presses OK on that row."""
        seen = []
        for _ in range(30):
            seen.append(row := screen.chosen_row(self.photograph()))
            if f" {label.lower()} " in f" {row} ":
                return self.press("ok")
            self.press(by)
            # A slow machine may not have drawn the next row yet.
            deadline = time.monotonic() + 10
            while screen.chosen_row(self.photograph()) == row and time.monotonic() < deadline:
                time.sleep(1)
        raise Wrong(f'No row says "{label}": {seen}')
