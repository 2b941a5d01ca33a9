"""Wakes a tag and reads its whole UID, by ISO/IEC 14443-3 type A."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

REQA, WUPA, HLTA = 0x26, 0x52, 0x50
LEVELS = (0x93, 0x95, 0x97)
UID_SIZES = (4, 7, 10)
ASK, SELECT = 0x20, 0x70
CASCADE_TAG = 0x88
SAK_MORE, SAK_ISO_DEP = 0x04, 0x20
RANDOM_UID = 0x08
CRC_A = 0x6363

CARRIER_HZ = 13.56e6
# This pause comes between a frame and its answer, and again before the next frame.
TURNAROUND = 1236 / CARRIER_HZ


class Garbled(Exception):
    """Something answered, but not in a way that can be trusted."""


class Collision(Garbled):
    """Several tags answered differently."""


class Radio(Protocol):
    def exchange(self, frame: bytes, expect: int, last_bits: int = 0) -> bytes | None:
        """Sends a frame. Returns the answer of `expect` bytes, or None after a clean silence."""


@dataclass(frozen=True)
class Tag:
    uid: bytes
    sak: int = 0

    @property
    def personal(self) -> bool:
        """Returns whether this is a phone or a bank card."""
        return bool(self.sak & SAK_ISO_DEP) or (len(self.uid) == 4 and self.uid[0] == RANDOM_UID)


def air_time(bits: int) -> float:
    """Returns a frame's seconds, with its start, end and parity bits and the pause before it."""
    return TURNAROUND + (bits + bits // 8 + 2) * 128 / CARRIER_HZ


def frame_bits(frame: bytes, last_bits: int) -> int:
    return len(frame) * 8 - (-last_bits % 8)


def with_crc(data: bytes, crc: int = CRC_A) -> bytes:
    """Appends CRC_A. Working it out here costs less than asking the chip over the bus."""
    for byte in data:
        # This folds the eight shifts by the reflected polynomial 8408 into one step.
        mixed = (byte ^ crc) & 0xFF
        mixed ^= mixed << 4 & 0xFF
        crc = crc >> 8 ^ mixed << 8 ^ mixed << 3 ^ mixed >> 4
    return data + crc.to_bytes(2, "little")


def with_check_byte(four: bytes) -> bytes:
    return four + bytes([four[0] ^ four[1] ^ four[2] ^ four[3]])


def cascade(uid: bytes) -> list[bytes]:
    """Returns a UID as it goes over the air, with five bytes for each level."""
    if len(uid) == 4:
        return [with_check_byte(uid)]
    return [with_check_byte(bytes([CASCADE_TAG]) + uid[:3]), *cascade(uid[3:])]


def wake(radio: Radio, call: int) -> bool:
    """Returns whether anything answers. Tags of two kinds collide here, which does no harm."""
    try:
        return radio.exchange(bytes([call]), expect=2, last_bits=7) is not None
    except Garbled:
        return True


def identify(radio: Radio) -> Tag:
    """Selects the one tag that is awake. It confirms each level, so no UID is ever made up."""
    uid = b""
    for level in LEVELS:
        part = radio.exchange(bytes([level, ASK]), expect=5)
        if part is None or part != with_check_byte(part[:4]):
            raise Garbled
        sak = _select(radio, level, part)
        if sak is None or sak != with_crc(sak[:1]):
            raise Garbled
        if not sak[0] & SAK_MORE:
            return Tag(uid + part[:4], sak[0])
        if part[0] != CASCADE_TAG:
            raise Garbled
        uid += part[1:4]
    raise Garbled


def call_by_uid(radio: Radio, uid: bytes) -> bool:
    """Selects one tag among any that are awake, and returns whether it is there."""
    for level, part in zip(LEVELS, cascade(uid), strict=False):
        # Only that tag would answer at all, so even a garbled answer counts.
        with suppress(Garbled):
            if _select(radio, level, part) is None:
                return False
    return True


def halt(radio: Radio) -> None:
    """Halts the selected tag, which then ignores REQA. Others return to their earlier state."""
    with suppress(Garbled):
        radio.exchange(with_crc(bytes([HLTA, 0])), expect=0)


def dismiss(radio: Radio) -> None:
    """After a failed read, sends every tag back unhalted, so that REQA finds it again."""
    # A tag whose last answer was lost is selected, and HLTA alone would halt it unread.
    wake(radio, REQA)
    halt(radio)


def _select(radio: Radio, level: int, part: bytes) -> bytes | None:
    return radio.exchange(with_crc(bytes([level, SELECT]) + part), expect=3)
