"""How keyboard-style readers spell a UID. Digits can be hex or decimal, so nothing is guessed."""

import re

from mystery_hardware.readers.iso14443 import UID_SIZES, cascade, with_check_byte
from mystery_hardware.readers.settings import SPELLINGS

# More than any reader pads its numbers to.
MOST_DIGITS = 32


def uid_from(typed: str, spelling: str) -> bytes | None:
    """The UID that was typed, or None if this is no UID in that spelling."""
    digits = re.sub(r"[\s:-]", "", typed).upper()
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
    """The spelling in which `typed` is the known UID, and whether the UID is whole in it."""
    cuts = (known[:4], known[-4:], cascade(known)[0][:4])
    for whole, uids in ((True, (known,)), (False, cuts)):
        for spelling in SPELLINGS:
            if uid_from(typed, spelling) in uids:
                return spelling, whole
    return None


def _smallest_size(number: int) -> int | None:
    return next((size for size in UID_SIZES if number < 256**size), None)


def _hex_size(digits: str) -> int | None:
    """The longest UID that the digits can hold, if all before it is padding."""
    size = max((size for size in UID_SIZES if 2 * size <= len(digits)), default=None)
    return size if size and not digits[: -2 * size].strip("0") else None
