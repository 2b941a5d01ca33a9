"""Every painter draws with a pen. It notes what it wrote, what can be touched and what moves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import pygame
from pygame import Rect

from mystery_engine.phrase import Text, Translator
from mystery_hardware.events import Hold, Press
from mystery_table.art import fonts
from mystery_table.art.palette import CREAM, DUSK
from mystery_table.decks.installed import installed_pictures
from mystery_table.draw.layout import inset, measures_for
from mystery_table.draw.lettering import Block, balanced, fit, rendered, tidy, width_of
from mystery_table.draw.sprites import Sprites
from mystery_table.play.playable import Catalog
from mystery_table.views import OWN_PICTURE, Pick, TurnPage

Align: TypeAlias = Literal["left", "centre", "right"]
# This is an emblem's name, or the path of an owner's image.
Art: TypeAlias = str | Path


Touch: TypeAlias = Press | Hold | Pick | TurnPage


class Written(NamedTuple):
    text: Text | int
    block: Block
    # These are the room that the text was given, and each line's picture with its place.
    room: Rect
    lines: tuple[tuple[pygame.Surface, Rect], ...]


@dataclass(frozen=True)
class Motion:
    area: Rect
    seconds: float
    # This is passed the motion's progress, from 0 to 1. At 1 it draws the picture that stays.
    draw: Callable[[float], None]


class Pen:
    def __init__(
        self,
        surface: pygame.Surface,
        translator: Translator,
        sprites: Sprites,
        data: Path,
        games: Catalog,
    ) -> None:
        self.games = games
        self.surface, self.translator, self.sprites, self.data = surface, translator, sprites, data
        self.m = measures_for(*surface.get_size())
        # No words are written larger than this.
        self.largest = surface.get_height()
        self.written: list[Written] = []
        self.targets: list[tuple[Rect, Touch]] = []
        self.motions: list[Motion] = []

    @property
    def roomy(self) -> bool:
        return self.m.width >= 800

    @property
    def tall(self) -> bool:
        return self.surface.get_height() > self.surface.get_width()

    @property
    def vast(self) -> bool:
        return self.m.width >= 1280

    @property
    def line(self) -> int:
        """Returns the thickness of an outline."""
        return max(2, self.m.gap // 3 + 1)

    def box(self, rect: Rect, colour: str, edge: str = "", radius: int | None = None) -> None:
        radius = min(self.m.gap + 3 if radius is None else radius, (min(rect.size) - 1) // 2)
        if edge:
            self.box(rect, edge, radius=radius)
            rect, radius = inset(rect, self.line), radius - self.line
        if radius > 1:
            corner, far = self.sprites.disc(radius, colour), 2 * radius + 2
            xs, ys = (rect.left - 1, rect.right - far), (rect.top - 1, rect.bottom - far)
            self.surface.fblits([(corner, (x, y)) for x in xs for y in ys])
        # The middle is most of the work, so it is filled only once.
        radius = max(0, radius)
        strip = Rect(rect.x + radius, rect.y, rect.w - 2 * radius, radius)
        for part in inset(rect, 0, radius), strip, strip.move_to(bottom=rect.bottom):
            pygame.draw.rect(self.surface, colour, part)

    def disc(self, rect: Rect, colour: str, edge: str = "") -> None:
        radius = max(1, min(rect.size) // 2)
        if edge:
            pygame.draw.aacircle(self.surface, edge, rect.center, radius)
            radius = max(1, radius - self.line)
        pygame.draw.aacircle(self.surface, colour, rect.center, radius)

    def sunburst(self, rect: Rect, colour: str, light: float = 0.25) -> None:
        light = min(light, 0.1) if colour == DUSK else light
        self.surface.blit(self.sprites.sunburst(rect.size, colour, light, self.m.gap + 3), rect)

    def skyline(self, rect: Rect, colour: str, scrolled: float = 0) -> None:
        strip = self.sprites.skyline(rect.h, colour)
        step = max(1, strip.get_width() - 1)
        with self.inside(rect):
            for x in range(rect.x - int(scrolled) % step, rect.right, step):
                self.surface.blit(strip, (x, rect.y))

    def picture(self, art: Art, rect: Rect, scale: float = 1, tilt: int = 0) -> None:
        """Draws a picture. `scale` is for animation, so the scaled picture is not cached."""
        if isinstance(art, str) and art.startswith(OWN_PICTURE):
            name = art.removeprefix(OWN_PICTURE)
            art = self._own_pictures.get(name, name)
        sprite = self.sprites.picture(art, min(rect.size), tilt)
        if scale != 1:
            sprite = pygame.transform.smoothscale_by(sprite, max(0, scale))
        self.surface.blit(sprite, sprite.get_rect(center=rect.center))

    def sign(self, name: str, rect: Rect, colour: str) -> None:
        sprite = self.sprites.sign(name, min(rect.size), colour)
        self.surface.blit(sprite, sprite.get_rect(center=rect.center))

    def measure(self, text: Text | int, rect: Rect, size: float, plain: bool = False) -> Block:
        return self._fitted(text, rect, size, plain, 0)

    def write(
        self,
        text: Text | int,
        rect: Rect,
        size: float,
        colour: str = CREAM,
        align: Align = "centre",
        *,
        plain: bool = False,
        least: int = 0,
    ) -> int:
        """Writes as large as fits, up to `size`, and returns the size. `plain` suits sentences."""
        block = self._fitted(text, rect, size, plain, least)
        block = balanced(block) if align == "centre" else block
        lines, y = [], rect.centery - block.height // 2 + block.leading // 2
        for line in block.lines:
            image, middle = rendered(line, block.face, block.size, colour)
            spare = rect.w - width_of(line, block.face, block.size)
            x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
            lines.append((image, image.get_rect(topleft=(x, y - middle))))
            y += block.leading
        self.surface.fblits(lines)
        if lines or block.cut:
            self.written.append(Written(text, block, rect, tuple(lines)))
        return block.size

    def touch(self, rect: Rect, event: Touch) -> None:
        # The gaps between targets count too, for the sake of thick fingers.
        self.targets.append((rect.inflate(self.m.gap, self.m.gap), event))

    def animate(self, area: Rect, seconds: float, draw: Callable[[float], None]) -> None:
        self.motions.append(Motion(area.clip(self.surface.get_rect()), seconds, draw))

    @contextmanager
    def inside(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @cached_property
    def _own_pictures(self) -> dict[str, Path]:
        return {name: one.image for name, one in installed_pictures(self.data).items() if one.image}

    def _fitted(self, text: Text | int, rect: Rect, size: float, plain: bool, least: int) -> Block:
        if not (words := tidy(self.translator(text))):
            return Block((), fonts.BOLD, 0, 0)
        most = max(self.m.least, min(int(size), self.largest))
        face = fonts.BOLD if plain else fonts.display_font_for(words)
        block = fit(words, face, rect.w, rect.h, most, max(least, self.m.least))
        if not plain and not least and (block.broken or block.size < self.m.small):
            # The text face is narrower, and clearer when small.
            return self._fitted(text, rect, size, True, least)
        return block
