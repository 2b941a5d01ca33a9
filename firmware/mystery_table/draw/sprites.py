"""Pictures at the sizes that are in use, kept within a budget of memory."""

import io
import logging
import math
import zlib
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import pygame

from mystery_table.art.emblems import emblem_svg
from mystery_table.art.palette import tint

log = logging.getLogger(__name__)
T = TypeVar("T")

# These signs are understood without words. Each is strokes on a square of 100.
SIGNS = {
    "left": "M62 20L32 50L62 80",
    "right": "M38 20L68 50L38 80",
    "up": "M20 62L50 32L80 62",
    "down": "M20 38L50 68L80 38",
    "ok": "M18 54L41 76L83 26",
    "undo": "M38 14L16 36L38 58M18 36H60A24 24 0 0 1 60 84H42",
    "menu": "M18 24H82M18 50H82M18 76H82",
    "cross": "M24 24L76 76M76 24L24 76",
    "warning": "M50 16V58M50 84V85",
    "remark": "M50 16V17M50 44V84",
    "plus": "M50 18V82M18 50H82",
    "minus": "M18 50H82",
    "skip": "M18 22L46 50L18 78M54 22L82 50L54 78",
    "again": "M82 16V42H56M80 40A33 33 0 1 0 76 71",
    "home": "M12 50L50 15L88 50M26 46V84H74V46",
    "waves": "M24 38Q31 50 24 62M48 25Q62 50 48 75M72 12Q93 50 72 88",
}
# This is a strip of 400 by 100 whose two ends meet, so that it can scroll for ever.
_SKYLINE = (
    "M0 100V78Q50 62 105 76T210 78T310 74T400 78V100Z"
    "M28 76Q35 54 30 40L16 28L19 24L32 33L34 8H39L40 38L53 26L51 15H55L58 24L70 19L72 23L44 48"
    "Q43 64 51 76ZM150 86L148 62Q157 48 167 62L169 86ZM181 86L183 62H175V55H184L185 46H191L190 55"
    "H198V62H190L188 86ZM262 78V46H256L276 24L288 38V20H284L298 2L312 20H308V44H326L336 56H330V78Z"
)
# No one screen shows this many pictures.
_MOST_NEW = 256
# These are indexes into a sunburst's palette.
_CLEAR, _GROUND, _RAY = range(3)


class _Packed(NamedTuple):
    """A compressed picture. It takes a seventh of the room, and unpacks faster than it draws."""

    size: tuple[int, int]
    pixels: bytes

    @classmethod
    def of(cls, image: pygame.Surface) -> "_Packed":
        return cls(image.get_size(), zlib.compress(pygame.image.tobytes(image, "BGRA"), 1))

    def unpacked(self) -> pygame.Surface:
        return pygame.image.frombytes(zlib.decompress(self.pixels), self.size, "BGRA")


