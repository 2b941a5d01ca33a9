"""Our reader beside pi-rc522 and mfrc522, on one simulated chip: `python benchmarks/reader.py`.

Time is modelled: air time, wire time and 20 µs for each SPI call. Python's own time is not in it.
With --real-time it is the wall clock's, with tags that wake in 2 ms, as most do.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from random import Random
from statistics import median
from unittest.mock import patch

from mystery_hardware.clock import Clock, RealClock, VirtualClock
from mystery_hardware.events import Tap
from mystery_hardware.readers.bus import Mfrc522Bus, SpiBus, open_spidev
from mystery_hardware.readers.iso14443 import air_time
from mystery_hardware.readers.rc522 import RC522
from mystery_hardware.readers.reader import DOZE_AFTER, RC522Reader
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.field import TAG_WAKES_IN, Interference
from mystery_hardware.simulated.modules import SimulatedPi
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_hardware.wiring import Wiring

ARRIVALS, NOISY_TAPS = 200, 2000
HZ = Wiring().spi_hz
# WUPA and its answer, then for each of two levels: ask, five bytes, select, SAK.
AIR = sum(map(air_time, (7, 16, *2 * (16, 40, 72, 24))))

# Polls once and rests. Calls back with a UID as soon as it has one.
Found = Callable[[str], None]
Driver = Callable[[Clock, Found], Callable[[], None]]


def ours(clock: Clock, found: Found, hz: int = HZ, package: bool = False) -> Callable[[], None]:
    bus = Mfrc522Bus(0, 0, hz, 25) if package else SpiBus(open_spidev(0, 0, hz))
    reader = RC522Reader(RC522(bus, clock), clock, lambda e: isinstance(e, Tap) and found(e.uid))
    return lambda: clock.sleep(reader.poll())


def pi_rc522(clock: Clock, found: Found, hz: int = 1_000_000) -> Callable[[], None]:
    rfid = import_module("pirc522").RFID(speed=hz, pin_irq=None)
    return lambda: (uid := rfid.read_id()) and found(bytes(uid).hex().upper())


def mfrc522(clock: Clock, found: Found) -> Callable[[], None]:
    simple = import_module("mfrc522").SimpleMFRC522()
    return lambda: (number := simple.read_id_no_block()) and found(f"{number:X}")


DRIVERS: list[tuple[str, str | None, Driver]] = [
    ("ours, 2 MHz (default)", None, ours),
    ("ours, 1 MHz", None, partial(ours, hz=1_000_000)),
    ("ours, mfrc522 bus, 2 MHz", "mfrc522", partial(ours, package=True)),
    ("pi-rc522, 1 MHz (default)", "pirc522", pi_rc522),
    ("pi-rc522, 2 MHz", "pirc522", partial(pi_rc522, hz=HZ)),
    ("mfrc522, 1 MHz (default)", "mfrc522", mfrc522),
]


class Trial:
    def __init__(
        self, driver: Driver, clock: Clock | None = None, bus: Clock | None = None
    ) -> None:
        """With no `clock`, all time is modelled. Otherwise transfers take their time on `bus`."""
        self.clock, self.dice = clock or VirtualClock(), Random(1)
        self.pi = SimulatedPi(SimulatedChip(self.clock), bus if clock else self.clock)
        self.reads: list[tuple[float, str]] = []
        with patch.dict(sys.modules, self.pi.modules()):
            self.poll = driver(self.clock, lambda uid: self.reads.append((self.clock.now(), uid)))
        self.poll()

    def sticker(self) -> SimulatedTag:
        return SimulatedTag("04A1B2" + self.dice.randbytes(4).hex().upper())

    def run_for(self, seconds: float) -> None:
        end = self.clock.now() + seconds
        while self.clock.now() < end:
            self.poll()

    def empty_poll(self) -> int:
        before = self.pi.transfers
        self.poll()
        return self.pi.transfers - before

    def bus_idle(self) -> float:
        began, busy = self.clock.now(), self.pi.busy
        self.run_for(2)
        return 1 - (self.pi.busy - busy) / (self.clock.now() - began)

    def arrival(self, pause: float) -> tuple[float, bool]:
        """Seconds from a sticker's arrival, at any moment of a poll, to its UID; and if whole."""
        began = self.clock.now()
        self.poll()
        tag, after = self.sticker(), self.dice.random() * (self.clock.now() - began)
        arrived = self.clock.now() + after
        self.reads.clear()
        self.pi.chip.place(tag, after)
        while not self.reads:
            self.poll()
        self.pi.chip.lift(tag)
        self.run_for(pause)
        return self.reads[0][0] - arrived, self.reads[0][1] == tag.uid


