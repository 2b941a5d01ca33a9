"""Draws QR codes, but only if they are large enough to scan."""

from functools import lru_cache

import pygame
from pygame import Rect

from mystery_table.draw.pen import Pen

# This is in pixels. On a panel of 3 to 7 inches, two are about a third of a millimetre.
LEAST_MODULE = 2
_QUIET_ZONE = 4


def qr_side(link: str, room: int) -> int:
    """Returns the side of the largest sharp code that fits, or 0 if it is too fine to scan."""
    code = _code(link)
    module = room // code.get_width() if code else 0
    return module * code.get_width() if code and module >= LEAST_MODULE else 0


def paint_qr(pen: Pen, link: str, rect: Rect) -> None:
    if (side := qr_side(link, min(rect.size))) and (code := _code(link)):
        image = pygame.transform.scale(code, (side, side))
        pen.surface.blit(image, image.get_rect(center=rect.center))


@lru_cache(maxsize=4)
def _code(link: str) -> pygame.Surface | None:
    import segno

    try:
        # Trying all eight masks takes several times as long, and any of them is valid.
        code = segno.make(link, error="L", micro=False, mask=2, boost_error=False)
    except segno.DataOverflowError:
        return None
    side = len(code.matrix)
    modules = pygame.image.frombytes(b"".join(code.matrix), (side, side), "P")
    modules.set_palette([(255, 255, 255), (0, 0, 0)])
    image = pygame.Surface((side + 2 * _QUIET_ZONE,) * 2, 0, 32)
    image.fill("white")
    image.blit(modules, (_QUIET_ZONE, _QUIET_ZONE))
    return image
