"""Passes QEMU's GPIO chip off as a Pi's header. Python runs this as the table starts.

The chip has eight lines, so the table's eight pins are renumbered. lgpio, the kernel's GPIO device
and its interrupts are the real ones.
"""

import json
import os
from pathlib import Path
from typing import Any

from gpiozero.pins import local, pi

from mystery_hardware import pins

PI_3_B = 0xA02082
LINES = json.loads(Path(os.environ["HEADER_LINES"]).read_text())
_plain_init = pi.PiPin.__init__


def _renumbered(pin: Any, factory: Any, info: Any) -> None:
    _plain_init(pin, factory, info)
    pin._number = LINES[str(pin._number)]


pi.PiPin.__init__ = _renumbered
local.get_pi_revision = lambda: PI_3_B
vars(pins)["HEADER_LABELS"] = ("9030000.pl061",)
