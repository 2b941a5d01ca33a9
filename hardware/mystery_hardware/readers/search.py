"""Finds a table's reader, whenever it is plugged in."""

import logging
from contextlib import ExitStack, closing
from pathlib import Path

from mystery_hardware.clock import Interval
from mystery_hardware.events import DeviceError, DeviceEvent, Listener, ReaderStatus
from mystery_hardware.readers.faults import RETRY_EVERY, Fault, Health, ReaderError
from mystery_hardware.readers.kinds import READER_KINDS, ReaderKind, ReaderSetup
from mystery_hardware.readers.reader import CheckedReader

log = logging.getLogger(__name__)

SEARCH_EVERY = 1.0
# A newly plugged device shows in these folders, and may take this long to be ready.
SOCKETS = (Path("/sys/bus/usb/devices"), Path("/sys/class/input"))
READY_WITHIN = 5.0


class AnyReader:
    """Keeps to the first kind that answers, until that fails or something else is plugged in."""

    def __init__(self, setup: ReaderSetup, listener: Listener) -> None:
        self._setup, self._listener = setup, listener
        self.health, self._stack = Health(listener), ExitStack()
        # They stay open, so that a piece which rests through a fault is still known after it.
        self._readers: dict[ReaderKind, CheckedReader | None] = {}
        # This is the kind that answered last.
        self.kind: ReaderKind | None = None
        self._search = Interval(setup.clock, SEARCH_EVERY)
        self._plugged_in, self._curious_until = _plugged_in(), 0.0

    def poll(self) -> float:
        rest = self._poll(self.kind) if self.kind else None
        if self._search.due():
            for kind in self._worth_trying(working=rest is not None):
                if (its_rest := self._poll(kind)) is not None:
                    return its_rest
        if rest is not None:
            return rest
        self.health.failed(self._likeliest_error())
        return RETRY_EVERY

    def close(self) -> None:
        self._stack.close()

    def _worth_trying(self, working: bool) -> list[ReaderKind]:
        kinds, now = self._setup.settings.kinds, self._setup.clock.now()
        before, self._plugged_in = self._plugged_in, _plugged_in()
        if self._plugged_in - before:
            self._curious_until = now + READY_WITHIN
        if not (working and self.kind):
            return [kind for kind in kinds if kind is not self.kind]
        return kinds[: kinds.index(self.kind)] if now < self._curious_until else []

    def _poll(self, kind: ReaderKind) -> float | None:
        """Returns how long to rest, or None if no reader of this kind answers."""
        if kind not in self._readers:
            self._readers[kind] = self._open(kind)
        if not (reader := self._readers[kind]):
            return None
        rest, error = reader.poll(), reader.health.error
        # A reader whose last number could not be read is still there.
        if error and error.fault is not Fault.USB_SPELLING:
            return None
        self.kind, self.health.found = kind, reader.health.found
        if error:
            self.health.failed(error)
        else:
            self.health.works()
        return rest

    def _open(self, kind: ReaderKind) -> CheckedReader | None:
        try:
            return self._stack.enter_context(
                closing(kind.open(self._setup, self._hear, self._stack))
            )
        except DeviceError as error:
            # An SPI panel may have the RC522's reset pin, on a table that has another reader.
            log.info("%s", error)
            return None

    def _hear(self, event: DeviceEvent) -> None:
        if not isinstance(event, ReaderStatus):
            self._listener(event)

    def _likeliest_error(self) -> ReaderError:
        errors = {
            kind: reader.health.error
            for kind, reader in self._readers.items()
            if reader and reader.health.error
        }
        for kind, error in errors.items():
            if error.fault not in kind.absent:
                return error
        if self.kind in errors:
            return errors[self.kind]
        names = {kind: name for name, kind in READER_KINDS.items()}
        tried = " ".join(f"[{names[kind]}] {error}" for kind, error in errors.items())
        return ReaderError(Fault.NO_READER, f"No reader of any kind answers. {tried}")


def _plugged_in() -> set[Path]:
    return {entry for folder in SOCKETS for entry in folder.glob("*")}
