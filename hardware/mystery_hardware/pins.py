"""Choosing gpiozero's pin factory, explicitly: its own search falls back in silence."""

import os

from gpiozero import Device, Factory

from mystery_hardware.events import DeviceError


def open_pins() -> Factory:
    """lgpio, unless GPIOZERO_PIN_FACTORY names another."""
    try:
        if os.environ.get("GPIOZERO_PIN_FACTORY"):
            Device.ensure_pin_factory()
            return Device.pin_factory
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory()
    except Exception as error:  # Each pin library fails in a way of its own.
        raise DeviceError(
            f"The GPIO pins cannot be opened ({error}). Install python3-lgpio with apt,"
            " and add this user to the gpio group."
        ) from error
