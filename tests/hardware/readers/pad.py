"""The real reader on a simulated chip, polled as its thread would poll it."""

from mystery_hardware.clock import VirtualClock
from mystery_hardware.readers.bus import SpiBus
from mystery_hardware.readers.rc522 import RC522
from mystery_hardware.readers.reader import RC522Reader
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.tags import SimulatedTag

STICKER, ITS_NEIGHBOUR, FOB, LONG = (
    "04A1B2C3D4E580",
    "04A1B2FFEEDD80",
    "E0020755",
    "04A1B2C3D4E5F6071829",
)


class Polled:
    def __init__(self):
        self.clock, self.events, self.reader, self._due = VirtualClock(), [], None, 0

    def wait(self, seconds):
        end = self.clock.now() + seconds
        while self._due < end:
            self.clock.sleep(max(self._due - self.clock.now(), 0))
            rest = self.reader.poll()
            self._due = self.clock.now() + rest
        self.clock.sleep(max(end - self.clock.now(), 0))


class Pad(Polled):
    def __init__(self, *lying_there, version=0x92, bus=SpiBus, reset_pin=None, **options):
        super().__init__()
        self.chip = SimulatedChip(self.clock, version)
        self.tags = self.place(*lying_there)
        radio = RC522(bus(self.chip), self.clock, reset_pin=reset_pin)
        self.reader = RC522Reader(radio, self.clock, self.events.append, **options)
        self.wait(0.1)

    def place(self, *tags):
        tags = [SimulatedTag(tag) if isinstance(tag, str) else tag for tag in tags]
        for tag in tags:
            self.chip.place(tag)
        return tags

    def hold(self, seconds, *tags):
        placed = self.place(*tags)
        self.wait(seconds)
        for tag in placed:
            self.chip.lift(tag)
