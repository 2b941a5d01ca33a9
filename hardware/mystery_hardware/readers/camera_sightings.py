"""Finds the codes in one grey frame, and measures how each is being held."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import zxingcpp
from PIL import Image, ImageFilter

from mystery_hardware.readers.marks import MODULE, MODULES

Point: TypeAlias = tuple[float, float]

# Codes are looked for in this part of the frame: left, top, right and bottom, as shares.
_SEARCHED = (0.08, 0.0, 0.92, 1.0)
_SHARPEN = ImageFilter.Kernel((3, 3), (-1, -2, -1, -2, 16, -2, -1, -2, -1))


@dataclass(frozen=True)
class Sighting:
    """Places are in pixels. `across` and `down` are one millimetre along the printed code."""

    code: str
    centre: Point
    across: Point
    down: Point

    @property
    def scale(self) -> float:
        """Returns the pixels to a millimetre, in the direction that tilt has not shortened."""
        (a, b), (c, d) = self.across, self.down
        return (math.hypot(a + d, b - c) + math.hypot(a - d, b + c)) / 2

    @property
    def squareness(self) -> float:
        """Returns 1 for a code that faces the lens, and 0 for one that is seen from its edge."""
        (a, b), (c, d) = self.across, self.down
        return abs(a * d - b * c) / self.scale**2

    def at(self, right: float, below: float) -> Point:
        """Returns the pixel that is this many millimetres from the code's centre, on the paper."""
        x, y = (self.centre[n] + right * self.across[n] + below * self.down[n] for n in (0, 1))
        return x, y

    def millimetres_to(self, other: "Sighting") -> float:
        return math.dist(self.centre, other.centre) / self.scale


def sightings(frame: Image.Image) -> list[Sighting]:
    return list(_read(*_cut(frame, _SEARCHED)).values())


def blurred_sightings(frame: Image.Image, zone: tuple[float, ...]) -> list[Sighting]:
    """Finds codes that a plain search misses, and takes about three times as long."""
    area, origin = _cut(frame, zone)
    # Halving cures a near code that is out of focus, and sharpening cures a far one.
    return list((_read(area.reduce(2), origin, 2) | _read(area.filter(_SHARPEN), origin)).values())


def _cut(frame: Image.Image, shares: tuple[float, ...]) -> tuple[Image.Image, Point]:
    left, top, right, bottom = (
        round(share * side) for share, side in zip(shares, frame.size * 2, strict=True)
    )
    return frame.crop((left, top, right, bottom)), (left, top)


def look_again(frame: Image.Image, last: Sighting) -> Sighting | None:
    """Tries hard to find one code near its last place. The area is small, so this is quick."""
    reach = round(24 * last.scale)
    left, top = (max(0, round(at) - reach) for at in last.centre)
    area = frame.crop((left, top, left + 2 * reach, top + 2 * reach))
    for side in 160, 240:
        zoomed = area.resize((side, side), Image.Resampling.BICUBIC)
        for picture in zoomed, zoomed.filter(ImageFilter.UnsharpMask(side / 50, 120, 0)):
            if found := _read(picture, (left, top), area.width / side).get(last.code):
                return found
    return None


def _read(picture: Image.Image, origin: Point, zoom: float = 1) -> dict[str, Sighting]:
    found, formats = {}, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.DataMatrix)
    for barcode in zxingcpp.read_barcodes(picture, formats, try_downscale=False, try_invert=False):
        # Parcels and medicines carry Data Matrix codes too.
        if not (barcode.text.isdecimal() and len(barcode.text) in MODULES):
            continue
        place, side = barcode.position, MODULES[len(barcode.text)] * MODULE
        corners = place.top_left, place.top_right, place.bottom_right, place.bottom_left
        a, b, c, d = (complex(corner.x, corner.y) * zoom for corner in corners)
        centre = complex(*origin) + (a + b + c + d) / 4
        across, down = (b - a + c - d) / 2 / side, (d - a + c - b) / 2 / side
        if across and down:
            parts = ((one.real, one.imag) for one in (centre, across, down))
            found[barcode.text] = Sighting(barcode.text, *parts)
    return found
