"""An MFRC522 that stands in for `spidev.SpiDev`, so that the real driver runs against it."""

import math
import threading
from collections.abc import Callable
from functools import partial

from mystery_hardware.clock import Clock
from mystery_hardware.readers.iso14443 import (
    CARRIER_HZ,
    CRC_A,
    TURNAROUND,
    air_time,
    frame_bits,
    with_crc,
)
from mystery_hardware.readers.registers import (
    ANTENNA,
    ERROR_COLLISION,
    ERROR_CRC,
    ERROR_OVERFLOW,
    ERROR_PARITY,
    FIFO_SIZE,
    FLUSH,
    FULL_ASK,
    HARDWARE_CRC,
    IRQ_CRC,
    IRQ_ERROR,
    IRQ_IDLE,
    IRQ_RX,
    IRQ_TIMER,
    IRQ_TX,
    KEEP_AFTER_COLLISION,
    NO_COLLISION_POSITION,
    POWER_DOWN,
    RECEIVER_OFF,
    START_SEND,
    TIMER_AUTO,
    Command,
    Register,
)
from mystery_hardware.simulated.field import Field, Heard, Interference
from mystery_hardware.simulated.tags import SimulatedTag

_AFTER_RESET = {
    Register.COMMAND: 0x20,
    Register.COM_IRQ: 0x14,
    Register.CONTROL: 0x10,
    Register.COLL: 0xA0,
    Register.MODE: 0x3F,
    Register.TX_CONTROL: 0x80,
    Register.RF_CFG: 0x48,
}
_READ_ONLY = (Register.ERROR, Register.CRC_HIGH, Register.CRC_LOW, Register.VERSION)
_CRC_PRESETS = (0x0000, CRC_A, 0xA671, 0xFFFF)
RESET_TAKES = 1024 / (2 * CARRIER_HZ)
# Clocks and the driver add up the same times in another order, and floats round.
_INSTANT = 1e-8


