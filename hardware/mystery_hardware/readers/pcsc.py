"""PC/SC readers, such as the ACR122U, through pyscard and the pcscd service."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from mystery_hardware.readers.faults import Fault, ReaderError
from mystery_hardware.readers.iso14443 import SAK_ISO_DEP, UID_SIZES, Garbled, Tag

USB_DEVICES = Path("/sys/bus/usb/devices")
GET_UID, SUCCESS = [0xFF, 0xCA, 0, 0, 0], [0x90, 0]
# By part 3 of the PC/SC standard, a contactless card's ATR starts 3B 8x 80 01, and goes on like
# this if the card is only memory. The rest are phones and bank cards.
CONTACTLESS, MEMORY_CARD = bytes.fromhex("8001"), bytes.fromhex("804F0CA000000306")
# pcscd answers the moment that a card comes or goes, so this wait delays no tap.
WAIT_MS = 50
LIST_EVERY = 20


class Pcsc:
    """Watches every reader that pcscd has, since one device often shows as several."""

    rest: float = 0
    most: int | None = None

    def __init__(self) -> None:
        self._scard = scard = _pyscard()
        result, self._context = scard.SCardEstablishContext(scard.SCARD_SCOPE_SYSTEM)
        self._check(result)
        # These hold each reader's last state and, once its card has been asked, the answer.
        self._states: dict[str, int] = {}
        self._cards: dict[str, Tag | None] = {}
        self._looks = 0
        self.name = ""

    def tags(self) -> list[Tag]:
        scard = self._scard
        if self._looks % LIST_EVERY == 0:
            self._list_readers()
        self._looks += 1
        unread = any(self._unread(reader) for reader in self._states)
        result, states = scard.SCardGetStatusChange(
            self._context, WAIT_MS // 2 if unread else WAIT_MS, list(self._states.items())
        )
        if result != scard.SCARD_E_TIMEOUT:
            self._check(result)
        for reader, state, atr in states:
            self._update(reader, state, bytes(atr))
        return [tag for tag in self._cards.values() if tag]

    def close(self) -> None:
        self._scard.SCardReleaseContext(self._context)

    def _list_readers(self) -> None:
        result, readers = self._scard.SCardListReaders(self._context, [])
        if result != self._scard.SCARD_E_NO_READERS_AVAILABLE:
            self._check(result)
        if not readers:
            raise _no_reader()
        unaware = self._scard.SCARD_STATE_UNAWARE
        self._states = {reader: self._states.get(reader, unaware) for reader in readers}
        self._cards = {reader: tag for reader, tag in self._cards.items() if reader in readers}
        self.name = f"PC/SC reader {readers[0]}"

    def _unread(self, reader: str) -> bool:
        present = self._states[reader] & self._scard.SCARD_STATE_PRESENT
        return bool(present) and reader not in self._cards

    def _update(self, reader: str, state: int, atr: bytes) -> None:
        scard = self._scard
        if state & (scard.SCARD_STATE_UNKNOWN | scard.SCARD_STATE_UNAVAILABLE):
            raise _no_reader()
        # The upper half counts comings and goings, so it shows a card swapped between two looks.
        if not state & scard.SCARD_STATE_PRESENT or state >> 16 != self._states[reader] >> 16:
            self._cards.pop(reader, None)
        self._states[reader] = state & ~scard.SCARD_STATE_CHANGED
        if self._unread(reader):
            self._cards[reader] = self._read(reader, atr)

    def _read(self, reader: str, atr: bytes) -> Tag | None:
        """Returns the tag, or None for a card that has no UID, such as one in a contact slot."""
        contactless = atr[2:4] == CONTACTLESS and atr[1] >> 4 == 8
        if contactless and not atr[4:].startswith(MEMORY_CARD):
            # A phone or a bank card is not even asked for its UID.
            return Tag(b"", SAK_ISO_DEP)
        answer = self._ask(reader)
        if answer[-2:] == SUCCESS and len(answer) - 2 in UID_SIZES:
            return Tag(bytes(answer[:-2]))
        if contactless:
            raise Garbled
        return None

    def _ask(self, reader: str) -> list[int]:
        scard = self._scard
        result, card, protocol = scard.SCardConnect(
            self._context,
            reader,
            scard.SCARD_SHARE_SHARED,
            scard.SCARD_PROTOCOL_T0 | scard.SCARD_PROTOCOL_T1,
        )
        if result in (scard.SCARD_E_SHARING_VIOLATION, scard.SCARD_W_SECURITY_VIOLATION):
            self._check(result)
        if result != scard.SCARD_S_SUCCESS:
            return []
        try:
            result, answer = scard.SCardTransmit(card, protocol, GET_UID)
        finally:
            scard.SCardDisconnect(card, scard.SCARD_LEAVE_CARD)
        return list(answer) if result == scard.SCARD_S_SUCCESS else []

    def _check(self, result: int) -> None:
        scard = self._scard
        if result == scard.SCARD_S_SUCCESS:
            return
        if result == scard.SCARD_W_SECURITY_VIOLATION:
            raise ReaderError(
                Fault.NOT_ALLOWED,
                "pcscd refuses this user. Allow it the polkit actions access_pcsc and"
                " access_card, as the installer does for the table's own user.",
            )
        if result == scard.SCARD_E_SHARING_VIOLATION:
            raise ReaderError(
                Fault.USB_BUSY, "Another program has the PC/SC reader. Stop it first."
            )
        if result in (scard.SCARD_E_UNKNOWN_READER, scard.SCARD_E_READER_UNAVAILABLE):
            raise _no_reader()
        if sys.platform != "linux":
            # Windows runs its smart card service only while a reader is plugged in.
            raise _no_reader()
        raise ReaderError(
            Fault.PCSC_STOPPED,
            f"pcscd does not answer ({scard.SCardGetErrorMessage(result).rstrip('.')}). Run"
            " `sudo apt install pcscd` and `sudo systemctl enable --now pcscd.socket`.",
        )


def _pyscard() -> Any:
    try:
        from smartcard import scard
    except ImportError as error:
        remedy = (
            "Run `sudo apt install python3-pyscard pcscd`, and make the venv with"
            " --system-site-packages."
            if sys.platform == "linux"
            else "Install Mystery Table again."
        )
        cause = f"pyscard cannot be loaded ({error})"
        raise ReaderError(Fault.NO_PACKAGE, f"{cause}. {remedy}") from error
    return scard


def _no_reader() -> ReaderError:
    for driver in USB_DEVICES.glob("*/driver"):
        with suppress(OSError):
            if driver.resolve().name.startswith("pn533"):
                return ReaderError(
                    Fault.PCSC_CLAIMED,
                    "The kernel's pn533 driver has taken the reader. Put `blacklist pn533_usb` in"
                    " /etc/modprobe.d/nfc.conf and reboot, as the installer does.",
                )
    return ReaderError(Fault.USB_MISSING, "No PC/SC reader is plugged in.")
