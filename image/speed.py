"""Times taps on the card that was last built, in the emulated machine: `python -m image.speed`."""

import shutil

from image import card
from image.boot_test.table import HOME
from image.host import CHECKOUT, PI, run
from image.vm import VirtualMachine

TAPS = 100


def time_taps(built: card.Card, machine: VirtualMachine, figure: str, taps: int = TAPS) -> str:
    shutil.copytree(CHECKOUT / "benchmarks", built.share / "benchmarks", dirs_exist_ok=True)
    machine.run("systemctl is-system-running --wait; systemctl stop mystery-table")
    said = machine.run(f"{HOME}/current/bin/python -B /mnt/guest/taps.py {figure} {taps}")
    return said.splitlines()[-1]


def main() -> None:
    built = card.card_for(PI)
    if not built.image.exists():
        raise SystemExit("First build a card, with `make image` or `make boot-test`.")
    disk = built.base / "speed.qcow2"
    run("qemu-img", "create", "-f", "qcow2", "-b", built.image, "-F", "raw", disk, "4G")
    with built.machine(disk) as machine:
        machine.start()
        for figure in "dominoes", "chase", "mystery":
            print(time_taps(built, machine, figure), flush=True)


if __name__ == "__main__":
    main()
