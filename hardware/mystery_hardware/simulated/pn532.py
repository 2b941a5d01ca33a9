"""A PN532 that stands in for `spidev.SpiDev`, or for the far end of a serial port."""

import threading

from mystery_hardware.readers.iso14443 import Tag
from mystery_hardware.readers.pn532 import (
    FIELD,
    IC,
    LIST_TARGETS,
    RETRIES,
    RF_CONFIGURATION,
)
from mystery_hardware.readers.pn532_links import REVERSED, SPI_READ, SPI_STATUS, SPI_WRITE

ACK = bytes.fromhex("0000FF00FF00")
GET_VERSION, SAM_CONFIGURATION = 0x02, 0x14


class SimulatedPN532:
    """It models the frames, and which tags answer. Nothing takes any time."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        # This says whether each tag has been read since it last had no power.
        self._tags: dict[Tag, bool] = {}
        self.plugged_in = True
        self.reset()

    def place(self, uid: str, sak: int = 0) -> Tag:
        with self._lock:
            self._tags[tag := Tag(bytes.fromhex(uid), sak)] = False
            return tag

    def lift(self, tag: Tag) -> None:
        with self._lock:
            del self._tags[tag]

    def reset(self) -> None:
        """Resets as a dip in the supply does, leaving it asleep and set to search for ever."""
        with self._lock:
            self._frames: list[bytes] = []
            self._awake, self._gives_up = False, False
            self._tags = dict.fromkeys(self._tags, False)

    def xfer2(self, data: list[int]) -> list[int]:
        sent, answer = bytes(data).translate(REVERSED), b""
        with self._lock:
            if sent[0] == SPI_WRITE:
                self._frames = self.hear(sent[1:])
            elif sent[0] == SPI_STATUS:
                answer = bytes([bool(self._frames)])
            elif sent[0] == SPI_READ and self._frames:
                answer = self._frames.pop(0)
        return list((b"\0" + answer).ljust(len(data), b"\0")[: len(data)].translate(REVERSED))

    def hear(self, data: bytes) -> list[bytes]:
        """Returns the frames with which it answers those bytes."""
        _, _, frame = data.partition(b"\0\xff")
        if not self.plugged_in or len(frame) < 5 or (frame[0] + frame[1]) % 256:
            return []
        body = frame[2 : 3 + frame[0]]
        if sum(body) % 256 or body[0] != 0xD4:
            return []
        with self._lock:
            self._awake |= body[1] == SAM_CONFIGURATION
            if not self._awake:
                return []
            answer = self._obey(body[1], body[2:-1])
        return [ACK] if answer is None else [ACK, _frame(bytes([0xD5, body[1] + 1]) + answer)]

    def close(self) -> None:
        """Does nothing, because there is nothing to release."""

    def _obey(self, command: int, values: bytes) -> bytes | None:
        if command == GET_VERSION:
            return bytes([IC, 1, 6, 7])
        if command == RF_CONFIGURATION and values == bytes([FIELD, 0]):
            self._tags = dict.fromkeys(self._tags, False)
        elif command == RF_CONFIGURATION and values[0] == RETRIES:
            self._gives_up = values[3] != 0xFF
        elif command == LIST_TARGETS:
            return self._list(values[0])
        return b""

    def _list(self, most: int) -> bytes | None:
        # The highest UID wins each collision, whichever came first.
        fresh = [tag for tag, read in self._tags.items() if not read]
        found = sorted(fresh, key=lambda tag: tag.uid, reverse=True)[:most]
        self._tags.update(dict.fromkeys(found, True))
        rows = [bytes([n, 0, 0x44, t.sak, len(t.uid)]) + t.uid for n, t in enumerate(found, 1)]
        return bytes([len(found)]) + b"".join(rows) if found or self._gives_up else None


def _frame(body: bytes) -> bytes:
    return bytes([0, 0, 0xFF, len(body), -len(body) % 256, *body, -sum(body) % 256, 0])
