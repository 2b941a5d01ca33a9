"""The MFRC522 chip, as a radio that exchanges frames."""

from enum import IntEnum

from mystery_hardware.clock import Clock
from mystery_hardware.events import DeviceError
from mystery_hardware.readers.bus import RegisterBus
from mystery_hardware.readers.iso14443 import Collision, Garbled


class Register(IntEnum):
    COMMAND = 0x01
    COM_IRQ = 0x04
    DIV_IRQ = 0x05
    ERROR = 0x06
    FIFO_DATA = 0x09
    FIFO_LEVEL = 0x0A
    CONTROL = 0x0C
    BIT_FRAMING = 0x0D
    COLL = 0x0E
    MODE = 0x11
    TX_CONTROL = 0x14
    TX_ASK = 0x15
    CRC_HIGH = 0x21
    CRC_LOW = 0x22
    RF_CFG = 0x26
    T_MODE = 0x2A
    T_PRESCALER = 0x2B
    T_RELOAD_HIGH = 0x2C
    T_RELOAD_LOW = 0x2D
    VERSION = 0x37


class Command(IntEnum):
    IDLE = 0x0
    CALC_CRC = 0x3
    TRANSMIT = 0x4
    TRANSCEIVE = 0xC
    SOFT_RESET = 0xF


POWER_DOWN = 0x10
IRQ_TX, IRQ_RX, IRQ_IDLE, IRQ_ERROR, IRQ_TIMER = 0x40, 0x20, 0x10, 0x02, 0x01
ERROR_COLLISION, ERROR_ANY = 0x08, 0x1F
FLUSH = START_SEND = TIMER_AUTO = 0x80
ANTENNA = 0x03
FIFO_SIZE = 64

# A tag may need this long in a new field before it answers.
FIELD_SETTLES = 0.005
# The chip's own timer ends a silence after 1 ms; this only catches a chip that raises no flag.
DEADLINE = 0.05


class RC522:
    def __init__(self, bus: RegisterBus, clock: Clock) -> None:
        self._bus, self._clock = bus, clock

    def start(self) -> None:
        """Resets the chip and turns its field on."""
        bus = self._bus
        bus.write(Register.COMMAND, Command.SOFT_RESET)
        deadline = self._clock.now() + DEADLINE
        while bus.read(Register.COMMAND)[0] & POWER_DOWN and self._clock.now() < deadline:
            self._clock.sleep(0.001)
        # Clones report all sorts of versions and work well; only a dead bus reads as these two.
        if (version := bus.read(Register.VERSION)[0]) in (0x00, 0xFF):
            raise DeviceError(
                f"The reader does not answer (it reads {version:02X})."
                " Check its 3.3V, GND, SDA, SCK, MOSI, MISO and RST wires."
            )
        bus.write(Register.T_MODE, TIMER_AUTO)
        bus.write(Register.T_PRESCALER, 0xA9)  # 25 µs a count
        bus.write(Register.T_RELOAD_HIGH, 0)
        bus.write(Register.T_RELOAD_LOW, 39)
        bus.write(Register.TX_ASK, 0x40)
        bus.write(Register.MODE, 0x3D)
        bus.write(Register.TX_CONTROL, 0x80 | ANTENNA)
        self._clock.sleep(FIELD_SETTLES)

    def is_started(self) -> bool:
        """False once the chip has reset itself, which its version register would not show."""
        return self._bus.read(Register.T_MODE)[0] == TIMER_AUTO

    def exchange(self, frame: bytes, last_bits: int = 0) -> bytes | None:
        bus = self._bus
        bus.write(Register.COMMAND, Command.IDLE)
        bus.write(Register.COM_IRQ, 0x7F)
        bus.write(Register.FIFO_LEVEL, FLUSH)
        bus.write(Register.FIFO_DATA, *frame)
        bus.write(Register.COMMAND, Command.TRANSCEIVE)
        bus.write(Register.BIT_FRAMING, START_SEND | last_bits)
        flags = self._wait()
        error, level = bus.read(Register.ERROR, Register.FIFO_LEVEL)
        if error & ERROR_COLLISION:
            raise Collision
        if error & ERROR_ANY or level > FIFO_SIZE:
            raise Garbled
        return bus.read(*[Register.FIFO_DATA] * level) if flags & IRQ_RX else None

    def close(self) -> None:
        self._bus.close()

    def _wait(self) -> int:
        deadline = self._clock.now() + DEADLINE
        while True:
            late = self._clock.now() > deadline
            flags = self._bus.read(Register.COM_IRQ)[0]
            if flags & (IRQ_RX | IRQ_TIMER):
                return flags
            if late:
                raise DeviceError("The reader has stopped answering. Check its wires.")
            self._clock.sleep(0.0003)
