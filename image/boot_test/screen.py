"""Reading a photograph of the table's screen, as a player would."""

import io
import os
import re
import subprocess
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

# The fill of the chosen row of a list, and the share of the screen that is above the buttons.
CHOSEN, ABOVE_BUTTONS = (168, 220, 59), 0.86


def words(photograph: Path) -> str:
    """In lower case. The letters are light, but for a game's headline and the chosen row."""
    grey = Image.open(photograph).convert("L")
    light = grey.point(lambda level: 0 if level > 150 else 255)
    headline = grey.crop((grey.width // 9, 10, grey.width * 9 // 10, grey.height * 7 // 40))
    return f"{_read(light, layout=11)} {_read(headline, layout=7)} {chosen_row(photograph)}"


def chosen_row(photograph: Path) -> str:
    picture = Image.open(photograph).convert("RGB")
    picture = picture.crop((0, 0, picture.width, int(picture.height * ABOVE_BUTTONS)))
    apart = ImageChops.difference(picture, Image.new("RGB", picture.size, CHOSEN)).convert("L")
    # A scroll bar has that colour too, but it is narrow.
    mask = apart.point(lambda level: 255 * (level < 4)).tobytes()
    wide = re.sub(rb"(?<!\xff)\xff{1,30}(?!\xff)", lambda run: bytes(len(run[0])), mask)
    filled = Image.frombytes("L", picture.size, wide)
    # So may a remark, but that is below the list.
    if not (lines := re.search(b"\x01+", bytes(filled.getprojection()[1]))):
        return ""
    band = (0, lines.start(), picture.width, lines.end())
    row = picture.crop(band).crop(filled.crop(band).getbbox())
    return _read(ImageOps.autocontrast(row.convert("L")), layout=6)


def remark(photograph: Path) -> str:
    """What a note says, in its dark letters just above the buttons."""
    grey = Image.open(photograph).convert("L")
    foot = int(grey.height * ABOVE_BUTTONS)
    strip = grey.crop((grey.width // 10, foot - grey.height // 7, grey.width - 20, foot - 8))
    return _read(strip, layout=6)


def code(photograph: Path) -> str:
    """What its QR code holds, if it has one."""
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", str(photograph)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def _read(picture: Image.Image, layout: int) -> str:
    picture.save(png := io.BytesIO(), "png")
    return _recognise(png.getvalue(), layout)


# A screen that is waited for is photographed many times before it changes.
@lru_cache
def _recognise(png: bytes, layout: int) -> str:
    command = ["tesseract", "-", "-", "--psm", str(layout)]
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(command, input=png, capture_output=True, env=environment, check=True)
    return " ".join(done.stdout.decode().lower().split())
