"""An MFRC522 that stands in for `spidev.SpiDev`, so that the real driver runs against it."""

import threading

from mystery_hardware.clock import Clock
from mystery_hardware.readers.iso14443 import with_crc
from mystery_hardware.readers.rc522 import (
    ANTENNA,
    ERROR_COLLISION,
    FIFO_SIZE,
    FLUSH,
    IRQ_ERROR,
    IRQ_RX,
    IRQ_TIMER,
    IRQ_TX,
    START_SEND,
    TIMER_AUTO,
    Command,
    Register,
)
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
TAG_WAKES_IN = 0.005


class SimulatedChip:
    def __init__(self, clock: Clock, version: int = 0x92) -> None:
        self._clock, self._version = clock, version
        # The hand that places tags and the driver that polls are on different threads.
        self._lock = threading.Lock()
        self._powered_at: dict[SimulatedTag, float] = {}
        self.reset()

    def place(self, tag: SimulatedTag) -> None:
        with self._lock:
            self._power(tag)

    def lift(self, tag: SimulatedTag) -> None:
        with self._lock:
            self._powered_at.pop(tag, None)

    def reset(self) -> None:
        self._registers = bytearray(0x40)
        self._fifo = bytearray()
        for register, value in _AFTER_RESET.items():
            self._registers[register] = value
        self._registers[Register.VERSION] = self._version

    def xfer2(self, data: list[int]) -> list[int]:
        with self._lock:
            if data[0] & 0x80:
                return [0] + [self._read(address >> 1 & 0x3F) for address in data[:-1]]
            for value in data[1:]:
                self._write(data[0] >> 1, value)
            return [0] * len(data)

    def close(self) -> None:
        """There is nothing to release."""

    def _power(self, tag: SimulatedTag) -> None:
        tag.lose_power()
        self._powered_at[tag] = self._clock.now()

    def _read(self, register: int) -> int:
        if register == Register.FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        return len(self._fifo) if register == Register.FIFO_LEVEL else self._registers[register]

    def _write(self, register: int, value: int) -> None:
        registers = self._registers
        if register == Register.FIFO_DATA:
            self._fifo = (self._fifo + bytes([value]))[:FIFO_SIZE]
        elif register == Register.FIFO_LEVEL:
            if value & FLUSH:
                self._fifo.clear()
        elif register in (Register.COM_IRQ, Register.DIV_IRQ):
            now = registers[register]
            registers[register] = now | value & 0x7F if value & 0x80 else now & ~value
        elif register != Register.VERSION:
            before, registers[register] = registers[register], value
            self._react(register, before, value)

    def _react(self, register: int, before: int, value: int) -> None:
        command = self._registers[Register.COMMAND] & 0x0F
        if register == Register.TX_CONTROL and not before & ANTENNA:
            for tag in self._powered_at:
                self._power(tag)
        elif register == Register.COMMAND and command == Command.SOFT_RESET:
            self.reset()
        elif register == Register.COMMAND and command == Command.CALC_CRC:
            low, high = with_crc(bytes(self._fifo))[-2:]
            self._registers[Register.CRC_LOW], self._registers[Register.CRC_HIGH] = low, high
            self._registers[Register.DIV_IRQ] |= 0x04
            self._fifo.clear()
        elif (
            register == Register.BIT_FRAMING
            and value & START_SEND
            and command == Command.TRANSCEIVE
        ):
            self._transceive(value & 0x07)

    def _transceive(self, last_bits: int) -> None:
        registers, frame = self._registers, bytes(self._fifo)
        field_on = registers[Register.TX_CONTROL] & ANTENNA and registers[Register.TX_ASK] & 0x40
        awake = self._clock.now() - TAG_WAKES_IN
        tags = [tag for tag, since in self._powered_at.items() if field_on and since <= awake]
        answers = {answer for tag in tags if (answer := tag.hear(frame, last_bits))}
        self._fifo = bytearray(max(answers, default=b""))
        registers[Register.ERROR] = ERROR_COLLISION if len(answers) > 1 else 0
        registers[Register.COM_IRQ] |= IRQ_TX
        if answers:
            registers[Register.COM_IRQ] |= IRQ_RX | (IRQ_ERROR if len(answers) > 1 else 0)
        elif registers[Register.T_MODE] & TIMER_AUTO:
            registers[Register.COM_IRQ] |= IRQ_TIMER
