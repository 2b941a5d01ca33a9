"""Looks at the picture around a code, for what the code itself cannot tell."""

import statistics
from contextlib import suppress
from itertools import product

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from mystery_hardware.readers.camera_sightings import Sighting
from mystery_hardware.readers.marks import (
    CARD_DIGITS,
    MODULE,
    MODULES,
    TRACK_DASH,
    TRACK_DASHES,
    TRACK_TOP,
    TRACK_XS,
)

# A side of a card is straightened out at this many pixels to the millimetre.
_DOTS = 2
# Tracks are looked for this many millimetres into the card, out of it, and above and below.
_INWARDS, _OUTWARDS, _ALONG = 8, 44, 26
# The next card in a fan leans by about one of these slopes, away from the front one.
_LEANS = (0, 0.2, 0.4)
# A track stands out by these shares of the code's contrast, and of the plainest track's.
_PLAIN, _NEARLY = 0.25, 0.6
# One track covers less than this many millimetres from side to side.
_ONE_TRACK = 5.5

# A likeness has this many cells each way, of this many millimetres, and may have moved this many.
_CELLS, _CELL, _MOVED = 9, 3, 4
_ALIKE = 0.45
# These are the parts that it compares, in millimetres from the code's centre.
_CARD_PARTS, _TILE_PARTS = ((-34, 2), (-18, 36)), ((-18, 0), (18, 0))


def is_fanned(frame: Image.Image, seen: Sighting) -> bool:
    """Returns whether a second card's track shows beside either edge of this card."""
    if len(seen.code) != CARD_DIGITS:
        return False
    half = MODULES[CARD_DIGITS] * MODULE / 2
    code = _straightened(frame, seen, (-half, -half), (2 * half, 2 * half), _DOTS)
    least = _PLAIN * 2 * ImageStat.Stat(code).stddev[0]
    middle = TRACK_TOP - half + TRACK_DASH * (TRACK_DASHES - 0.5)
    for x, outwards in zip(TRACK_XS, (-1, 1), strict=True):
        corner = x - half - outwards * _INWARDS, middle - _ALONG
        size = outwards * (_INWARDS + _OUTWARDS), 2 * _ALONG
        side = _straightened(frame, seen, corner, size, _DOTS)
        strengths = _tracks(side)
        plain = max(least, _NEARLY * ImageStat.Stat(strengths).extrema[0][1])
        tracks = strengths.point([255 * (one > plain) for one in range(256)]).getbbox()
        if tracks and tracks[2] - tracks[0] > _ONE_TRACK * _DOTS:
            return True
    return False


def _tracks(side: Image.Image) -> Image.Image:
    """Returns a picture that is bright along the middle of each track."""
    dash, found = round(TRACK_DASH * _DOTS), Image.new("L", side.size)
    for lean in _LEANS:
        upright = _sheared(side, -lean)
        # A track differs from itself one dash further down, and is the same after two.
        unlike, alike = (
            ImageChops.difference(upright, ImageChops.offset(upright, 0, n * dash)) for n in (1, 2)
        )
        length = ImageFilter.BoxBlur((1, 4.5 * dash))
        dashed = ImageChops.subtract(unlike.filter(length), alike.filter(length))
        # A blind or a striped shirt is dashed on both sides as well.
        left, right = (ImageChops.offset(dashed, way * 3 * _DOTS, 0) for way in (-1, 1))
        narrow = ImageChops.subtract(dashed, ImageChops.lighter(left, right))
        found = ImageChops.lighter(found, _sheared(narrow, lean))
    # The shifts above wrap around, so the edges mean nothing.
    return ImageOps.crop(found, (3 * _DOTS, 4 * dash))


def _sheared(picture: Image.Image, lean: float) -> Image.Image:
    shear = 1, lean, -lean * picture.height / 2, 0, 1, 0
    return picture.transform(picture.size, Image.Transform.AFFINE, shear) if lean else picture


def _straightened(
    frame: Image.Image,
    seen: Sighting,
    corner: tuple[float, float],
    size: tuple[float, float],
    dots: float,
) -> Image.Image:
    """Cuts out a part of the paper, in millimetres from the code. A minus width mirrors it."""
    (x, y), way = seen.at(*corner), 1 if size[0] > 0 else -1
    (a, b), (c, d) = seen.across, seen.down
    return frame.transform(
        (round(abs(size[0]) * dots), round(size[1] * dots)),
        Image.Transform.AFFINE,
        (way * a / dots, c / dots, x, way * b / dots, d / dots, y),
        Image.Resampling.BILINEAR,
    )


class Likeness:
    """Holds a few shades of a piece, to tell that it is still there while its code is hidden."""

    def __init__(self, frame: Image.Image, seen: Sighting) -> None:
        self._seen = seen
        self._parts = _CARD_PARTS if len(seen.code) == CARD_DIGITS else _TILE_PARTS
        self._edges = [_edges(self._around(frame, part, 0).reduce(_CELL)) for part in self._parts]

    def is_in(self, frame: Image.Image) -> bool:
        """Returns whether any part of the piece is within a few millimetres of where it was."""
        side = _CELLS * _CELL
        for part, before in zip(self._parts, self._edges, strict=True):
            around = self._around(frame, part, _MOVED)
            for x, y in product(range(0, 2 * _MOVED + 1, 2), repeat=2):
                edges = _edges(around.reduce(_CELL, (x, y, x + side, y + side)))
                with suppress(statistics.StatisticsError):
                    if min(map(statistics.correlation, before, edges)) > _ALIKE:
                        return True
        return False

    def _around(self, frame: Image.Image, centre: tuple[int, int], margin: int) -> Image.Image:
        side = _CELLS * _CELL + 2 * margin
        corner = centre[0] - side / 2, centre[1] - side / 2
        return _straightened(frame, self._seen, corner, (side, side), 1)


def _edges(cells: Image.Image) -> list[list[int]]:
    """Returns the steps in shade downwards and across, which glare hardly changes. A striped
    background can match one of the two by chance."""
    both = cells.tobytes(), cells.transpose(Image.Transpose.TRANSPOSE).tobytes()
    return [[b - a for a, b in zip(shades, shades[_CELLS:], strict=False)] for shades in both]
