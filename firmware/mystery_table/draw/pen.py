"""Text and boxes that keep inside their rectangles."""

from functools import lru_cache
from itertools import pairwise

import pygame

from mystery_engine.phrase import Text, Voice
from mystery_table.art import fonts
from mystery_table.art.palette import CREAM


@lru_cache(maxsize=64)
def _font(size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(fonts.BOLD, size)


class Pen:
    def __init__(self, surface: pygame.Surface, voice: Voice) -> None:
        self.surface, self._voice = surface, voice

    def box(self, rect: pygame.Rect, colour: str) -> None:
        pygame.draw.rect(self.surface, colour, rect.inflate(-4, -4), border_radius=8)

    def write(self, text: Text | int, rect: pygame.Rect, colour: str = CREAM) -> None:
        """Centred, as large as fits."""
        if words := "".join(filter(str.isprintable, self._voice(text))):
            size = max(8, int(rect.height * 0.62))
            size = max(8, min(size, size * (rect.width - 16) // max(1, _font(size).size(words)[0])))
            image = _font(size).render(words, True, colour)
            self.surface.blit(image, image.get_rect(center=rect.center))


def rows(rect: pygame.Rect, *shares: float) -> list[pygame.Rect]:
    edges = [rect.top + rect.height * sum(shares[:i]) / sum(shares) for i in range(len(shares) + 1)]
    return [pygame.Rect(rect.left, top, rect.width, end - top) for top, end in pairwise(edges)]


def columns(rect: pygame.Rect, count: int) -> list[pygame.Rect]:
    width = rect.width / max(1, count)
    return [pygame.Rect(rect.left + i * width, rect.top, width, rect.height) for i in range(count)]
