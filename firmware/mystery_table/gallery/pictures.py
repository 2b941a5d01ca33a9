"""The gallery on disk: a folder of PNGs for each size, and a page that shows them all."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from pathlib import Path

import pygame

from mystery_engine.phrase import Translator
from mystery_table.art.palette import CREAM, INK, YELLOW
from mystery_table.draw.layout import SIZES
from mystery_table.draw.painter import Painter
from mystery_table.games.catalog import GAMES
from mystery_table.views import Screen

_STYLE = (
    f"body{{background:{INK};color:{CREAM};font-family:sans-serif;margin:2rem}}"
    f"h1,h2,a{{color:{YELLOW}}}nav{{columns:18rem}}nav a{{display:block}}"
    "div{display:flex;gap:1rem;align-items:start;overflow-x:auto}"
)


def write_gallery(screens: Mapping[str, Screen], translator: Translator, folder: Path) -> Path:
    """Writes the gallery, and returns the index page."""
    for width, height in SIZES:
        (place := folder / f"{width}x{height}").mkdir(parents=True, exist_ok=True)
        surface = pygame.Surface((width, height), 0, 32)
        # The folder holds no owner's pictures, so the shipped ones are shown.
        painter = Painter(surface, place, GAMES)
        for name, screen in screens.items():
            painter.paint(replace(screen, calm=True), translator, 0)
            painter.pack_new()
            _save(surface, place / f"{name}.png")
    index = folder / "index.html"
    index.write_text(_page([escape(name) for name in screens]), "utf-8")
    return index


def _save(surface: pygame.Surface, path: Path) -> None:
    from PIL import Image

    # Pillow is several times as fast as pygame here, and its errors name the file.
    image = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
    image.save(path, compress_level=1)


def _page(names: list[str]) -> str:
    links = "".join(f'<a href="#{name}">{name}</a>' for name in names)
    sections = "\n".join(f'<h2 id="{name}">{name}</h2><div>{_row(name)}</div>' for name in names)
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Mystery Table</title>'
        f"<style>{_STYLE}</style>\n<h1>Every screen, at every size</h1>\n"
        f"<nav>{links}</nav>\n{sections}\n</html>\n"
    )


def _row(name: str) -> str:
    return "".join(
        f'<img loading="lazy" src="{w}x{h}/{name}.png" width="{w}" height="{h}"'
        f' alt="{name} at {w} by {h}">'
        for w, h in SIZES
    )
