"""Runs every step on each system, and prints a summary last."""

import argparse
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from image import card
from image.boot_test import (
    backups,
    evening,
    first_boot,
    network,
    raspberry_pi,
    tables,
    upgrades,
    wired_evening,
)
from image.boot_test.table import Table
from image.boot_test.wires import WiredTable
from image.host import PI, System, cache, emptied, need, run
from image.vm import GuestError

T = TypeVar("T")
SYSTEMS = {
    str(system): system
    for suite in ("trixie", "bookworm")
    for system in (System(suite, "arm64"), System(suite, "amd64"))
}
PROGRAMS = ("fdtoverlay", "git", "mkfs.exfat", "mkntfs", "qemu-img", "tesseract", "zbarimg")
USUAL = (str(PI), "bookworm-amd64")
# Each goes on from where the one before it left the table.
WIRED_STEPS: tuple[Callable[[WiredTable], str], ...] = (
    wired_evening.wired_set_up,
    wired_evening.wired_game,
    wired_evening.date,
    wired_evening.pn532,
    wired_evening.unwire,
)
STEPS: tuple[Callable[[Table], str], ...] = (
    first_boot.set_up,
    first_boot.tag_the_box,
    evening.first_moves,
    evening.power_cut,
    evening.hang,
    evening.sandbox,
    upgrades.broken_upgrades,
    upgrades.stick_upgrade,
    evening.result,
    backups.pulled_stick,
    backups.exfat_stick,
    backups.ntfs_stick,
    network.hotspot,
    network.join,
    evening.shut_down,
    evening.lost_pin,
    upgrades.uninstall,
    upgrades.first_card,
    upgrades.upgrade_from_first_card,
    upgrades.upgrade_from_first_release,
    backups.restore_onto_a_new_card,
    tables.two_tables,
)


class Summary:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.has_failed = False

    def add(self, line: str) -> None:
        self.lines.append(line)
        print(line, flush=True)

    def run(self, steps: Sequence[Callable[[T], str]], subject: T) -> None:
        for step in steps:
            with self.step(step.__name__.replace("_", " ")) as saw:
                saw.append(step(subject))

    @contextmanager
    def step(self, name: str) -> Iterator[list[str]]:
        """Gives a list for what the step saw."""
        began, saw, word = time.monotonic(), list[str](), "FAILED"
        try:
            yield saw
            word = "passed"
        finally:
            self.add(f"  {word} {time.monotonic() - began:5.0f} s  {name:<27}{''.join(saw)}")


def test(system: System, summary: Summary) -> None:
    built, key = card.card_for(system), cache() / "test-key.pem"
    evidence = emptied(built.base / "evidence")
    summary.add(f"{system} (screenshots and logs are in {evidence})")
    with summary.step("install"):
        card.build(built, key)
    # The image stays as it was built. This is the larger card that it is written to.
    disk = evidence / "card.qcow2"
    run("qemu-img", "create", "-f", "qcow2", "-b", built.image, "-F", "raw", disk, "4G")
    with built.machine(disk) as machine:
        table = Table(built, machine, key, evidence)
        try:
            summary.run([first_boot.new_card], table)
            if system == PI:
                summary.run(WIRED_STEPS, WiredTable(built, machine, key, evidence))
            summary.run(STEPS, table)
        finally:
            with suppress(GuestError, OSError):
                table.photograph("last")
                (evidence / "journal.txt").write_text(table.run("journalctl --no-pager"))
    if system == PI:
        summary.run([raspberry_pi.overlays, raspberry_pi.pi_3], built)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m image.boot_test")
    parser.add_argument("systems", nargs="*", help=f"any of {', '.join(SYSTEMS)}")
    names = parser.parse_args().systems or USUAL
    if unknown := set(names) - set(SYSTEMS):
        parser.error(f"{min(unknown)} is none of {', '.join(SYSTEMS)}")
    emulators = [f"qemu-system-{SYSTEMS[name].processor}" for name in names]
    need(*card.PROGRAMS, *emulators, *PROGRAMS)
    summary = Summary()
    for name in names:
        try:
            test(SYSTEMS[name], summary)
        except Exception:
            traceback.print_exc()
            summary.add("  The steps after that one were not run.")
            summary.has_failed = True
    print("\nSummary", *summary.lines, sep="\n")
    print("The boot test FAILED." if summary.has_failed else "The boot test passed.")
    return summary.has_failed


if __name__ == "__main__":
    sys.exit(main())
