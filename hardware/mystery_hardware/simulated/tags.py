"""Tags that follow the state machine of ISO/IEC 14443-3 type A."""

from enum import Enum, auto

from mystery_hardware.readers.iso14443 import (
    ASK,
    CASCADE_TAG,
    HLTA,
    LEVELS,
    REQA,
    SAK_MORE,
    SELECT,
    WUPA,
    with_check_byte,
    with_crc,
)


class State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


class SimulatedTag:
    def __init__(self, uid: str, sak: int = 0x00) -> None:
        self.uid, self._sak = uid, sak
        rest = bytes.fromhex(uid)
        if len(rest) not in (4, 7, 10):
            raise ValueError(f"a UID has 4, 7 or 10 bytes, and {uid} has {len(rest)}")
        self._parts = []
        while len(rest) > 4:
            self._parts.append(with_check_byte(bytes([CASCADE_TAG]) + rest[:3]))
            rest = rest[3:]
        self._parts.append(with_check_byte(rest))
        self.lose_power()

    def lose_power(self) -> None:
        self.state = self._resting = State.IDLE
        self._level = 0

    def hear(self, frame: bytes, last_bits: int) -> bytes | None:
        if self.state in (State.IDLE, State.HALT):
            return self._woken_by(frame, last_bits)
        if self.state is State.READY and not last_bits and (answer := self._selected_by(frame)):
            return answer
        halts = self.state is State.ACTIVE and frame == with_crc(bytes([HLTA, 0]))
        # Any frame that a woken tag does not expect sends it back in silence.
        self.state = State.HALT if halts else self._resting
        return None

    def _woken_by(self, frame: bytes, last_bits: int) -> bytes | None:
        calls = (REQA, WUPA) if self.state is State.IDLE else (WUPA,)
        if last_bits != 7 or len(frame) != 1 or frame[0] not in calls:
            return None
        self.state, self._resting, self._level = State.READY, self.state, 0
        return bytes([0x04 | (len(self._parts) - 1) << 6, 0x00])

    def _selected_by(self, frame: bytes) -> bytes | None:
        level, part = LEVELS[self._level], self._parts[self._level]
        if frame == bytes([level, ASK]):
            return part
        if frame != with_crc(bytes([level, SELECT]) + part):
            return None
        if self._level + 1 < len(self._parts):
            self._level += 1
            return with_crc(bytes([SAK_MORE]))
        self.state = State.ACTIVE
        return with_crc(bytes([self._sak]))
