"""Cuts the pieces out of a PDF, for the camera's tests and its benchmark."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from pypdfium2 import PdfDocument

from mystery_hardware.simulated.camera import DOTS, as_printed
from mystery_table.printing.sheets import Grid

SIZES = {"dooing": (63.5, 88.9), "dominoes": (64, 32)}


def cut_out(pdf: bytes | Path, game: str) -> Iterator[Image.Image]:
    """Yields the picture of each place on each sheet, in reading order."""
    width, height = SIZES[game]
    for page in PdfDocument(pdf):
        sheet = page.render(DOTS * 25.4 / 72).to_pil()
        across, down = (round(side * 25.4 / 72, 1) for side in page.get_size())
        for x, y in Grid((across, down), (width, height)).places():
            box = x, y, x + width, y + height
            yield as_printed(sheet.crop([round(side * DOTS) for side in box]))
