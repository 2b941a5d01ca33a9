"""Tags that follow the state machine of ISO/IEC 14443-3 type A."""

from enum import Enum, auto
from typing import NamedTuple

from mystery_hardware.readers.iso14443 import (
    HLTA,
    LEVELS,
    REQA,
    SAK_MORE,
    SELECT,
    UID_SIZES,
    WUPA,
    cascade,
    frame_bits,
    with_crc,
)


class State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


class Bits(NamedTuple):
    """An answer, which need not be whole bytes. The lowest bit is the first on the air."""

    value: int
    length: int

    @classmethod
    def of(cls, data: bytes) -> "Bits":
        return cls(int.from_bytes(data, "little"), len(data) * 8)


class SimulatedTag:
    def __init__(self, uid: str, sak: int = 0x00) -> None:
        self.uid, self._sak = uid, sak
        whole = bytes.fromhex(uid)
        if len(whole) not in UID_SIZES:
            raise ValueError(f"a UID has 4, 7 or 10 bytes, and {uid} has {len(whole)}")
        self._parts = cascade(whole)
        self.lose_power()

    def lose_power(self) -> None:
        self.state = self._resting = State.IDLE
        self._level = 0

    def hear(self, frame: bytes, last_bits: int) -> Bits | None:
        if self.state in (State.IDLE, State.HALT):
            return self._woken_by(frame, last_bits)
        if self.state is State.READY and len(frame) >= 2 and frame[0] == LEVELS[self._level]:
            respond = self._selected_by if frame[1] == SELECT else self._asked_by
            if answer := respond(frame, last_bits):
                return answer
        halts = self.state is State.ACTIVE and frame == with_crc(bytes([HLTA, 0]))
        # An unexpected frame sends a woken tag back to rest without an answer.
        self.state = State.HALT if halts and not last_bits else self._resting
        return None

    def _woken_by(self, frame: bytes, last_bits: int) -> Bits | None:
        calls = (REQA, WUPA) if self.state is State.IDLE else (WUPA,)
        if last_bits != 7 or len(frame) != 1 or frame[0] & 0x7F not in calls:
            return None
        self.state, self._resting, self._level = State.READY, self.state, 0
        return Bits(0x04 | (len(self._parts) - 1) << 6, 16)

    def _asked_by(self, frame: bytes, last_bits: int) -> Bits | None:
        """Answers an anticollision frame with the rest of this level, if its start matches."""
        sent = frame_bits(frame, last_bits)
        known, part = sent - 16, Bits.of(self._parts[self._level])
        if divmod(frame[1], 16) != divmod(sent, 8) or not 0 <= known < part.length:
            return None
        if (Bits.of(frame[2:]).value ^ part.value) % (1 << known):
            return None
        return Bits(part.value >> known, part.length - known)

    def _selected_by(self, frame: bytes, last_bits: int) -> Bits | None:
        if last_bits or frame != with_crc(frame[:2] + self._parts[self._level]):
            return None
        if self._level + 1 < len(self._parts):
            self._level += 1
            return Bits.of(with_crc(bytes([SAK_MORE])))
        self.state = State.ACTIVE
        return Bits.of(with_crc(bytes([self._sak])))
