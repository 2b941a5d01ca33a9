"""Listens for either kind of USB reader: one that types into the window, or PC/SC."""

from collections import deque
from contextlib import ExitStack, closing
from pathlib import Path

from mystery_hardware.clock import Clock
from mystery_hardware.events import DeviceEvent, Listener, ReaderStatus
from mystery_hardware.readers.faults import Fault
from mystery_hardware.readers.kinds import READER_KINDS
from mystery_hardware.readers.listing import ListingReader
from mystery_hardware.readers.pcsc import Pcsc
from mystery_hardware.readers.reader import polling
from mystery_hardware.readers.usb import UsbReader
from mystery_hardware.readers.window_keys import WindowKeys
from mystery_table.computer.settings_file import load_settings, try_to_save
from mystery_table.computer.settings_options import Settings


class UsbReaders:
    """These are the `ReaderControls` of the window."""

    def __init__(self, data: Path, clock: Clock, listener: Listener) -> None:
        self._data, self._clock, self._listener = data, clock, listener
        self.keys, self._lines = WindowKeys(clock), deque[str](maxlen=1)
        self.use(load_settings(data))
        self._stack = ExitStack()
        self._pcsc = self._stack.enter_context(closing(ListingReader(Pcsc, clock, self._from_pcsc)))
        self._stack.enter_context(polling(self._pcsc))

    @property
    def misspells(self) -> bool:
        return self._typing.health.fault is Fault.USB_SPELLING

    def poll(self) -> None:
        # A line is of use only to a scene that is learning the spelling just now.
        self._lines.clear()
        self._typing.poll()

    def close(self) -> None:
        self._stack.close()

    def use(self, settings: Settings) -> None:
        self.settings, spelling = settings, settings.reader.usb_spelling
        self._typing = UsbReader(
            lambda: self.keys, spelling, self._clock, self._listener, self._lines.append
        )
        self._listener(ReaderStatus(None))

    def save(self) -> bool:
        return try_to_save(self._data, self.settings)

    def reader_name(self) -> str:
        return "" if self._pcsc.health.fault else self._pcsc.health.found

    def typed_lines(self) -> list[tuple[str, str]]:
        return [("", self._lines.popleft()) for _ in range(len(self._lines))]

    def _from_pcsc(self, event: DeviceEvent) -> None:
        """The lack of a PC/SC reader is no fault, since the reader may be one that types."""
        if not (isinstance(event, ReaderStatus) and event.fault in READER_KINDS["pcsc"].absent):
            self._listener(event)
