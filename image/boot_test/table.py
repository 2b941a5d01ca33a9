"""The booted table, through only what a person has: keys, tags, its screen and its commands."""

import base64
import json
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from image.boot_test import screen
from image.card import Card
from image.host import emptied, run
from image.vm import VirtualMachine

T = TypeVar("T")
DATA, HOME = "/var/lib/mystery-table", "/opt/mystery-table"
# On the host. Starting it in the machine takes many times as long.
PROGRAM = Path(sys.executable).with_name("mystery-table")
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
        self._typist = ""
        self.machine.agent("plug_in", KEYBOARD)
        self.settle(1)
        seconds = int(self.unit("ActiveEnterTimestampMonotonic")) / 1e6
        splash = "journalctl --boot --dmesg --output=short-monotonic --grep 'first picture is up'"
        picture = float(self.run(splash).partition("]")[0].lstrip("[ "))
        return f"a picture after {picture:.1f} s, the first screen after {seconds:.1f} s"

    def wait_until_up(self) -> None:
        until("the first frame", lambda: self.unit("ActiveState") == "active", 600, every=8)

    def unit(self, name: str, unit: str = "mystery-table") -> str:
        return self.run(f"systemctl show --value --property {name} {unit}")

    def status(self) -> Any:
        return json.loads(self.machine.agent("read", f"{DATA}/status.json"))

    def record(self) -> list[str]:
        """Of the latest game, as it is saved."""
        copy = self.machine.agent("copy_database", f"{DATA}/table.sqlite3")
        data = emptied(self.evidence / "data")
        (data / "table.sqlite3").write_bytes(zlib.decompress(base64.b64decode(copy)))
        return [line for line in run(PROGRAM, "export", "--data", data).splitlines() if line]

    def as_the_service(self, command: str) -> str:
        """With the table's user, and its view of the files."""
        user = "--reuid mystery-table --regid mystery-table --init-groups --no-new-privs"
        return f"nsenter --mount --target {self.unit('MainPID')} setpriv {user} {command}"

    def press(self, *keys: str) -> None:
        for key in keys:
            self.machine.agent("type", KEYBOARD, [key])
            self.settle()

    def settle(self, at_least: float = 0.5) -> None:
        """In the machine's own seconds. The table takes quicker presses for one that bounced."""
        self.machine.agent("settle", at_least)

    def plug_in_typing_reader(self, name: str, backwards: bool = False) -> None:
        self.machine.agent("plug_in", name)
        self._typist, self._backwards = name, backwards
        # The table looks every two seconds, and discards what is typed as it opens a reader.
        self.settle(3)

    def unplug_typing_reader(self) -> None:
        self.machine.agent("unplug", self._typist)
        self._typist = ""

    def tap(self, uid: str) -> None:
        if self._typist:
            number = bytes.fromhex(uid)[:: -1 if self._backwards else 1].hex().upper()
            self.machine.agent("type", self._typist, [*number, "ok"])
        else:
            expect("The table asked pcscd for the UID", self.machine.agent("lay_card", uid, 60))
        self.settle()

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

    def wait_for(self, text: str, patience: int = 15) -> None:
        """For so many of the machine's own seconds."""
        for _ in range(patience):
            if self.shows(text):
                return
            self.settle(1)
        raise Wrong(f'"{text}" is not on the screen: {screen.words(self.photograph())}')

    def choose(self, label: str, by: str = "right") -> None:
        """Moves through a list, whatever its order, and presses OK on that row."""
        seen = []
        until("a list", lambda: screen.chosen_row(self.photograph()), 90)
        for _ in range(30):
            seen.append(row := screen.chosen_row(self.photograph()))
            if f" {label.lower()} " in f" {row} ":
                return self.press("ok")
            self.press(by)
        raise Wrong(f'No row says "{label}": {seen}')
