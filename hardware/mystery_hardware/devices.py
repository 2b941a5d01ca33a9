"""Opens the real devices of a table."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from gpiozero import Factory

from mystery_hardware.clock import Clock
from mystery_hardware.events import DeviceError, Listener
from mystery_hardware.readers.faults import Health
from mystery_hardware.readers.kinds import ReaderSetup
from mystery_hardware.readers.reader import CheckedReader, polling
from mystery_hardware.readers.search import AnyReader
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.wiring import Wiring


def on_a_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


@contextmanager
def reading(
    settings: ReaderSettings,
    wiring: Wiring,
    pins: Factory | None,
    clock: Clock,
    listener: Listener,
    *,
    report_resting: bool = False,
    overhear: Callable[[str], None] | None = None,
) -> Iterator[Health]:
    """Reports taps for as long as the block runs. A missing reader is reported and waited for.

    `pins` serve only to reset an RC522. `report_resting` also reports a piece that lies there
    already. `overhear` is given each line that a keyboard-style reader types.
    """
    setup = ReaderSetup(settings, wiring, pins, clock, report_resting, overhear)
    with _opened(setup, listener) as reader, polling(reader):
        yield reader.health


def check_reader(
    settings: ReaderSettings, wiring: Wiring, pins: Factory | None, clock: Clock
) -> str:
    """Says what reader is there, or raises a `DeviceError` with the remedy."""
    with _opened(ReaderSetup(settings, wiring, pins, clock), lambda _: None) as reader:
        reader.poll()
        if reader.health.error:
            # A hung chip is given its reset pulse only at the second try.
            reader.poll()
        if reader.health.error:
            raise reader.health.error
        return reader.health.found


@contextmanager
def _opened(setup: ReaderSetup, listener: Listener) -> Iterator[CheckedReader]:
    kinds = setup.settings.kinds
    if sys.platform != "linux" and not kinds[0].portable:
        raise DeviceError(
            f'The reader "{setup.settings.kind}" needs Linux. Here, a reader that types works in'
            " the window of `mystery-table run`, and with `tag --reader stdin`."
        )
    with ExitStack() as stack:
        reader = AnyReader(setup, listener) if kinds[1:] else kinds[0].open(setup, listener, stack)
        yield stack.enter_context(closing(reader))
