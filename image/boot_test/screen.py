"""Reading a photograph of the table's screen, as a player would."""

import io
import os
import subprocess
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

# The fill of the chosen row of a list, and the share of the screen that is above the buttons.
CHOSEN, ABOVE_BUTTONS = (168, 220, 59), 0.86


def words(photograph: Path) -> str:
    """In lower case. Light letters and dark ones are read apart."""
    grey = Image.open(photograph).convert("L")
    light = grey.point(lambda level: 0 if level > 150 else 255)
    dark = grey.point(lambda level: 0 if level < 90 else 255)
    return f"{_read(light, layout=11)} {_read(dark, layout=11)}"


def chosen_row(photograph: Path) -> str:
    picture = Image.open(photograph).convert("RGB")
    picture = picture.crop((0, 0, picture.width, int(picture.height * ABOVE_BUTTONS)))
    apart = ImageChops.difference(picture, Image.new("RGB", picture.size, CHOSEN)).convert("L")
    row = apart.point(lambda level: 255 * (level < 4)).getbbox()
    return _read(ImageOps.autocontrast(picture.crop(row).convert("L")), layout=6) if row else ""


def code(photograph: Path) -> str:
    """What its QR code holds, if it has one."""
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", str(photograph)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def _read(picture: Image.Image, layout: int) -> str:
    picture.save(png := io.BytesIO(), "png")
    command = ["tesseract", "-", "-", "--psm", str(layout)]
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(
        command, input=png.getvalue(), capture_output=True, env=environment, check=True
    )
    return " ".join(done.stdout.decode().lower().split())
