"""Moving the table to another copy of the program: all of the way, or back again.

While the link `trial` exists, a switch is under way, and the copy that it names holds a note of
how things stood before. Whatever moment the process dies at, `settle` can go on from there.
Until `current` has moved, or once the copy has failed, it goes back. Otherwise it goes forward.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from installer import boot, system
from installer.machine import Failure, Machine, say
from installer.places import (
    CURRENT,
    DATA,
    HOME,
    PREVIOUS,
    RECOVERY,
    TABLE,
    TRIAL,
    UNITS,
    WATCHER,
    WEB,
)
from installer.program import spare_slots

NOTE = f"{TRIAL}/before.json"
# A new version may migrate the data, and the old one would then refuse it.
SNAPSHOT, COPYING, SET_ASIDE = f"{DATA}.before", f"{DATA}.copying", f"{DATA}.set-aside"
# Seconds that the table must stay up after its first frame, and that the pages have to answer.
STEADY, PAGES_PATIENCE = 10, 300


@dataclass(frozen=True)
class Before:
    slot: str | None
    running: list[str]
    # Only what worked before is held against the new copy: the screen may be unplugged.
    table_worked: bool
    pages_worked: bool
    # The text and mode of each system file. Empty text: it was not there.
    files: dict[str, tuple[str, int]]
    failure: str | None = None


def is_running(machine: Machine, unit: str) -> bool:
    """Also while it fails and is started again."""
    return _show(machine, unit, "ActiveState") in ("active", "activating")


def switch(machine: Machine, slot: str, files: list[system.File], recovery: str) -> None:
    """`recovery` is the text of the unit that calls `settle` after a power cut."""
    machine.write(f"{UNITS}/{RECOVERY}", recovery)
    system.enable(machine, RECOVERY)
    for leftover in SNAPSHOT, COPYING:
        machine.remove(leftover)
    before = Before(
        slot=machine.target(CURRENT),
        running=[unit for unit in (WEB, TABLE) if is_running(machine, unit)],
        table_worked=_show(machine, TABLE, "ActiveState") == "active",
        pages_worked=machine.serves_pages(),
        files={file.place: (machine.text(file.place), file.mode) for file in files},
    )
    machine.write(f"{HOME}/{slot}/before.json", json.dumps(asdict(before)))
    machine.link(TRIAL, slot)
    try:
        _stop(machine, before)
        _take_snapshot(machine, before)
        system.install_files(machine, files)
        machine.link(CURRENT, slot)
    except (Failure, OSError) as error:
        _go_back(machine, before)
        raise Failure(f"nothing was changed. {error}", "interrupted") from error
    _go_forward(machine, before)


def settle(machine: Machine, may_start: Callable[[], None] = lambda: None) -> None:
    """Ends a switch that was cut short. Raises if the table is back on the earlier copy.

    `may_start` is called before the table is waited for, since at boot the table waits for us.
    """
    before = Before(**json.loads(machine.text(NOTE)))
    if before.failure or machine.target(CURRENT) != machine.target(TRIAL):
        _go_back(machine, before)
        if before.failure:
            raise Failure(before.failure, "did-not-start")
        raise Failure("an upgrade was cut short, and has been undone.", "interrupted")
    may_start()
    _go_forward(machine, before)


def _stop(machine: Machine, before: Before) -> None:
    if before.running:
        machine.live("systemctl", "stop", *before.running)


def _take_snapshot(machine: Machine, before: Before) -> None:
    data = machine.path(DATA)
    # A folder that is another disk cannot be swapped by renaming it.
    if before.running and data.is_dir() and not (data.is_symlink() or data.is_mount()):
        machine.run("cp", "-a", data, machine.path(COPYING))
        machine.live("sync")
        machine.rename(COPYING, SNAPSHOT)


def _go_forward(machine: Machine, before: Before) -> None:
    try:
        _start_and_watch(machine, before)
    except Failure as error:
        failure = f"the new version did not start, so the earlier one is back. {error}"
        before = replace(before, failure=failure)
        machine.write(NOTE, json.dumps(asdict(before)))
        _go_back(machine, before)
        raise Failure(failure, "did-not-start") from error
    boot.configure(machine)
    system.become_kiosk(machine)
    if before.running:
        machine.live("systemctl", "start", "--no-block", WATCHER)
    # A copy that was not seen to work never pushes out one that was.
    kept = machine.target(PREVIOUS)
    if before.slot and (before.table_worked or kept in (None, machine.target(CURRENT))):
        machine.link(PREVIOUS, before.slot)
    machine.remove(TRIAL)
    machine.remove(SNAPSHOT)
    # A dry run has moved no link, so it would name the new copy too.
    for slot in [] if machine.dry else spare_slots(machine):
        machine.remove(f"{HOME}/{slot}")


def _start_and_watch(machine: Machine, before: Before) -> None:
    # The pages first: going back loses any move that the new table has taken.
    if WEB in before.running:
        machine.live("systemctl", "start", WEB)
        if before.pages_worked:
            _wait_for_pages(machine)
    if before.table_worked:
        # This returns once the first frame is on the screen.
        machine.live("systemctl", "start", TABLE)
        started = _show(machine, TABLE, "InvocationID")
        machine.wait(STEADY)
        if not _is_still(machine, TABLE, started):
            raise Failure("The table stopped again. See: journalctl -u mystery-table")
    elif TABLE in before.running:
        say("The table was not working before, so the new version is kept whether or not it does.")
        machine.live("systemctl", "start", "--no-block", TABLE)


def _wait_for_pages(machine: Machine) -> None:
    started = _show(machine, WEB, "InvocationID")
    for _ in range(PAGES_PATIENCE):
        if machine.serves_pages():
            return
        if not _is_still(machine, WEB, started):
            break
        machine.wait(1)
    raise Failure("The pages do not answer. See: journalctl -u mystery-table-web")


def _go_back(machine: Machine, before: Before) -> None:
    _stop(machine, before)
    # Unless the new copy has run, the data is still the old one's, and may have been played on.
    if before.failure and machine.path(SNAPSHOT).exists():
        if machine.path(DATA).exists():
            machine.remove(SET_ASIDE)
            machine.rename(DATA, SET_ASIDE)
        machine.rename(SNAPSHOT, DATA)
    for place, (text, mode) in before.files.items():
        if not text:
            machine.remove(place)
        elif machine.text(place) != text:
            machine.write(place, text, mode)
    if before.slot:
        machine.link(CURRENT, before.slot)
    machine.live("systemctl", "daemon-reload")
    if before.running:
        machine.live("systemctl", "start", "--no-block", *before.running)
    machine.remove(TRIAL)
    for leftover in SNAPSHOT, COPYING:
        machine.remove(leftover)


def _is_still(machine: Machine, unit: str, invocation: str) -> bool:
    is_active = _show(machine, unit, "ActiveState") == "active"
    return is_active and _show(machine, unit, "InvocationID") == invocation


def _show(machine: Machine, unit: str, name: str) -> str:
    return machine.ask("systemctl", "show", "--value", "--property", name, unit)
