"""Looks at the picture around a code, for what the code itself cannot tell."""

import math
import statistics
from contextlib import suppress
from functools import reduce
from itertools import product

from PIL import Image, ImageChops, ImageFilter, ImageStat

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
_DASH = round(TRACK_DASH * _DOTS)
# A side reaches this many millimetres into the card, out of it, and above and below its track.
_INWARDS, _OUTWARDS, _ALONG = 12, 48, 32
# A track's middle is looked for in this box of the side, in millimetres. A fan's cards step down.
_SEARCHED = (4, 22, 48, 52)
# The next card in a fan leans by about one of these angles, in radians, away from the front one.
_LEANS = (0, 0.12, 0.24, 0.36)
# A track stands out by this share of the code's contrast.
_PLAIN = 0.52
# Two tracks are at least this many millimetres apart.
_APART = 5
# These are millimetres from a track's middle: to its card's picture, and to the white margin.
_PICTURE, _MARGIN = (2.5, 3.5), (2, 2.5, 3)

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
        strengths = _tracks(side.filter(ImageFilter.BoxBlur(1)))
        # The second track need not be nearly as plain as the first, for it may be out of focus.
        first = strengths.index(max(strengths))
        if any(
            one > least and abs(at - first) >= _APART * _DOTS for at, one in enumerate(strengths)
        ):
            return True
    return False


def _tracks(side: Image.Image) -> list[int]:
    """Returns how plainly a track shows at each distance from the card."""
    found = reduce(ImageChops.lighter, (_upright_tracks(_upright(side, lean)) for lean in _LEANS))
    left, top, right, bottom = (edge * _DOTS for edge in _SEARCHED)
    shades = found.crop((left, top, right, bottom)).tobytes()
    return [max(shades[at :: right - left]) for at in range(right - left)]


def _upright_tracks(side: Image.Image) -> Image.Image:
    """Returns a picture that is bright at the middle of each track that runs straight down."""
    # Each dash is averaged with the next, which lessens a dim room's noise.
    pairs = ImageChops.add(_lowered(side, -1), _lowered(side, 1), 2)
    # A dash is darker than both of its gaps, and a track is a whole row of such dashes.
    dashes = ImageChops.subtract(ImageChops.darker(_lowered(pairs, -1), _lowered(pairs, 1)), pairs)
    rows = reduce(ImageChops.darker, (_lowered(dashes, n) for n in (-3, -1, 1, 3)))
    # A blind or a striped shirt is dashed too, but goes on to the side. Stripes may show right
    # behind a card, so outside a track only the narrow margin has to be free of them.
    length = ImageFilter.BoxBlur((0, 4 * _DASH))
    unlike, alike = (
        ImageChops.difference(pairs, _lowered(pairs, n)).filter(length) for n in (1, 2)
    )
    stripes = ImageChops.subtract(unlike, alike)
    inside = (ImageChops.offset(stripes, round(far * _DOTS), 0) for far in _PICTURE)
    outside = (ImageChops.offset(stripes, -round(far * _DOTS), 0) for far in _MARGIN)
    beside = reduce(ImageChops.lighter, inside, reduce(ImageChops.darker, outside))
    return ImageChops.subtract(rows, beside)


def _lowered(picture: Image.Image, dashes: int) -> Image.Image:
    return ImageChops.offset(picture, 0, dashes * _DASH)


def _upright(side: Image.Image, lean: float) -> Image.Image:
    """Stands a leaning track up, and gives its dashes their printed length again."""
    out, down, middle = math.sin(lean), math.cos(lean), side.height / 2
    shear = 1, -out, out * middle, 0, down, (1 - down) * middle
    return side.transform(side.size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)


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