class SimulatedChip:
    """Frames take their time on the air, and each flag rises when the real one would."""

    def __init__(self, clock: Clock, version: int = 0x92) -> None:
        self._clock, self._version = clock, version
        # The hand that places tags and the driver that polls are on different threads.
        self._lock = threading.RLock()
        self._field = Field()
        self._floats_at: int | None = None
        # Set this, and the chip takes commands but never finishes one.
        self.hung = False
        self._writers: dict[int, Callable[[int], None]] = {
            Register.COMMAND: self._command,
            Register.COM_IRQ: partial(self._change_flags, Register.COM_IRQ),
            Register.DIV_IRQ: partial(self._change_flags, Register.DIV_IRQ),
            Register.FIFO_DATA: self._push,
            Register.FIFO_LEVEL: self._flush,
            Register.BIT_FRAMING: self._frame,
            Register.TX_CONTROL: self._switch_antenna,
            **dict.fromkeys(_READ_ONLY, lambda value: None),
        }
        self.reset()

    def place(self, tag: SimulatedTag, after: float = 0, stays: float = math.inf) -> None:
        with self._lock:
            arrives = self._clock.now() + after
            self._field.place(tag, arrives, arrives + stays)

    def lift(self, tag: SimulatedTag) -> None:
        with self._lock:
            self._field.lift(tag)

    def disturb(self, interference: Interference | None) -> None:
        self._field.interference = interference

    def reset(self) -> None:
        """Resets the chip, as a soft reset or a dip in the supply does."""
        with self._lock:
            self._registers, self._fifo = bytearray(0x40), bytearray()
            for register, value in _AFTER_RESET.items():
                self._registers[register] = value
            self._registers[Register.VERSION] = self._version
            # These events are due next, soonest first. Each transfer runs any that are ready.
            self._due: list[tuple[float, Callable[[], None]]] = []
            self._awake_at = self._clock.now() + RESET_TAKES
            self._field.switch(False, self._clock.now())

    def upset(self, register: int, value: int) -> None:
        """Changes one register behind the driver's back, as a spike can."""
        self.xfer2([register << 1, value])

    def unplug(self, reads: int = 0x00) -> None:
        """Until it is plugged in again, every byte is read as `reads`."""
        with self._lock:
            self._floats_at = reads
            self.reset()

    def plug_in(self) -> None:
        self._floats_at = None

    def xfer2(self, data: list[int]) -> list[int]:
        with self._lock:
            if self._floats_at is not None:
                return [self._floats_at] * len(data)
            while self._due and self._due[0][0] <= self._clock.now() + _INSTANT:
                self._due.pop(0)[1]()
            if data[0] & 0x80:
                return [0] + [self._read(address >> 1 & 0x3F) for address in data[:-1]]
            if writer := self._writers.get(data[0] >> 1):
                for value in data[1:]:
                    writer(value)
            elif len(data) > 1:
                self._registers[data[0] >> 1] = data[-1]
            return [0] * len(data)

    def close(self) -> None:
        """Does nothing, because there is nothing to release."""

    def _read(self, register: int) -> int:
        if register == Register.FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if register == Register.COMMAND and self._clock.now() < self._awake_at:
            return self._registers[register] | POWER_DOWN
        return len(self._fifo) if register == Register.FIFO_LEVEL else self._registers[register]

    def _change_flags(self, register: int, value: int) -> None:
        flags = self._registers[register]
        self._registers[register] = flags | value & 0x7F if value & 0x80 else flags & ~value

    def _raise_flags(self, flags: int) -> None:
        self._registers[Register.COM_IRQ] |= flags

    def _push(self, value: int) -> None:
        if len(self._fifo) < FIFO_SIZE:
            self._fifo.append(value)
        else:
            self._registers[Register.ERROR] |= ERROR_OVERFLOW
            self._raise_flags(IRQ_ERROR)

    def _flush(self, value: int) -> None:
        if value & FLUSH:
            self._fifo.clear()
            self._registers[Register.ERROR] &= ~ERROR_OVERFLOW

    def _switch_antenna(self, value: int) -> None:
        self._registers[Register.TX_CONTROL] = value
        self._field.switch(bool(value & ANTENNA), self._clock.now())

    def _command(self, value: int) -> None:
        self._registers[Register.COMMAND], command = value, value & 0x0F
        self._due.clear()
        if command == Command.SOFT_RESET:
            self.reset()
        elif command == Command.CALC_CRC and not self.hung:
            self._calculate_crc()
        elif command == Command.TRANSMIT and not self.hung:
            self._due.append((self._send()[0], self._finish_transmit))

    def _frame(self, value: int) -> None:
        self._registers[Register.BIT_FRAMING] = value & ~START_SEND
        transceiving = self._registers[Register.COMMAND] & 0x0F == Command.TRANSCEIVE
        if value & START_SEND and transceiving and not self.hung:
            self._transceive()

    def _with_crc(self, data: bytes) -> bytes:
        return with_crc(data, _CRC_PRESETS[self._registers[Register.MODE] & 0x03])

    def _calculate_crc(self) -> None:
        low, high = self._with_crc(bytes(self._fifo))[-2:]
        self._registers[Register.CRC_LOW], self._registers[Register.CRC_HIGH] = low, high
        self._registers[Register.DIV_IRQ] |= IRQ_CRC
        self._fifo.clear()

    def _send(self) -> tuple[float, Heard | None]:
        """Empties the FIFO into the air. Returns when sending will end, and the answer."""
        registers, now = self._registers, self._clock.now()
        frame, last_bits = bytes(self._fifo), registers[Register.BIT_FRAMING] & 0x07
        self._fifo.clear()
        if registers[Register.TX_MODE] & HARDWARE_CRC:
            frame = self._with_crc(frame)
        audible = registers[Register.TX_ASK] & FULL_ASK
        heard = self._field.send(frame, last_bits, now) if audible else None
        return now + air_time(frame_bits(frame, last_bits)), heard

    def _finish_transmit(self) -> None:
        self._registers[Register.COMMAND] &= 0xF0
        self._raise_flags(IRQ_TX | IRQ_IDLE)

    def _transceive(self) -> None:
        registers = self._registers
        sent_at, heard = self._send()
        if registers[Register.COMMAND] & RECEIVER_OFF:
            heard = None
        registers[Register.ERROR] &= ERROR_OVERFLOW
        self._due = [(sent_at, partial(self._raise_flags, IRQ_TX))]
        # The start of an answer stops the timer.
        if registers[Register.T_MODE] & TIMER_AUTO:
            period = self._timer_period()
            if not heard or period < TURNAROUND:
                self._due.append((sent_at + period, partial(self._raise_flags, IRQ_TIMER)))
        if heard:
            self._due.append((sent_at + air_time(heard.bits.length), partial(self._receive, heard)))

    def _timer_period(self) -> float:
        mode, low, *reload = self._registers[Register.T_MODE : Register.T_RELOAD_LOW + 1]
        return (2 * ((mode & 0x0F) << 8 | low) + 1) * (int.from_bytes(reload) + 1) / CARRIER_HZ

    def _receive(self, heard: Heard) -> None:
        registers, (value, length) = self._registers, heard.bits
        align = registers[Register.BIT_FRAMING] >> 4 & 0x07
        errors = ERROR_PARITY if heard.bad_parity else 0
        keep, position = registers[Register.COLL] & KEEP_AFTER_COLLISION, NO_COLLISION_POSITION
        if heard.collision is not None:
            errors |= ERROR_COLLISION
            value = value if keep else value % (2 << heard.collision)
            # The chip counts from 1 at the first bit of the FIFO, and writes 32 as 0.
            if (bit := align + heard.collision + 1) <= 32:
                position = bit % 32
        registers[Register.COLL] = keep | position
        registers[Register.CONTROL] = 0x10 | (align + length) % 8
        data = (value << align).to_bytes((align + length + 7) // 8, "little")
        if registers[Register.RX_MODE] & HARDWARE_CRC:
            errors |= 0 if data == self._with_crc(data[:-2]) else ERROR_CRC
            data = data[:-2]
        for byte in data:
            self._push(byte)
        registers[Register.ERROR] |= errors
        self._raise_flags(IRQ_RX | (IRQ_ERROR if errors else 0))
