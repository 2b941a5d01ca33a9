"""An evening's game, and what may befall it. Each step returns what it saw."""

from image.boot_test import dominoes
from image.boot_test.first_boot import UNNAMED_READER
from image.boot_test.table import DATA, Table, expect, until


def first_moves(table: Table) -> str:
    """A game begins, with taps through pcscd and presses through uinput."""
    until("the PC/SC reader to be found", lambda: not table.status()["reader_fault"])
    dominoes.begin(table, table.press)
    record = dominoes.play(table, 3)
    table.photograph("game")
    return f"{len(dominoes.moves(record))} moves through pcscd"


def power_cut(table: Table) -> str:
    """The power is cut straight after a move, and the game is there again."""
    before = dominoes.play(table, 1)
    table.machine.cut_power()
    took = table.switch_on()
    expect_resumed(table, before)
    return took


def hang(table: Table) -> str:
    """The process hangs, and the watchdog starts it again."""
    before, process = table.record(), table.unit("MainPID")
    table.run(f"kill -STOP {process}")
    until("a new process", lambda: table.unit("MainPID") not in (process, "0"), every=8)
    table.wait_until_up()
    table.run("journalctl --boot --unit mystery-table --grep 'Watchdog timeout'")
    expect_resumed(table, before)
    return ""


def result(table: Table) -> str:
    """The game is played out on the keyboard-style reader, and the scores are right."""
    table.plug_in_typing_reader(UNNAMED_READER, backwards=True)
    record = dominoes.play(table)
    counted = dominoes.expect_result(table, record)
    return f"{len(dominoes.moves(record))} moves, scores {counted}; {memory(table)}"


def memory(table: Table) -> str:
    def peak(unit: str) -> int:
        return int(table.run(f"grep VmHWM /proc/{table.unit('MainPID', unit)}/status").split()[1])

    table_peak, pages_peak = peak("mystery-table") // 1024, peak("mystery-table-web") // 1024
    spare = int(table.run("grep MemAvailable /proc/meminfo").split()[1]) // 1024
    return f"peak memory {table_peak} MB, pages {pages_peak} MB, {spare} MB still available"


def sandbox(table: Table) -> str:
    """The pages' memory limit bites, and the table cannot write outside its data."""
    group = "/sys/fs/cgroup/system.slice/mystery-table-web.service"
    table.machine.attempt(f"echo $$ > {group}/cgroup.procs; exec head -c 230M /dev/zero | tail")
    table.run("journalctl --boot --dmesg --grep 'Memory cgroup out of memory'")
    table.run(table.as_the_service(f"test -w {DATA}"))
    for place in "/opt/mystery-table/current/bin", "/boot/firmware", "/etc":
        table.run("! " + table.as_the_service(f"test -w {place}"))
    table.run("! " + table.as_the_service("systemctl --no-ask-password stop avahi-daemon"))
    expect("The table's restarts", table.unit("NRestarts"), "1")
    return ""


def shut_down(table: Table) -> str:
    """Staff switch the table off from their menu."""
    # For the next step. It is read only at boot.
    table.run("touch /boot/firmware/mystery-table-reset.txt")
    table.open_staff_menu()
    table.choose("Shut down", by="left")
    table.wait_for("Shut the table down")
    table.press("ok")
    table.machine.wait_until_off()
    return ""


def lost_pin(table: Table) -> str:
    """A file on the boot partition lets its owner choose a new PIN, once."""
    took = table.switch_on()
    table.run("journalctl --boot -1 --grep 'Reached target.*Power'")
    table.run("! ls /boot/firmware/mystery-table-reset*")
    table.press("menu")
    table.choose("Staff", by="left")
    table.wait_for("whoever owns the table")
    return took


def expect_resumed(table: Table, record: list[str]) -> None:
    expect("The record", table.record(), record)
    until("the game to be on the table", lambda: table.status()["playing"], 30)
    name = [line.split()[1] for line in record if line.startswith("player ")]
    table.wait_for(name[dominoes.position(table, record)["turn"] - 1])
