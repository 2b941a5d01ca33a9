"""The picture that is shown while a table starts. It has no words that need a language."""

from pathlib import Path

import pygame

from mystery_engine.phrase import Translator
from mystery_hardware.framebuffer import MASKS
from mystery_table.art.emblems import GANG
from mystery_table.art.palette import NIGHT, YELLOW
from mystery_table.draw.layout import inset, packed, rows
from mystery_table.draw.pen import Pen
from mystery_table.draw.sprites import Sprites


def splash_pixels(size: tuple[int, int], depth: int) -> bytes:
    """Returns it as a framebuffer of that depth holds it. Its edges are one plain colour."""
    surface = pygame.Surface(size, 0, 32)
    surface.fill(NIGHT)
    pen = Pen(surface, Translator(), Sprites(size[0] * size[1]), Path("/nonexistent"), {})
    gap = pen.m.gap
    title, gang = rows(inset(surface.get_rect(), gap * 3, size[1] // 5), 1, 1, gap=gap)
    pen.write("Mystery Table", title, pen.m.title * 1.8, YELLOW)
    for emblem, cell in zip(GANG, packed(gang, len(GANG), gap=gap), strict=True):
        pen.picture(emblem, cell)
    raw = pygame.Surface(size, 0, depth, MASKS[depth])
    raw.blit(surface, (0, 0))
    return raw.get_buffer().raw
