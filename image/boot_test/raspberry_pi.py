"""The card's own boot files: the overlay on each board's tree, and a boot on QEMU's Pi 3."""

import re
import shutil
import subprocess
from pathlib import Path

from image.boot_test.table import HOME, expect, until
from image.card import BOOT_START, Card
from image.host import emptied, run
from image.vm import CLOCK, UNGUARDED

BOARDS = (
    *("bcm2837-rpi-3-b", "bcm2837-rpi-3-b-plus", "bcm2837-rpi-3-a-plus", "bcm2837-rpi-zero-2-w"),
    *("bcm2711-rpi-4-b", "bcm2711-rpi-400"),
)
SPI, GPIO, POOL = "/soc/spi@7e204000", "/soc/gpio@7e200000", "/reserved-memory/linux,cma"
LONGEST_RUN = 1200
# QEMU's Pi resets as soon as its watchdog is armed, and has none of the other devices.
LEFT_OUT = "modprobe.blacklist=bcm2835_wdt,vc4,vchiq initcall_blacklist=bcm2835_pm_driver_init"
# It runs as the table's user, with nothing stood in for.
ON_THE_PI = """
import spidev
from mystery_hardware.figure_holder import FigureHolder
from mystery_hardware.buttons import Buttons
from mystery_hardware.buzzer import Buzzer
from mystery_hardware.clock import RealClock
from mystery_hardware.pins import open_pins
from mystery_hardware.wiring import Wiring
pins, wiring, clock = open_pins(), Wiring(), RealClock()
parts = Buttons(wiring.buttons, pins, clock, id), Buzzer(wiring.buzzer, pins, clock)
stand = FigureHolder(wiring, pins, clock, id)
stand.light(True)
print("seen: light", pins.pin(wiring.stand_light).state)
spidev.SpiDev().open(wiring.spi_bus, wiring.spi_device)
print("seen: SPI open")
"""
CHECK = f"""exec >/dev/kmsg 2>&1
udevadm wait --timeout=300 /dev/spidev0.0
cd /tmp
setpriv --reuid mystery-table --regid mystery-table --init-groups \\
    {HOME}/current/bin/python /boot/firmware/check.py | cat
grep CmaTotal /proc/meminfo
echo o > /proc/sysrq-trigger
"""


def overlays(card: Card) -> str:
    """The overlay that config.txt names applies to every supported board's tree."""
    boot = _boot_files(card)
    for board in BOARDS:
        tree = _tree(boot, board)

        def read(node: str, name: str, kind: str = "s", tree: Path = tree) -> str:
            return run("fdtget", "-t", kind, tree, node, name).strip()

        chip = read(GPIO, "phandle", "u")
        expect(f"{board}'s SPI", read(SPI, "status"), "okay")
        expect(f"{board}'s bus 0", read("/aliases", "spi0"), SPI)
        expect(f"{board}'s chip selects", read(SPI, "cs-gpios", "u"), f"{chip} 8 1 {chip} 7 1")
        pins = [read(f"{GPIO}/reader-{part}", "phandle", "u") for part in ("bus", "selects")]
        expect(f"{board}'s SPI pins", read(SPI, "pinctrl-0", "u").split(), pins)
        expect(f"{board}'s graphics memory", read(POOL, "size", "u"), str(128 * 2**20))
    for named in re.findall(r"(?m)^device_tree=(.*)", (boot / "config.txt").read_text()):
        expect(f"{named} is on the card", (boot / named).exists())
    return f"{len(BOARDS)} boards"


def pi_3(card: Card) -> str:
    """The card's kernel, initramfs, tree and command line are loaded as firmware would."""
    boot, disk, log = _boot_files(card), card.base / "pi-3.img", card.base / "evidence/pi-3.log"
    config, tree = (boot / "config.txt").read_text(), _tree(boot, BOARDS[0])
    run("fdtput", "-p", "-t", "x", tree, "/system", "linux,revision", "a02082")
    run("cp", "--sparse=always", card.image, disk)
    run("truncate", "--size=4G", disk)
    for name, text in ("check.py", ON_THE_PI), ("check.sh", CHECK):
        run("mcopy", "-i", f"{disk}@@{BOOT_START}M", "-", f"::{name}", feed=text)
    line = (
        f"{(boot / 'cmdline.txt').read_text().strip()} {UNGUARDED} {LEFT_OUT} maxcpus=1"
        " console=ttyAMA0 loglevel=5 printk.devkmsg=on systemd.default_timeout_start_sec=600"
        ' systemd.run="/bin/sh /boot/firmware/check.sh"'
    )
    command = [
        *("nice", "qemu-system-aarch64", "-machine", "raspi3b", *CLOCK.split()[:2], "-no-reboot"),
        *("-kernel", boot / re.findall(r"(?m)^kernel=(.*)", config)[0]),
        *("-initrd", boot / re.findall(r"(?m)^initramfs (.*)", config)[0]),
        *("-dtb", tree, "-append", line, "-drive", f"file={disk},format=raw,if=sd"),
        *("-display", "none", "-monitor", "none", "-serial", f"file:{log}"),
    ]
    log.write_text("")
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL) as qemu:
        try:
            # Only the watchdog's driver can switch a Pi off, so QEMU would run on.
            until("the Pi's last words", lambda: b"Power down" in log.read_bytes(), LONGEST_RUN)
        finally:
            qemu.terminate()
            disk.unlink()
    said = " ".join(log.read_text(errors="replace").split())
    for words in "seen: light True", "seen: SPI open", "CmaTotal: 131072 kB":
        expect(f'"{words}" is in {log}', words in said)
    return "its pins and SPI open for the table's user"


def _boot_files(card: Card) -> Path:
    boot = emptied(card.base / "boot")
    run("mcopy", "-s", "-i", f"{card.image}@@{BOOT_START}M", "::*", boot)
    return boot


def _tree(boot: Path, board: str) -> Path:
    names = re.findall(r"(?m)^dtoverlay=(.*)", (boot / "config.txt").read_text())
    expect("The overlays in config.txt", names, ["mystery-table"])
    tree = Path(shutil.copy(boot / f"{board}.dtb", boot / "applied.dtb"))
    run("fdtoverlay", "-i", tree, "-o", tree, *(boot / f"overlays/{name}.dtbo" for name in names))
    return tree
