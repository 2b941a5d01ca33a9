"""The measures of each size of screen, and ways to divide a rectangle."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from pygame import Rect


class Measures(NamedTuple):
    """Measures are in pixels. The last four are sizes of type."""

    width: int
    height: int
    gap: int
    # These are the heights of the buttons, of whose move it is, and of any other title.
    bar: int
    mover: int
    head: int
    least: int
    small: int
    text: int
    title: int


MEASURES = (
    Measures(320, 240, 3, 30, 42, 32, 10, 12, 15, 22),
    Measures(480, 320, 4, 38, 54, 42, 11, 14, 18, 28),
    Measures(800, 480, 8, 54, 80, 62, 13, 18, 24, 42),
    Measures(1280, 720, 12, 78, 118, 92, 18, 26, 34, 62),
)
# The gallery uses these sizes. The last is the 7-inch panel, stood on end.
SIZES = (*((one.width, one.height) for one in MEASURES), (480, 800))


def measures_for(width: int, height: int) -> Measures:
    """Stretches the measures of the largest size that fits, except `width` and `height`."""
    fitting = [one for one in MEASURES if one.width <= width and one.height <= height]
    base = fitting[-1] if fitting else MEASURES[0]
    scale = min(width / base.width, height / base.height)
    if height > width:
        # Stood on end, a screen has height to spare for larger type, which then wraps more.
        least = int(base.least * scale)
        grown = (int(one * scale * 1.3) for one in base[2:])
        return Measures(base.width, base.height, *grown)._replace(least=least)
    return Measures(base.width, base.height, *(max(1, int(one * scale)) for one in base[2:]))


def top(rect: Rect, height: float, gap: int = 0) -> tuple[Rect, Rect]:
    """Returns a strip off the top, and the rest. The next three do so for the other sides."""
    cut = min(int(height), rect.h)
    used = min(cut + gap, rect.h)
    return Rect(rect.x, rect.y, rect.w, cut), Rect(rect.x, rect.y + used, rect.w, rect.h - used)


def bottom(rect: Rect, height: float, gap: int = 0) -> tuple[Rect, Rect]:
    strip, rest = top(rect, height, gap)
    return strip.move_to(bottom=rect.bottom), rest.move_to(top=rect.top)


def left(rect: Rect, width: float, gap: int = 0) -> tuple[Rect, Rect]:
    cut = min(int(width), rect.w)
    used = min(cut + gap, rect.w)
    return Rect(rect.x, rect.y, cut, rect.h), Rect(rect.x + used, rect.y, rect.w - used, rect.h)


def right(rect: Rect, width: float, gap: int = 0) -> tuple[Rect, Rect]:
    strip, rest = left(rect, width, gap)
    return strip.move_to(right=rect.right), rest.move_to(left=rect.left)


def beside(rect: Rect, side: float, gap: int = 0) -> tuple[Rect, Rect]:
    """Returns a place for a picture, and the rest, which is to its right or else below."""
    return top(rect, rect.h * 0.42, gap) if rect.h > rect.w * 1.15 else left(rect, side, gap)


def rows(rect: Rect, *shares: float, gap: int = 0) -> list[Rect]:
    return [Rect(rect.x, y, rect.w, h) for y, h in _spans(rect.y, rect.h, shares, gap)]


def columns(rect: Rect, *shares: float, gap: int = 0) -> list[Rect]:
    return [Rect(x, rect.y, w, rect.h) for x, w in _spans(rect.x, rect.w, shares, gap)]


def grid(rect: Rect, across: int, down: int, gap: int = 0) -> list[Rect]:
    """Returns the cells of a grid in reading order."""
    lines = rows(rect, *[1] * down, gap=gap)
    return [cell for line in lines for cell in columns(line, *[1] * across, gap=gap)]


def packed(rect: Rect, count: int, shape: float = 1, gap: int = 0) -> list[Rect]:
    """Fits `count` cells of one shape (width over height), as large as can be, in centred rows."""

    def height(across: int) -> float:
        return min((rect.h + gap) / -(-count // across), (rect.w + gap) / across / shape)

    if not count:
        return []
    down = -(-count // max(range(1, count + 1), key=height))
    across = -(-count // down)
    h, w = int(height(across)), int(height(across) * shape)
    cells = []
    for at in range(count):
        row, column = divmod(at, across)
        x = rect.centerx - (min(across, count - row * across) * w - gap) // 2 + column * w
        cells.append(Rect(x, rect.centery - (down * h - gap) // 2 + row * h, w - gap, h - gap))
    return cells


def inset(rect: Rect, x: float, y: float | None = None) -> Rect:
    y = x if y is None else y
    return rect.inflate(-min(2 * int(x), rect.w), -min(2 * int(y), rect.h))


def shaped(rect: Rect, shape: float = 1, share: float = 1) -> Rect:
    """Returns the largest rectangle of this shape centred in another, scaled by `share`."""
    height = min(rect.h, rect.w / shape) * share
    return Rect(0, 0, height * shape, height).move_to(center=rect.center)


def _spans(start: int, length: int, shares: tuple[float, ...], gap: int) -> list[tuple[int, int]]:
    total = sum(shares) or 1
    edges = [start + round((length + gap) * at / total) for at in accumulate(shares, initial=0)]
    return [(first, max(0, end - first - gap)) for first, end in pairwise(edges)]
