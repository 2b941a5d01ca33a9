"""The steps from a newly written card to the end of an evening. Each returns what it saw."""

import re

from image.boot_test import dominoes, screen, supplies
from image.boot_test.table import DATA, Table, expect, until

PIN = "2011"


def first_boot(table: Table) -> str:
    """A new card boots to a picture, grows, and has no password or secret of the builder's."""
    took = table.switch_on()
    table.photograph("first-screen")
    expect("Failed units", table.run("systemctl --failed --no-legend"), "")
    size = int(table.run("df --output=size --block-size=M / | tail -1").rstrip("M"))
    expect("The root file system fills the 4 GB card", size > 3500)
    expect("Passwords", table.run("cut -d: -f2 /etc/shadow | tr -d '!*\n'"), "")
    name = table.run("hostname")
    expect(f"{name} is a name of its own", bool(re.fullmatch(r"mystery-table-\w{4}", name)))
    expect("Logins", table.run("systemctl list-units --no-legend --state=active 'getty@*'"), "")
    return took


def whole_game(table: Table) -> str:
    """A game begins, with taps through pcscd and presses through uinput."""
    supplies.debian_archive(table.card)
    table.run(
        "echo 'deb [trusted=yes] file:/mnt/debs ./' > /etc/apt/sources.list && apt-get update"
        " && apt-get install --yes --no-install-recommends vsmartcard-vpcd && systemctl stop pcscd"
    )
    dominoes.import_box(table)
    until("the PC/SC reader to be found", lambda: not table.status()["reader_fault"])
    dominoes.begin(table, lambda: table.press("ok"))
    record = dominoes.play(table, 4)
    table.photograph("game")
    return f"{len(dominoes.moves(record))} moves"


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
    until("a new process", lambda: table.unit("MainPID") not in (process, "0"), every=3)
    table.wait_until_up()
    table.run("journalctl --boot --unit mystery-table --grep 'Watchdog timeout'")
    expect_resumed(table, before)
    return ""


def result(table: Table) -> str:
    """A keyboard-style reader is plugged in, the game is played out, and the scores are right."""
    table.plug_in_typing_reader()
    record = dominoes.play(table)
    ending, counted = dominoes.position(table, record), dominoes.scores(record)
    expect("The scores", (ending["over"], ending["scores"]), (True, counted))
    names = [line.split()[1] for line in record if line.startswith("player ")]
    table.wait_for(f"{names[counted.index(min(counted))]} wins")
    table.photograph("result")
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
    expect("The table's restarts", table.unit("NRestarts"), "1")
    return ""


def network(table: Table) -> str:
    """The table may make a hotspot, join Wi-Fi and set the time zone, and has a .local name."""
    table.run("modprobe mac80211_hwsim radios=2")
    radios = "nmcli -g DEVICE,TYPE,STATE device | grep :wifi:disconnected | cut -d: -f1"
    until("two radios", lambda: len(table.run(radios).split()) == 2)
    own, other = table.run(radios).split()
    wifi = "ssid Table password scooby-snacks"
    table.run(table.as_the_service(f"nmcli device wifi hotspot ifname {own} con-name own {wifi}"))
    scan = table.as_the_service(f"nmcli device wifi list ifname {other} --rescan yes")
    until("the hotspot to be seen", lambda: "Table" in table.machine.attempt(scan)[1])
    join = f"nmcli device wifi connect Table password scooby-snacks ifname {other} name joined"
    table.run(table.as_the_service(join))
    address = table.run(f"nmcli -g IP4.ADDRESS device show {other}")
    expect(f"{address} came from the hotspot", address.startswith("10.42.0."))
    table.run(table.as_the_service("nmcli connection delete joined own"))
    table.run("modprobe -r mac80211_hwsim")

    table.run(table.as_the_service("timedatectl set-timezone Europe/Madrid"))
    expect("The time zone", table.run("timedatectl show --value -p Timezone"), "Europe/Madrid")
    table.run("! " + table.as_the_service("systemctl --no-ask-password stop avahi-daemon"))
    name, address = table.run("hostname") + ".local", table.run("hostname -I").split()[0]
    expect(name, table.machine.agent("look_up", name, address), address)
    return name


def expect_resumed(table: Table, record: list[str]) -> None:
    expect("The record", table.record(), record)
    until("the game to be on the table", lambda: table.status()["playing"], 30)
    name = [line.split()[1] for line in record if line.startswith("player ")]
    table.wait_for(name[dominoes.position(table, record)["turn"] - 1])