class SpinningClock(RealClock):
    """A sleep of a few microseconds would overshoot many times over."""

    def sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            pass


def real_time() -> None:
    print("| transfers | ours | pi-rc522 | ratio | our bus idle |")
    for name, bus in (("take their time", SpinningClock()), ("take no time", None)):
        with patch("mystery_hardware.simulated.field.TAG_WAKES_IN", 0.002):
            mine, theirs = Trial(ours, RealClock(), bus), Trial(pi_rc522, RealClock(), bus)
            # In turns, so that both meet the same load on the machine.
            waits = [(_alone(mine), theirs.arrival(0)[0]) for _ in range(ARRIVALS)]
        our, their = map(median, zip(*waits, strict=True))
        mine.run_for(1)
        print(
            f"| {name} | {our * 1e3:.1f} ms | {their * 1e3:.1f} ms | {their / our:.1f}x |"
            f" {mine.bus_idle():.1%} |"
        )


def _alone(trial: Trial) -> float:
    trial.run_for(0.1)
    return trial.arrival(0)[0]


def dozing() -> None:
    trial, waits = Trial(ours), []
    for _ in range(ARRIVALS):
        trial.clock.sleep(DOZE_AFTER)
        waits.append(trial.arrival(0.7)[0])
    print(f"\nOurs, dozing: median {median(waits) * 1e3:.1f} ms, worst {max(waits) * 1e3:.1f} ms")


def compare(name: str, driver: Driver) -> None:
    trial = Trial(driver)
    transfers, idle = trial.empty_poll(), trial.bus_idle()
    # Ours remembers a piece for a moment after it has left; the others have no such state.
    pause = 0.7 if name.startswith("ours") else 0
    waits, whole = zip(*(trial.arrival(pause) for _ in range(ARRIVALS)), strict=True)
    trial.pi.chip.place(trial.sticker())
    print(
        f"| {name} | {median(waits) * 1e3:.1f} ms | {max(waits) * 1e3:.1f} ms | {transfers:,} |"
        f" {idle:.1%} | {trial.bus_idle():.1%} | {sum(whole) / ARRIVALS:.0%} |"
    )


def quick_taps(mishaps: float) -> None:
    trial, tags = Trial(ours), []
    trial.pi.chip.disturb(Interference(trial.dice, lost=mishaps, parity=mishaps))
    for number in range(1, NOISY_TAPS + 1):
        # Placed and lifted on time, even in the middle of a poll.
        tags.append(trial.sticker())
        after = 0.2 * number - trial.clock.now()
        trial.pi.chip.place(tags[-1], after, stays=0.12)
        trial.run_for(after + 0.12)
        trial.pi.chip.lift(tags[-1])
    read, tapped = [uid for _, uid in trial.reads], {tag.uid for tag in tags}
    print(
        f"| {mishaps:.1%} | {len(tapped - set(read))} | {len(read) - len(set(read))} |"
        f" {len(set(read) - tapped)} |"
    )


def main() -> None:
    if "--real-time" in sys.argv:
        real_time()
        return
    print(
        f"Floor: {TAG_WAKES_IN * 1e3:.0f} ms for the tag to wake + {AIR * 1e3:.1f} ms on the air\n"
    )
    print("| driver | median | worst | empty poll | bus idle | with a tag on it | whole UIDs |")
    for name, needs, driver in DRIVERS:
        if needs and not find_spec(needs):
            print(f"| {name} | missing: pip install --no-deps mfrc522 pi-rc522 |")
        else:
            compare(name, driver)
    dozing()
    print(f"\n{NOISY_TAPS:,} stickers, each held for 120 ms, one every 200 ms")
    print("| replies lost, and as many garbled | missed | counted twice | made up |")
    for mishaps in (0, 1 / 16, 1 / 8):
        quick_taps(mishaps)


if __name__ == "__main__":
    main()
