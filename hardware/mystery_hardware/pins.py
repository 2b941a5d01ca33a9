"""Chooses gpiozero's pin factory explicitly, because its own search falls back silently."""

import os
import struct
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path

from gpiozero import Device, DigitalOutputDevice, Factory

from mystery_hardware.events import DeviceError
from mystery_hardware.linux import ioctl

LIBRARIES = ("lgpio", "RPi.GPIO")
# These chips control the 40-pin header. Their numbers change from one kernel to the next.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
# These are struct gpiochip_info and GPIO_GET_CHIPINFO_IOCTL, from linux/gpio.h.
CHIP_INFO, GET_CHIP_INFO = struct.Struct("32s32sI"), 0x8044B401
JOIN_GPIO = "Run `sudo adduser $USER gpio`, then log in again."


def open_pins(library: str = "lgpio", dev: Path = Path("/dev")) -> Factory:
    """Opens the pins through that library, unless GPIOZERO_PIN_FACTORY names another."""
    named = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()
    library = {"lgpio": "lgpio", "rpigpio": "RPi.GPIO", "": library}.get(named, named)
    try:
        if library == "lgpio":
            return _lgpio(dev)
        if library == "RPi.GPIO":
            from gpiozero.pins.rpigpio import RPiGPIOFactory

            return RPiGPIOFactory()
        Device.ensure_pin_factory()
        return Device.pin_factory
    except DeviceError:
        raise
    except Exception as error:  # Each pin library fails in a way of its own.
        raise DeviceError(
            f"The GPIO pins cannot be opened with {library} ({error}). {_remedy(library, error)}"
        ) from error


@contextmanager
def claiming(part: str) -> Iterator[None]:
    """Turns whatever a pin library raises over a pin into a fault with a remedy."""
    try:
        yield
    except DeviceError:
        raise
    except Exception as error:
        raise DeviceError(
            f"The pins of {part} cannot be claimed ({error}). Stop any table that is already"
            " running (`sudo systemctl stop mystery-table`), or choose other pins in settings.toml."
            ' RPi.GPIO does not work on a Pi 5: there, keep library = "lgpio".'
        ) from error


def high_output(pin: int, pins: Factory, part: str) -> DigitalOutputDevice:
    with claiming(part):
        return DigitalOutputDevice(pin, initial_value=True, pin_factory=pins)


def header_chip(dev: Path) -> int:
    """Returns the number of the GPIO chip that drives the header."""
    denied = None
    for node in sorted(dev.glob("gpiochip[0-9]*")):
        try:
            if _label(node) in HEADER_LABELS:
                return int(node.resolve().name.removeprefix("gpiochip"))
        except PermissionError:
            denied = node
        except OSError:
            continue
    if denied:
        raise DeviceError(f"This user may not open {denied}. {JOIN_GPIO}")
    raise DeviceError(
        f"No GPIO chip in {dev} belongs to a Raspberry Pi's header. Use Raspberry Pi OS on a Pi,"
        " or mark the wired parts as absent in settings.toml."
    )


def _label(node: Path) -> str:
    with node.open("rb", buffering=0) as chip:
        _, label, _ = CHIP_INFO.unpack(ioctl(chip, GET_CHIP_INFO, bytes(CHIP_INFO.size)))
    return str(label.rstrip(b"\0").decode())


def _lgpio(dev: Path) -> Factory:
    # As it is imported, lgpio makes a pipe in the working directory and opens it.
    with ExitStack() as stack:
        if not os.access(".", os.W_OK):
            stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=header_chip(dev))


def _remedy(library: str, error: Exception) -> str:
    if library not in LIBRARIES:
        return "Unset GPIOZERO_PIN_FACTORY."
    if isinstance(error, ImportError):
        package = "python3-lgpio" if library == "lgpio" else "python3-rpi-lgpio"
        return f"Run `sudo apt install {package}`, and make the venv with --system-site-packages."
    if library == "RPi.GPIO":
        return 'It does not work on a Pi 5: set library = "lgpio" under [pins] in settings.toml.'
    return JOIN_GPIO
