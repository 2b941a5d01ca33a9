"""The MFRC522 chip, as a radio that exchanges frames."""

from typing import Protocol

from mystery_hardware.clock import Clock
from mystery_hardware.readers.bus import RegisterBus
from mystery_hardware.readers.faults import Fault, ReaderError
from mystery_hardware.readers.iso14443 import Collision, Garbled, air_time, frame_bits
from mystery_hardware.readers.registers import (
    ANTENNA,
    ERROR_ANY,
    ERROR_COLLISION,
    FLUSH,
    FULL_ASK,
    IRQ_ALL,
    IRQ_ERROR,
    IRQ_RX,
    IRQ_TIMER,
    POWER_DOWN,
    START_SEND,
    TIMER_AUTO,
    Command,
    Register,
)
from mystery_hardware.readers.settings import DEFAULT_GAIN, GAINS

# A tag may need this long in a new field before it answers.
FIELD_SETTLES = 0.005
CRYSTAL_STARTS = 0.05
# The chip's timer ends a silence: 12 counts of 25 µs. The standard has a tag start every answer
# that is asked for here after 91 µs, and the start of an answer stops the timer.
PRESCALER, RELOAD, SILENCE = 0xA9, 11, 0.0003
# The standard gives a tag this long to obey HLTA.
HALT_TAKES = 0.001
# This only catches a chip that raises no flag.
DEADLINE = 0.05
LOOK_AGAIN = 0.0003

# One transfer fetches them all. A chip that has reset itself shows it by its antenna being off.
_STATUS = (Register.COM_IRQ, Register.ERROR, Register.FIFO_LEVEL, Register.TX_CONTROL)
# These are the bits that affect sending or hearing, and that no command changes.
_LASTING = {
    Register.STATUS_2: 0xC8,
    Register.CONTROL: 0x10,
    Register.COLL: 0x80,
    **dict.fromkeys((*range(0x11, 0x1A), 0x1C, 0x1D, 0x24, *range(0x26, 0x2E), 0x36), 0xFF),
}
# This is shorter than it takes a piece to count as gone, so a deaf spell cannot count it twice.
CHECK_EVERY = 0.2


class ResetPin(Protocol):
    def on(self) -> None: ...

    def off(self) -> None: ...


