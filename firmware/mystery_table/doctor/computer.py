"""Checks of the Pi itself, which open no device. `root` is where /proc, /sys and /dev are found."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mystery_hardware.screens import find_screen
from mystery_table.computer.settings_file import FILE_NAME
from mystery_table.computer.settings_options import Settings
from mystery_table.decks.installed import is_installed
from mystery_table.doctor.finding import Finding, fault, note, ok
from mystery_table.games.catalog import sheets

LITTLE_ROOM = 50 * 1024**2
_MODEL = "proc/device-tree/model"


def is_a_board(root: Path) -> bool:
    """A Pi and its like name their model there, and a PC does not."""
    return (root / _MODEL).exists()


def check_computer(settings: Settings, data: Path, root: Path, wired: bool) -> Iterator[Finding]:
    yield _model(root)
    if wired:
        yield from _power(root)
    yield _data(data)
    if (data / FILE_NAME).exists():
        yield ok("settings", str(data / FILE_NAME))
    else:
        yield ok("settings", "The defaults.")
    yield from _decks(data)
    if wired:
        yield from _permissions(settings, root)


def _model(root: Path) -> Finding:
    model = _read(root / _MODEL)
    if "Raspberry Pi" in model:
        return ok("computer", model)
    return note(
        "computer",
        "This is not a Raspberry Pi. Here `mystery-table run` opens a window, which needs none"
        " of a Pi's pins and wired parts.",
    )


def _power(root: Path) -> Iterator[Finding]:
    sensors = [
        each for each in root.glob("sys/class/hwmon/*") if _read(each / "name") == "rpi_volt"
    ]
    if not sensors:
        yield note(
            "power",
            "The voltage was not checked: only Raspberry Pi OS's kernel has the sensor. On a Pi,"
            " use the official power supply.",
        )
    elif _read(sensors[0] / "in0_lcrit_alarm") == "1":
        yield fault(
            "power",
            "The voltage is too low, which resets readers and ruins SD cards. Use the official"
            " power supply.",
        )
    else:
        yield ok("power", "The voltage is good.")


def _data(data: Path) -> Finding:
    try:
        data.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data):
            free = shutil.disk_usage(data).free
    except OSError as error:
        return fault(
            "data",
            f"Games cannot be saved in {data} ({error.strerror}). Run the doctor as the user who"
            " owns that folder, or name another with --data.",
        )
    if free < LITTLE_ROOM:
        return fault("data", f"Only {free // 1024**2} MB are free in {data}. Make room there.")
    return ok("data", f"{data}, {free // 1024**2:,} MB free")


def _decks(data: Path) -> Iterator[Finding]:
    for at, (game, sheet) in enumerate(sheets().items()):
        part, flag = (game, f" --{game}") if at else ("deck", "")
        if error := sheet.damage(data):
            yield fault(
                part,
                f"What you installed is damaged ({error}), so what was shipped stands in. Run"
                f" `mystery-table deck install{flag} FILE` again, or"
                f" `mystery-table deck reset{flag}`.",
            )
        elif is_installed(data, sheet.file):
            yield ok(part, "Your own, and whole.")


def check_spi(settings: Settings, root: Path) -> Finding:
    bus, device = settings.wiring.spi_bus, settings.wiring.spi_device
    node = root / f"dev/spidev{bus}.{device}"
    driver = root / f"sys/bus/spi/devices/spi{bus}.{device}/driver"
    if node.exists():
        return ok("SPI", str(node))
    if driver.exists():
        remedy = (
            f"The {driver.resolve().name} driver has taken that chip select. Move the reader to"
            " another: see spi_bus and spi_device in settings.toml."
        )
    elif bus == 0:
        remedy = "Run `sudo raspi-config nonint do_spi 0` and reboot."
    else:
        remedy = f"Add dtoverlay=spi{bus}-{device + 1}cs to /boot/firmware/config.txt and reboot."
    return fault("SPI", f"There is no {node}. {remedy}")


def _permissions(settings: Settings, root: Path) -> Iterator[Finding]:
    wiring, screen = settings.wiring, settings.screen
    attached = find_screen(screen, root)
    on_a_panel = screen.output == "framebuffer" or bool(attached and attached.is_framebuffer)
    on_the_gpu = not on_a_panel and screen.output != "window"
    needed = {
        f"spidev{wiring.spi_bus}.{wiring.spi_device}": settings.reader.uses_spi,
        "gpiochip*": settings.uses_pins,
        "dri/card*": on_the_gpu,
        "dri/render*": on_the_gpu,
        "fb[0-9]*": on_a_panel,
        "input/event*": screen.output != "window" or settings.reader.types,
        "snd/pcm*": settings.sound == "speaker",
    }
    nodes = [node for name in filter(needed.get, needed) for node in (root / "dev").glob(name)]
    closed = {_group(node): node for node in nodes if not os.access(node, os.R_OK | os.W_OK)}
    for group, node in sorted(closed.items()):
        remedy = (
            "It belongs to root alone: run `sudo apt install raspberrypi-sys-mods` for the udev"
            " rules, and reboot."
            if group == "root"
            else f"Run `sudo adduser $USER {group}`, then log in again."
        )
        yield fault("permissions", f"This user may not open {node}. {remedy}")
    if nodes and not closed:
        yield ok("permissions", "This user may open every device that is there.")


def _group(node: Path) -> str:
    import grp

    with suppress(KeyError):
        return grp.getgrgid(node.stat().st_gid).gr_name
    return "root"


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip("\0\n")
    return ""