class _Recent(Generic[T]):
    """A cache that keeps the most recently used items that fit its budget."""

    def __init__(self, budget: int, cost: Callable[[T], int]) -> None:
        self._budget, self._cost, self.spent = budget, cost, 0
        self._kept: OrderedDict[Hashable, T] = OrderedDict()

    def find(self, key: Hashable) -> T | None:
        if (one := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return one

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if (one := self.find(key)) is not None:
            return one
        one = self._kept[key] = make()
        self.spent += self._cost(one)
        while self.spent > self._budget:
            self.spent -= self._cost(self._kept.popitem(last=False)[1])
        return one


class Sprites:
    def __init__(self, budget: int) -> None:
        """`budget` is in pixels of four bytes. Two fifths of it go to packed pictures."""
        self._ready = _Recent(budget * 3 // 5, _cost)
        self._packed = _Recent[_Packed](budget * 2 // 5, lambda one: len(one.pixels) // 4 + 64)
        self._new: deque[Hashable] = deque(maxlen=_MOST_NEW)
        # This has the side at which each picture was last shown.
        self._sides: dict[str | Path, int] = {}
        # While this is True, a picture that is kept at another size is stretched, and is then owed.
        # Stretching is much quicker than drawing.
        self.hurried = False
        self.owed: set[tuple[str | Path, int]] = set()

    @property
    def pixels(self) -> int:
        return self._ready.spent + self._packed.spent

    def kept(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        return self._ready.get(key, make)

    def pack_new(self) -> None:
        """Compresses newly drawn pictures to keep them longer. Call it after the frame."""
        while self._new:
            if picture := self._ready.find(key := self._new.popleft()):
                self._packed.get(key, partial(_Packed.of, picture))

    def draw_one_owed(self) -> None:
        self._exact(*self.owed.pop())

    def picture(self, source: str | Path, side: int, tilt: int = 0) -> pygame.Surface:
        """Returns an emblem by its name, or an owner's image."""
        side = max(1, side)
        if tilt:
            upright = self._exact(source, side)
            return self.kept(
                (source, side, tilt), lambda: pygame.transform.rotozoom(upright, tilt, 1)
            )
        other = self._sides.get(source, side)
        if self.hurried and not self._has((source, side)) and self._has((source, other)):
            self.owed.add((source, side))
            return pygame.transform.smoothscale_by(self._exact(source, other), side / other)
        return self._exact(source, side)

    def sign(self, name: str, side: int, colour: str) -> pygame.Surface:
        path = (
            f'<path d="{SIGNS[name]}" fill="none" stroke="{colour}" stroke-width="17"'
            ' stroke-linecap="round" stroke-linejoin="round"/>'
        )
        return self._drawn_once((name, side, colour), lambda: _drawn(path, 100, side))

    def skyline(self, height: int, colour: str) -> pygame.Surface:
        path = f'<path d="{_SKYLINE}" fill="{colour}"/>'
        return self._drawn_once(("skyline", height, colour), lambda: _drawn(path, 400, height))

    def sunburst(
        self, size: tuple[int, int], colour: str, light: float, radius: int
    ) -> pygame.Surface:
        """Returns a sunburst to use at once, since one per size is cached and then recoloured."""
        burst = self.kept((size, radius), lambda: _sunburst(size, radius))
        burst.set_palette([pygame.Color(one) for one in ("black", colour, tint(colour, light))])
        return burst

    def disc(self, radius: int, colour: str) -> pygame.Surface:
        return self.kept((radius, colour), lambda: _disc(radius, colour))

    def _has(self, key: Hashable) -> bool:
        return self._ready.find(key) is not None or self._packed.find(key) is not None

    def _exact(self, source: str | Path, side: int) -> pygame.Surface:
        self._sides[source] = side
        return self._drawn_once((source, side), lambda: _picture(source, side))

    def _drawn_once(self, key: Hashable, draw: Callable[[], pygame.Surface]) -> pygame.Surface:
        def make() -> pygame.Surface:
            if packed := self._packed.find(key):
                return packed.unpacked()
            self._new.append(key)
            picture = draw()
            # This is the screen's order of colours, which is the quickest to copy from.
            pixels = pygame.image.tobytes(picture, "BGRA")
            return pygame.image.frombytes(pixels, picture.get_size(), "BGRA")

        return self.kept(key, make)


def _cost(sprite: pygame.Surface) -> int:
    # The constant keeps a host of tiny sprites within the budget too.
    return sprite.get_width() * sprite.get_height() * sprite.get_bytesize() // 4 + 256


def _picture(source: str | Path, side: int) -> pygame.Surface:
    try:
        if isinstance(source, str):
            return _from_svg(emblem_svg(source, halo=True), (side, side))
        image = _in_full_colour(pygame.image.load(source))
    except (KeyError, OSError, pygame.error) as error:
        log.warning("The picture %s cannot be drawn: %s", source, error)
        return _picture("extra", side)
    scale = side / max(image.get_size())
    width, height = (max(1, round(one * scale)) for one in image.get_size())
    return pygame.transform.smoothscale(image, (width, height))


def _drawn(body: str, width: int, height: int) -> pygame.Surface:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="100">{body}</svg>'
    return _from_svg(svg, (max(1, height) * width // 100, max(1, height)))


def _from_svg(svg: str, size: tuple[int, int]) -> pygame.Surface:
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)


def _in_full_colour(image: pygame.Surface) -> pygame.Surface:
    """Converts an image for smooth scaling. `convert_alpha` would need a video mode."""
    copy = pygame.Surface(image.get_size(), pygame.SRCALPHA)
    copy.blit(image, (0, 0))
    return copy


def _sunburst(size: tuple[int, int], radius: int) -> pygame.Surface:
    burst = pygame.Surface(size, 0, 8)
    burst.fill(_GROUND)
    middle, reach = pygame.Vector2(size) / 2, pygame.Vector2(math.hypot(*size), 0)
    for ray in range(0, 28, 2):
        tips = [middle + reach.rotate(edge * 360 / 28) for edge in (ray, ray + 1)]
        pygame.draw.polygon(burst, _RAY, [middle, *tips])
    if radius:
        # A frame just outside the edge covers the four corners and nothing else.
        frame = burst.get_rect().inflate(2 * radius, 2 * radius)
        pygame.draw.rect(burst, _CLEAR, frame, radius, border_radius=2 * radius)
        burst.set_colorkey(_CLEAR)
    return burst


def _disc(radius: int, colour: str) -> pygame.Surface:
    disc = pygame.Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    pygame.draw.aacircle(disc, colour, disc.get_rect().center, radius)
    return disc