class RC522:
    def __init__(
        self,
        bus: RegisterBus,
        clock: Clock,
        gain: int = DEFAULT_GAIN,
        reset_pin: ResetPin | None = None,
    ) -> None:
        self._bus, self._clock, self._gain, self._reset_pin = bus, clock, gain, reset_pin
        self._as_started: dict[int, int] = {}
        self._check_due = 0.0

    def start(self) -> int:
        """Resets the chip, turns its field on, and returns its version."""
        bus = self._bus
        bus.write(Register.COMMAND, Command.SOFT_RESET)
        deadline = self._clock.now() + CRYSTAL_STARTS
        self._clock.sleep(0.001)
        while bus.read(Register.COMMAND)[0] & POWER_DOWN and self._clock.now() < deadline:
            self._clock.sleep(0.001)
        # Clones report all sorts of versions and work well; only a dead bus reads as these two.
        if (version := bus.read(Register.VERSION)[0]) in (0x00, 0xFF):
            raise _dead_bus(version)
        bus.write(Register.FIFO_LEVEL, FLUSH)
        bus.write(Register.T_MODE, TIMER_AUTO)
        bus.write(Register.T_PRESCALER, PRESCALER)
        bus.write(Register.T_RELOAD_HIGH, 0)
        bus.write(Register.T_RELOAD_LOW, RELOAD)
        bus.write(Register.TX_ASK, FULL_ASK)
        bus.write(Register.RF_CFG, GAINS[self._gain] << 4 | 0x08)
        bus.write(Register.MODE, 0x3D)
        bus.write(Register.TX_CONTROL, 0x80 | ANTENNA)
        self._clock.sleep(FIELD_SETTLES)
        # They are read back, because clones differ in the values that a reset leaves.
        self._as_started = found = self._lasting()
        if not found[Register.TX_ASK] & FULL_ASK or found[Register.T_PRESCALER] != PRESCALER:
            raise _unsteady("does not keep what is written to it")
        self._check_due = self._clock.now() + CHECK_EVERY
        return version

    def check(self) -> None:
        """Raises if a spike has upset a register. Such a chip can seem well, and hear nothing."""
        if (now := self._clock.now()) >= self._check_due:
            self._check_due = now + CHECK_EVERY
            if self._lasting() != self._as_started:
                raise _unsteady("keeps losing its settings")

    def hard_reset(self) -> None:
        """Pulses the reset pin, for a chip that no longer listens to commands."""
        if self._reset_pin:
            self._reset_pin.off()
            self._clock.sleep(0.001)
            self._reset_pin.on()
            self._clock.sleep(CRYSTAL_STARTS)

    def exchange(self, frame: bytes, expect: int, last_bits: int = 0) -> bytes | None:
        bus = self._bus
        bus.write(Register.COMMAND, Command.IDLE)
        bus.write(Register.COM_IRQ, IRQ_ALL)
        bus.write(Register.FIFO_DATA, *frame)
        # This clears the last StartSend, which the new command might otherwise act on.
        bus.write(Register.BIT_FRAMING, last_bits)
        bus.write(Register.COMMAND, Command.TRANSCEIVE)
        bus.write(Register.BIT_FRAMING, START_SEND | last_bits)
        flags, error, level = self._wait(air_time(frame_bits(frame, last_bits)), expect)
        if flags & IRQ_RX and not error & ERROR_ANY and level == expect > 0:
            return bus.read(*[Register.FIFO_DATA] * level)
        # Flushing only here, where something may be left over, saves a transfer on every frame.
        if level or error:
            bus.write(Register.FIFO_LEVEL, FLUSH)
        if not flags & (IRQ_RX | IRQ_ERROR):
            return None
        raise Collision if error & ERROR_COLLISION else Garbled

    def close(self) -> None:
        self._bus.close()

    def _lasting(self) -> dict[int, int]:
        values = zip(_LASTING.items(), self._bus.read(*_LASTING), strict=True)
        return {register: value & bits for (register, bits), value in values}

    def _wait(self, sending: float, expect: int) -> tuple[int, int, int]:
        """Sleeps until both the answer and the timer are due, so that one look is enough."""
        clock = self._clock
        takes = sending + (max(air_time(expect * 8), SILENCE) if expect else HALT_TAKES)
        due_at = clock.now() + takes
        clock.sleep(takes)
        while True:
            # The time is read first, so that a thread that was held up still gets one look.
            now = clock.now()
            flags, error, level, antenna = self._bus.read(*_STATUS)
            if antenna == 0xFF or antenna & ANTENNA != ANTENNA:
                raise _unsteady("keeps resetting itself")
            # The error flag can rise in the middle of an answer, which should be heard out.
            if flags & (IRQ_RX | IRQ_TIMER) or (flags & IRQ_ERROR and now > due_at + HALT_TAKES):
                return flags, error, level
            if now > due_at + DEADLINE:
                raise _unsteady("never finishes a command")
            clock.sleep(LOOK_AGAIN)


def _dead_bus(reads: int) -> ReaderError:
    # A Pi pulls MISO down, so a loose one reads 00, just as a chip with no power does.
    fault, likely, others = (
        (Fault.NO_DATA, "SDA and MISO", "3.3V, GND, RST, SCK and MOSI")
        if reads
        else (Fault.NO_POWER, "3.3V, RST and MISO", "GND, SDA, SCK and MOSI")
    )
    return ReaderError(
        fault,
        f"The reader does not answer: it reads {reads:02X}. Check its {likely} wires, then"
        f" {others}, and that its header is soldered on.",
    )


def _unsteady(symptom: str) -> ReaderError:
    return ReaderError(
        Fault.UNSTEADY,
        f"The reader {symptom}. Check its 3.3V, GND and RST wires and the power supply;"
        " with long wires, lower the SPI speed.",
    )
