"""The steps of a table's later life: upgrades good and bad, and removal."""

import json
from pathlib import Path
from typing import Any

from image import package
from image.boot_test import dominoes, supplies
from image.boot_test.evening import expect_resumed
from image.boot_test.first_boot import STAFF_CARD
from image.boot_test.table import DATA, HOME, Table, expect, until
from image.host import CHECKOUT, PI

READER, PASSWORD = "USB RFID reader", "scooby-snacks"
FRONT_PAGE = (
    r"exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET / HTTP/1.0\r\n\r\n' >&3 && head -1 <&3"
)
OFFLINE = "PIP_NO_INDEX=1 PIP_FIND_LINKS='/mnt/wheels /mnt/package/wheels'"
FIRST_SETTINGS = """version = 1
[reader]
kind = "usb"
usb_device = "/dev/input/{event}"
[buttons]
fitted = false
[stand]
fitted = false
"""
BOOT = "/boot/firmware"
FIRST_CARDS_BOOT_FILES = f"""set -e
rm {BOOT}/overlays/mystery-table.dtbo
printf '[all]\\ndtparam=spi=on\\n' > /etc/default/raspi-firmware-custom
DEB_MAINT_PARAMS=configure /etc/kernel/postinst.d/z50-raspi-firmware"""
# Where the first release draws its buttons, as shares of the screen.
FIRST_BUTTONS = {"left": (0.12, 0.93), "ok": (0.58, 0.93)}


def broken_upgrades(table: Table) -> str:
    """Two uploads are broken. One fails the check; one spoils the data and will not start."""
    before, slot = table.record(), table.run(f"readlink {HOME}/current")
    process = table.unit("MainPID")
    table.run(f"echo {PASSWORD} | mystery-table web password && mystery-table web open")
    no_libraries = {"requirements.txt": ""}
    told = _upload(table, supplies.upgrade(table.card, table.key, "98.0", no_libraries))
    expect("The cause", told["cause"], "check-failed")
    expect("The table that played on", table.unit("MainPID"), process)

    # Its pages are borrowed from the copy in use, so that it gets as far as starting the table.
    pages = (CHECKOUT / "systemd/mystery-table-web.service").read_text()
    unit = (CHECKOUT / "systemd/mystery-table.service").read_text()
    spoil = f"ExecStartPre=/bin/sh -c 'echo spoilt > {DATA}/table.sqlite3'\nExecStart="
    changes = no_libraries | {
        "check.py": "",
        "mystery-table-web.service": pages.replace("/current/", f"/{slot}/"),
        "mystery-table.service": unit.replace("ExecStart=", spoil),
    }
    told = _upload(table, supplies.upgrade(table.card, table.key, "98.1", changes))
    expect("The cause", told["cause"], "did-not-start")
    expect("The spoilt data", table.run(f"cat {DATA}.set-aside/table.sqlite3"), "spoilt")
    table.wait_until_up()
    expect("The copy in use", table.run(f"readlink {HOME}/current"), slot)
    expect("Its unit", table.run("cat /etc/systemd/system/mystery-table.service"), unit.strip())
    table.wait_for("upgrade failed")
    table.press("ok")
    expect_resumed(table, before)
    return ""


def stick_upgrade(table: Table) -> str:
    """A package on a USB stick is installed in mid-game, through a power cut at the worst time."""
    before, slot = table.record(), table.run(f"readlink {HOME}/current")
    file = supplies.upgrade(table.card, table.key, "99.0", {})
    table.machine.plug_in_stick(supplies.stick(table.card, file))
    until("the stick", lambda: "vfat" in table.machine.attempt("lsblk -no FSTYPE /dev/sda1")[1])
    table.open_staff_menu()
    table.choose("Upgrade", by="left")
    table.wait_for("USB stick")
    table.press("ok")
    table.wait_for("Upgrading")
    until("the upgrade to begin", lambda: _told(table)["state"] == "working")
    moved = f"[ $(readlink {HOME}/current) != {slot} ] || grep failed {HOME}/upgrade.json"
    table.run(f"until {moved}; do sleep 2; done")
    expect("The switch is under way", table.machine.attempt(f"test -L {HOME}/trial")[0], 0)
    table.machine.cut_power()
    table.switch_on()
    told = _answer(table)
    expect("The answer", (told["state"], told["version"]), ("done", "99.0"))
    expect("The last good copy", table.run(f"readlink {HOME}/previous"), slot)
    table.wait_for("Upgraded")
    table.press("ok")
    expect_resumed(table, before)
    return ""


