"""Drives the PN532 through Adafruit's library, over our own link."""

import os
from contextlib import suppress
from typing import Any

from mystery_hardware.clock import Clock
from mystery_hardware.readers.faults import Fault, ReaderError
from mystery_hardware.readers.iso14443 import UID_SIZES, Garbled, Tag
from mystery_hardware.readers.pn532_links import Link, likely_ports, open_link
from mystery_hardware.readers.rc522 import CHECK_EVERY, FIELD_SETTLES
from mystery_hardware.wiring import Wiring

# These commands, and the items of RF_CONFIGURATION, come from NXP's user manual UM0701.
SET_PARAMETERS, RF_CONFIGURATION, LIST_TARGETS = 0x12, 0x32, 0x4A
FIELD, RETRIES = 0x01, 0x05
TYPE_A, IC = 0x00, 0x32
# A healthy chip answers in a few milliseconds, or with two tags to read, a few tens.
DEADLINE = 0.15
LOOK_AGAIN = 0.001


class PN532:
    rest = 0.01
    most: int | None = 2

    def __init__(self, link: Link, clock: Clock) -> None:
        self._link, self._clock = link, clock
        try:
            self._library = _library_on(link, clock)
            ic, version, revision, _ = self._library.firmware_version
        except (OSError, RuntimeError, IndexError, ValueError) as error:
            raise _silent(link.name) from error
        if ic != IC:
            raise _silent(link.name)
        self.name = f"PN532, version {version}.{revision}, on {link.name}"
        self._set_up_due = 0.0
        self._tags_awake = False

    def tags(self) -> list[Tag]:
        if self._clock.now() >= self._set_up_due:
            self._set_up()
        if self._tags_awake:
            # A tag that has been read keeps quiet until it has been without power.
            self._call(RF_CONFIGURATION, FIELD, 0)
            self._clock.sleep(FIELD_SETTLES)
            self._call(RF_CONFIGURATION, FIELD, 1)
            self._clock.sleep(FIELD_SETTLES)
        listed = self._call(LIST_TARGETS, 2, TYPE_A)
        self._tags_awake = listed != b"\0"
        return _tags_in(listed)

    def close(self) -> None:
        with suppress(OSError):
            self._link.close()

    def _set_up(self) -> None:
        """Configures the chip. This is repeated often, in case the chip has reset itself."""
        self._set_up_due = self._clock.now() + CHECK_EVERY
        # By default it would open a conversation with any phone or bank card.
        self._call(SET_PARAMETERS, 0)
        # By default it would search until a tag came, so an empty reader would look faulty.
        self._call(RF_CONFIGURATION, RETRIES, 0xFF, 1, 1)
        self._call(RF_CONFIGURATION, FIELD, 1)

    def _call(self, command: int, *values: int) -> bytes:
        try:
            answer = self._library.call_function(command, 40, bytes(values), DEADLINE)
        except (OSError, RuntimeError, IndexError) as error:
            raise _unsteady(self._link.name) from error
        if answer is None:
            raise _unsteady(self._link.name)
        return bytes(answer)


def find_pn532(port: str, wiring: Wiring, clock: Clock) -> PN532:
    """Opens that port or, with none, the first likely port on which a PN532 answers."""
    ports = [port] if port else likely_ports()
    for each in ports:
        try:
            return _start(open_link(each, wiring), clock)
        except ReaderError:
            if port:
                raise
    raise _silent(" or ".join(ports))


def _start(link: Link, clock: Clock) -> PN532:
    try:
        return PN532(link, clock)
    except ReaderError:
        with suppress(OSError):
            link.close()
        raise


def _tags_in(listed: bytes) -> list[Tag]:
    """Parses a count and then each tag's number, ATQA, SAK, UID length and UID."""
    tags, rest = [], listed[1:]
    while len(rest) > 5 and rest[4] in UID_SIZES and len(rest) >= 5 + rest[4]:
        tags.append(Tag(rest[5 : 5 + rest[4]], rest[3]))
        rest = rest[5 + rest[4] :]
    if rest or listed[:1] != bytes([len(tags)]):
        raise Garbled
    return tags


def _library_on(link: Link, clock: Clock) -> Any:
    """Gives the library our link, since its own need Blinka's pins and wait in 10 ms steps."""
    # Blinka comes with the library. If it saw a Pi, it would load a pin library and take pins.
    os.environ.update(BLINKA_FORCEBOARD="GENERIC_LINUX_PC", BLINKA_FORCECHIP="GENERIC_X86")
    from adafruit_pn532 import adafruit_pn532

    class OnLink(adafruit_pn532.PN532):  # type: ignore[misc]
        def _wakeup(self) -> None:
            link.wake()
            self.low_power = False
            self.SAM_configuration()

        def _wait_ready(self, timeout: float) -> bool:
            end = clock.now() + min(timeout, DEADLINE)
            while True:
                # The time is read first, so that a thread that was held up still gets one look.
                late = clock.now() >= end
                if (ready := link.ready()) or late:
                    return ready
                clock.sleep(LOOK_AGAIN)

        def _read_data(self, count: int) -> bytes:
            return link.read(count)

        def _write_data(self, framebytes: bytes) -> None:
            link.write(framebytes)

    return OnLink()


def _silent(where: str) -> ReaderError:
    return ReaderError(
        Fault.PN532_SILENT,
        f"No PN532 answers on {where}. Set its two switches for SPI or for HSU, and cut its power"
        " for a moment. Check its wires: on a serial port, its TX goes to the Pi's RX.",
    )


def _unsteady(where: str) -> ReaderError:
    return ReaderError(
        Fault.UNSTEADY,
        f"The PN532 on {where} keeps breaking off. Check its wires and the power supply.",
    )
