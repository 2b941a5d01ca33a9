"""ISO/IEC 14443-3 type A: from waking a tag to its whole UID."""

from dataclasses import dataclass
from typing import Protocol

REQA, WUPA, HLTA = 0x26, 0x52, 0x50
LEVELS = (0x93, 0x95, 0x97)
ASK, SELECT = 0x20, 0x70
CASCADE_TAG = 0x88
SAK_MORE, SAK_ISO_DEP = 0x04, 0x20
RANDOM_UID = 0x08


class Garbled(Exception):
    """Something answered, but not in a way that can be trusted."""


class Collision(Garbled):
    """Several tags answered differently."""


class Radio(Protocol):
    def exchange(self, frame: bytes, last_bits: int = 0) -> bytes | None:
        """Sends a frame and returns the answer, or None after a clean silence."""


@dataclass(frozen=True)
class Tag:
    uid: bytes
    sak: int

    @property
    def personal(self) -> bool:
        """A phone or a bank card."""
        return bool(self.sak & SAK_ISO_DEP) or (len(self.uid) == 4 and self.uid[0] == RANDOM_UID)


def with_crc(data: bytes) -> bytes:
    """Appends CRC_A. Working it out here costs less than asking the chip over the bus."""
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ 0x8408 if crc & 1 else crc >> 1
    return data + crc.to_bytes(2, "little")


def with_check_byte(four: bytes) -> bytes:
    return four + bytes([four[0] ^ four[1] ^ four[2] ^ four[3]])


def read_tag(radio: Radio) -> Tag | None:
    """Wakes, selects and halts the tag in the field. None means a clean silence."""
    # WUPA, not REQA: a tag that was halted by the last poll must answer again.
    if radio.exchange(bytes([WUPA]), last_bits=7) is None:
        return None
    try:
        return _select(radio)
    finally:
        # Also after a failure: it sends a half-selected tag back to where WUPA reaches it.
        radio.exchange(with_crc(bytes([HLTA, 0])))


def _select(radio: Radio) -> Tag:
    uid = b""
    for level in LEVELS:
        part = radio.exchange(bytes([level, ASK]))
        if part is None or len(part) != 5 or part != with_check_byte(part[:4]):
            raise Garbled
        sak = radio.exchange(with_crc(bytes([level, SELECT]) + part))
        if sak is None or sak != with_crc(sak[:1]):
            raise Garbled
        if not sak[0] & SAK_MORE:
            return Tag(uid + part[:4], sak[0])
        if part[0] != CASCADE_TAG:
            raise Garbled
        uid += part[1:4]
    raise Garbled
