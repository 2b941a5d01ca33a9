"""Learns how a keyboard-style reader spells a UID, since its digits may be hex or decimal."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from mystery_hardware.readers.iso14443 import UID_SIZES, Tag, cascade, with_check_byte
from mystery_hardware.readers.settings import SPELLINGS

# No reader pads its numbers to this many digits.
MOST_DIGITS = 32
# A sticker's UID starts with its maker's number: NXP's, or Fudan's on copies. A reader that cuts
# it short may put the cascade tag first.
STICKER_STARTS = (b"\x04", b"\x1d", b"\x88\x04", b"\x88\x1d")
# A reader presses the keys of a US keyboard. These layouts make other characters of them.
_AZERTY = str.maketrans("à&é\"'(-§è_!çqm)", "012345667889a:-")
_CZECH = str.maketrans("é+ěľščřťžýáí", "012234556789")


def as_meant(typed: str) -> str:
    """Undoes a French, Belgian, Czech or Slovak layout, on which the digits need the shift key."""
    lower = unicodedata.normalize("NFC", typed).lower()
    if not re.search("[0-9]", lower):
        for telling, layout in (r"[à&\"'(§è_!ç]", _AZERTY), ("[+ěľščřťžýáí]", _CZECH):
            meant = lower.translate(layout)
            if re.search(telling, lower) and re.fullmatch(r"[0-9a-fx\s:-]+", meant):
                return meant.upper()
    elif re.fullmatch(r"[0-9b-fqmx\s]+", lower):
        # With caps lock on, AZERTY gets the digits right and still swaps the letters.
        return lower.translate(_AZERTY).upper()
    return typed


def uid_from(typed: str, spelling: str) -> bytes | None:
    """Returns the UID that was typed, or None if this is no UID in that spelling."""
    digits = re.sub(r"[\s:-]", "", typed).upper()
    if digits.startswith("0X"):
        # The prefix settles the base, whatever the spelling says.
        digits = re.sub(",?0X", "", digits)
        spelling = "hex-reversed" if spelling == "hex-reversed" else "hex"
    in_hex = spelling.startswith("hex")
    if len(digits) > MOST_DIGITS or not re.fullmatch("[0-9A-F]+" if in_hex else "[0-9]+", digits):
        return None
    number = int(digits, 16 if in_hex else 10)
    if spelling == "simplemfrc522":
        five = number.to_bytes(5) if 0 < number < 256**5 else None
        return five[:4] if five and five == with_check_byte(five[:4]) else None
    size = _hex_size(digits) if in_hex else _smallest_size(number)
    if not size or not number:
        return None
    return number.to_bytes(size, "little" if spelling.endswith("reversed") else "big")


def learn(typed: str, known: bytes) -> tuple[str, bool] | None:
    """Returns the spelling in which `typed` is the known UID, and whether it is whole."""
    cuts = (known[:4], known[-4:], cascade(known)[0][:4])
    for whole, uids in ((True, (known,)), (False, cuts)):
        for spelling in SPELLINGS:
            if uid_from(typed, spelling) in uids:
                return spelling, whole
    return None


def spellings_of(typed: str) -> list[str]:
    """Returns the spellings in which this is a UID."""
    return [spelling for spelling in SPELLINGS if uid_from(typed, spelling)]


def is_first_level(typed: str) -> bool:
    """Returns whether this is, in hex, the first five bytes that a tag sends of its UID."""
    digits = re.sub(r"[\s:-]", "", typed)
    five = bytes.fromhex(digits) if re.fullmatch("[0-9A-Fa-f]{10}", digits) else None
    return five is not None and five == with_check_byte(five[:4])


def likeliest_spelling(
    lines: Sequence[str], known: Callable[[str], bool] = lambda _: False
) -> str | None:
    """Guesses a reader's spelling from a few stickers' lines. Returns None if none fits all.

    `known` says whether a UID is on a piece already, which settles it for certain.
    """

    def evidence(spelling: str) -> tuple[int, ...]:
        uids = [uid_from(line, spelling) or b"" for line in lines]
        return (
            sum(known(uid.hex().upper()) for uid in uids),
            # A check byte is right by chance once in 256 times.
            spelling == "simplemfrc522" and len(lines[0].lstrip("0")) > 10,
            sum(uid.startswith(STICKER_STARTS) for uid in uids),
            -sum(Tag(uid).personal for uid in uids),
        )

    fitting = [each for each in SPELLINGS if all(uid_from(line, each) for line in lines)]
    return max(fitting, key=evidence, default=None)


def _smallest_size(number: int) -> int | None:
    return next((size for size in UID_SIZES if number < 256**size), None)


def _hex_size(digits: str) -> int | None:
    """Returns the size of the longest UID that the digits can hold, allowing for padding."""
    size = max((size for size in UID_SIZES if 2 * size <= len(digits)), default=None)
    return size if size and not digits[: -2 * size].strip("0") else None
