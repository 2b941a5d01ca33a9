"""Makes the frames that a webcam would see of printed pieces, with a real room's faults.

Lengths are in millimetres and angles in degrees. Frames are grey, as the reader makes them anyway.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

# A piece's picture has this many pixels to the millimetre.
DOTS = 6
# Paper and ink reflect these shares of the light, out of 255.
_PAPER, _INK = 225, 28
_SKIN = 140
_NOISE_MARGIN = 64


class Pose(NamedTuple):
    """The place of a piece's centre: right of the lens, below it, and away from it."""

    x: float = 0
    y: float = 0
    z: float = 300
    yaw: float = 0
    pitch: float = 0
    roll: float = 0


class Placed(NamedTuple):
    picture: Image.Image
    pose: Pose
    # The piece moves this far, right and down, while the shutter is open.
    smear: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class Conditions:
    # This is the angle across the picture.
    lens: float = 65
    # At 1 paper is nearly white. A dim room is about 0.3.
    light: float = 1
    # These are standard deviations, in pixels and in grey levels.
    blur: float = 0.7
    noise: int = 2


def as_printed(picture: Image.Image, thumb: bool = True) -> Image.Image:
    """Gives a rendered piece the greys of ink on paper, and a thumb on its lower edge."""
    grey = picture.convert("L").point(lambda level: _INK + level * (_PAPER - _INK) // 255)
    if thumb:
        x, y = grey.width * 0.5, grey.height
        if grey.width > grey.height:
            x = grey.width * 0.12
        ImageDraw.Draw(grey).ellipse((x - 8 * DOTS, y - 14 * DOTS, x + 8 * DOTS, y + 60), _SKIN)
    return grey


def with_glare(picture: Image.Image, x: float, y: float, size: float, share: float) -> Image.Image:
    """Adds a lamp's reflection, which whitens its own centre by `share`."""
    side = round(size * DOTS)
    spot = Image.radial_gradient("L").resize((side, side))
    spot = spot.point(lambda far: round(255 * share * math.exp(-((far / 85) ** 2))))
    glared = picture.copy()
    glared.paste(255, (round(x * DOTS - side / 2), round(y * DOTS - side / 2)), spot)
    return glared


class Room:
    """Furniture, a blind and a striped shirt stand behind whatever is held up."""

    def __init__(self, dice: Random, size: tuple[int, int] = (1280, 720)) -> None:
        self._dice, self.size = dice, size
        self._back = _furnished(dice, size)
        self._noises: dict[int, Image.Image] = {}

    def frame(self, pieces: Iterable[Placed], conditions: Conditions) -> Image.Image:
        """Later pieces lie in front of earlier ones."""
        frame = self._back.copy()
        for placed in pieces:
            self._draw(frame, placed, conditions)
        if conditions.light != 1:
            frame = frame.point([min(255, round(n * conditions.light)) for n in range(256)])
        return ImageChops.add(frame, self._noise(conditions.noise), offset=-128)

    def _noise(self, spread: int) -> Image.Image:
        width, height = self.size
        if spread not in self._noises:
            # A webcam's noise comes in grains of about two pixels.
            half = (width + _NOISE_MARGIN) // 2, (height + _NOISE_MARGIN) // 2
            bell = sorted(self._dice.gauss(128, 1.4 * spread) for _ in range(256))
            even = Image.frombytes("L", half, self._dice.randbytes(half[0] * half[1]))
            grains = even.point([round(level) for level in bell])
            self._noises[spread] = grains.resize(
                (2 * half[0], 2 * half[1]), Image.Resampling.BILINEAR
            )
        x, y = (self._dice.randrange(_NOISE_MARGIN - 1) for _ in "xy")
        return self._noises[spread].crop((x, y, x + width, y + height))

    def _draw(self, frame: Image.Image, placed: Placed, conditions: Conditions) -> None:
        picture, pose, smear = placed
        focal = frame.width / 2 / math.tan(math.radians(conditions.lens / 2))
        shrink = max(1, int(DOTS * pose.z / focal))
        dots, picture = DOTS / shrink, picture.reduce(shrink)
        across, down = (tuple(part / dots for part in axis) for axis in _axes(pose))
        corner = [
            at - (a * picture.width + d * picture.height) / 2
            for at, a, d in zip(pose[:3], across, down, strict=True)
        ]
        # These rows take a pixel of the picture to the frame, measured from the frame's middle.
        rows = [[v[n] * (focal if n < 2 else 1) for v in (across, down, corner)] for n in range(3)]
        spots = [
            [(r[0] * u + r[1] * v + r[2]) for r in rows]
            for u in (0, picture.width)
            for v in (0, picture.height)
        ]
        streak = [abs(way) * focal / pose.z / 2 for way in smear]
        (left, right), (top, bottom) = (
            (
                max(-limit // 2, round(min(s[n] / s[2] for s in spots) - streak[n] - 4)),
                min(limit // 2, round(max(s[n] / s[2] for s in spots) + streak[n] + 4)),
            )
            for n, limit in enumerate(frame.size)
        )
        if left >= right or top >= bottom:
            return
        for row, start in zip(rows, (left, top), strict=False):
            row[:] = [part - start * last for part, last in zip(row, rows[2], strict=True)]
        size, back = (right - left, bottom - top), _inverse(rows)
        seen = picture.transform(size, Image.Transform.PERSPECTIVE, back, Image.Resampling.BILINEAR)
        mask = Image.new("L", picture.size, 255).transform(size, Image.Transform.PERSPECTIVE, back)
        x, y = left + frame.width // 2, top + frame.height // 2
        patch = frame.crop((x, y, x + size[0], y + size[1]))
        patch.paste(seen, mask=mask)
        if max(streak) > 0.3:
            patch = patch.filter(ImageFilter.BoxBlur((streak[0], streak[1])))
        frame.paste(patch.filter(ImageFilter.GaussianBlur(conditions.blur)), (x, y))


def _axes(pose: Pose) -> list[tuple[float, float, float]]:
    """Returns the directions of the piece's top edge and left edge."""
    yaw, pitch, roll = map(math.radians, pose[3:])
    axes = []
    for x, y in (math.cos(roll), math.sin(roll)), (-math.sin(roll), math.cos(roll)):
        y, z = y * math.cos(pitch), -y * math.sin(pitch)
        axes.append(
            (x * math.cos(yaw) + z * math.sin(yaw), y, z * math.cos(yaw) - x * math.sin(yaw))
        )
    return axes


def _inverse(m: list[list[float]]) -> list[float]:
    """Inverts a projection, and gives it as Pillow's eight coefficients."""
    parts = [
        m[(c + 1) % 3][(r + 1) % 3] * m[(c + 2) % 3][(r + 2) % 3]
        - m[(c + 1) % 3][(r + 2) % 3] * m[(c + 2) % 3][(r + 1) % 3]
        for r in range(3)
        for c in range(3)
    ]
    return [part / parts[8] for part in parts[:8]]


def _furnished(dice: Random, size: tuple[int, int]) -> Image.Image:
    width, height = size
    back = Image.new("L", size, dice.randint(70, 190))
    draw = ImageDraw.Draw(back)
    for _ in range(40):
        x, y = dice.randrange(width), dice.randrange(height)
        shape = draw.rectangle if dice.random() < 0.7 else draw.ellipse
        shape((x, y, x + dice.randint(10, 260), y + dice.randint(10, 260)), dice.randint(20, 230))
    for x, y in (dice.randrange(width), 0), (width // 3, height // 2):
        step, shades = dice.randint(4, 14), (dice.randint(30, 90), dice.randint(140, 220))
        for n in range(height // 2 // step):
            draw.rectangle((x, y + n * step, x + width // 3, y + (n + 1) * step), shades[n % 2])
    return back.filter(ImageFilter.GaussianBlur(1.2))