def uninstall(table: Table) -> str:
    """Uninstalling leaves the games and brings back the login."""
    table.run(f"{HOME}/current/system/install.sh --uninstall")
    places = "/opt /usr/local/bin /etc/{systemd,polkit-1,udev,*.d,NetworkManager} /var/cache"
    ours = "-name '*mystery-table*' ! -name '*-card.service' ! -name '*.nmconnection'"
    expect("Left", table.run(f"find {places} {ours}"), "")
    table.run(f"test -s {DATA}/table.sqlite3 && ! pgrep --uid mystery-table")
    # The card's own login has no password, so it waits for the file that only its holder can make.
    table.run("touch /boot/firmware/mystery-table-off.txt && systemctl start getty@tty1")
    table.wait_for("automatic login")
    until("a shell", lambda: "bash" in table.machine.attempt("ps --tty tty1")[1])
    table.run("systemctl stop getty@tty1 && rm /boot/firmware/mystery-table-off.txt")
    return ""


def first_card(table: Table) -> str:
    """The version of the first ready-made card is installed, with its boot files."""
    supplies.first_cards_package(table.card)
    table.run(f"rm -rf {DATA} && nft flush ruleset && systemctl stop mystery-table-firewall")
    if table.card.system == PI:
        table.run(FIRST_CARDS_BOOT_FILES)
    table.run("/mnt/first-card/system/install.sh --any-machine --without-ssh")
    table.plug_in_typing_reader(READER)
    table.run("systemctl start mystery-table-web mystery-table mystery-table-upgrade.path")
    table.wait_for("Touch the screen")
    # Its set-up skips the reader and the speaker.
    table.press("ok", "ok", "ok", "right")
    return ""


def upgrade_from_first_card(table: Table) -> str:
    """It is set up and played on, and gets today's package in mid-game."""
    for row in "Skip", "Keep":
        table.choose(row)
    table.enter_pin()
    table.enter_pin()
    table.tap(STAFF_CARD)
    table.choose("Not now")
    dominoes.import_box(table)
    dominoes.begin(table, table.press)
    before, settings = dominoes.play(table, 2), table.run(f"cat {DATA}/settings.toml")

    table.run(f"echo {PASSWORD} | mystery-table web password && mystery-table web open")
    told = _upload(table, supplies.upgrade(table.card, table.key, package.version(), {}))
    expect("The answer", (told["state"], told["reboot"]), ("done", True))
    table.run("nft list table inet mystery_table")
    if table.card.system == PI:
        table.run(f"grep -x dtoverlay=mystery-table {BOOT}/config.txt && ls {BOOT}/overlays/myst*")
        table.run(f"cd /tmp && {HOME}/current/bin/python -c 'import lgpio'")
    table.wait_for("Upgraded")
    table.press("ok")
    expect_resumed(table, before)
    table.machine.shut_down()
    table.switch_on()
    expect("The settings", table.run(f"cat {DATA}/settings.toml"), settings)
    expect_resumed(table, before)
    table.plug_in_typing_reader(READER)
    dominoes.play(table, 1)
    table.open_staff_menu()
    table.unplug_typing_reader()
    table.run(f"{HOME}/current/system/install.sh --uninstall")
    return ""


def upgrade_from_first_release(table: Table) -> str:
    """The first release is installed and played on. Today's installer upgrades it in mid-game."""
    supplies.checkouts(table.card)
    table.run(f"rm -rf {DATA} && dpkg --purge iw")
    table.run(f"{OFFLINE} PIP_COMPILE=false /mnt/first/systemd/install.sh")
    table.plug_in_typing_reader(READER)
    node = table.run(f"grep -lx '{READER}' /sys/class/input/event*/device/name")
    settings = FIRST_SETTINGS.format(event=node.split("/")[4])
    table.run(f"cat > {DATA}/settings.toml <<'END'\n{settings}END")
    dominoes.import_box(table)
    table.run("systemctl start mystery-table-web mystery-table")

    def click(button: str) -> None:
        table.machine.click(*FIRST_BUTTONS[button])
        table.settle(1)

    dominoes.begin(table, click)
    before, box = dominoes.play(table, 1), table.run("mystery-table box export")
    said = table.run(f"{OFFLINE} /mnt/today/systemd/install.sh")
    for words in "Upgraded", "sudo reboot":
        expect(f'"{words}" is in: {said}', words in said)
    table.run("dpkg --status iw && systemctl is-active mystery-table-upgrade.path")
    expect("The box", table.run("mystery-table box export"), box)
    expect("The settings", table.run(f"cat {DATA}/settings.toml"), settings.strip())
    expect_resumed(table, before)
    dominoes.play(table, 1)
    return ""


def _upload(table: Table, file: Path) -> Any:
    earlier = _told(table)
    until("the pages", lambda: "200" in table.machine.attempt(FRONT_PAGE)[1])
    table.machine.agent("upload", PASSWORD, f"/mnt/{file.name}")
    until("root to take the request", lambda: _told(table) != earlier)
    return _answer(table)


def _told(table: Table) -> Any:
    return json.loads(table.run(f"cat {HOME}/upgrade.json 2>/dev/null || echo null"))


def _answer(table: Table) -> Any:
    until("the upgrade to end", lambda: _told(table)["state"] != "working", 1800, every=5)
    return _told(table)
