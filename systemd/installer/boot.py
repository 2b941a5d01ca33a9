"""What a Pi's firmware reads: config.txt, cmdline.txt and the overlay."""

import re
from pathlib import Path

from installer.machine import Machine
from installer.places import BOOT
from installer.system import ask_for_reboot

OURS = Path(__file__).parents[1] / "boot"
CONFIG, CMDLINE = f"{BOOT}/config.txt", f"{BOOT}/cmdline.txt"
OVERLAY = f"{BOOT}/overlays/mystery-table.dtbo"
# Debian writes config.txt afresh with each new kernel, and ends it with this file.
DEBIANS_CUSTOM = "/etc/default/raspi-firmware-custom"
BEGIN, END = "# Mystery Table: begin\n", "# Mystery Table: end\n"


def configure(machine: Machine) -> None:
    config, line = machine.text(CONFIG), machine.text(CMDLINE)
    if re.search(r"(?m)^upstream_kernel=1", config):
        _for_debians_kernel(machine)
    elif config and not _has_spi(config):
        _change(machine, CONFIG, f"{config.rstrip()}\n[all]\ndtparam=spi=on\n")
    # Without this a Pi ignores the web pages' memory limit. The firmware reads only one line.
    if line and "cgroup_enable=memory" not in line.splitlines()[0].split():
        first, *rest = line.splitlines()
        _change(machine, CMDLINE, "\n".join([f"{first.rstrip()} cgroup_enable=memory", *rest, ""]))


def _for_debians_kernel(machine: Machine) -> None:
    overlay = (OURS / "mystery-table.dtbo").read_bytes()
    _change(machine, OVERLAY, overlay.decode("utf-8", "surrogateescape"))
    ours = f"{BEGIN}{(OURS / 'config.txt').read_text()}{END}"
    for place in DEBIANS_CUSTOM, CONFIG:
        # Debian's trees have no such parameter, so the line only misleads.
        others = re.sub(r"(?m)^dtparam=spi=on\n", "", machine.text(place))
        before, _, rest = others.partition(BEGIN)
        before += "\n" * bool(before and not before.endswith("\n"))
        _change(machine, place, before + ours + rest.partition(END)[2])


def _change(machine: Machine, place: str, text: str) -> None:
    if machine.text(place) != text:
        ask_for_reboot(machine)
        machine.write(place, text)


def _has_spi(config: str) -> bool:
    """The last word counts, and one under a heading such as [cm5] may be for another Pi."""
    is_on, for_all = False, True
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            for_all = line.startswith("[all]")
        elif found := re.match(r"dtparam=(?:\S*,)?spi=(on|off)", line):
            is_on = found[1] == "on" and (for_all or is_on)
    return is_on
