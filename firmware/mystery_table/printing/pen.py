"""Draws on a PDF in millimetres, from the top left corner."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import svgelements
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from mystery_engine.phrase import Text, Translator
from mystery_table.art import emblem_svg, fonts
from mystery_table.art.palette import INK, WHITE, tint
from mystery_table.decks.images import upright
from mystery_table.printing.lettering import LEADING, balanced, fit, in_fonts, width_of

# This is the non-zero fill rule.
_AS_SVG_FILLS = 1


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, size: float) -> "Box":
        return cls(x - size / 2, y - size / 2, size, size)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Pen:
    """Draws one document. With `low_ink`, callers omit backgrounds and emblems are pale."""

    def __init__(self, title: str, translator: Translator, low_ink: bool) -> None:
        self.translator, self.low_ink = translator, low_ink
        self._images: dict[tuple[Path, float], int] = {}
        # Spelling every stream out in ASCII makes the file larger, and is slow in pure Python.
        rl_config.useA85 = 0
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, invariant=True, pageCompression=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("Mystery Table")
        # Viewers that obey this do not shrink the cards to fit their margins.
        self._canvas.setViewerPreference("PrintScaling", "None")

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    @contextmanager
    def page(self, width: float, height: float) -> Iterator[None]:
        self._canvas.setPageSize((width * mm, height * mm))
        self._canvas.transform(mm, 0, 0, -mm, 0, height * mm)
        self._round_the_corners()
        yield
        self._canvas.showPage()

    @contextmanager
    def at(self, x: float, y: float, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """Moves the origin, and turns clockwise by degrees."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def inside(self, box: Box, radius: float = 0) -> Iterator[None]:
        with self.at(0, 0):
            self._canvas.clipPath(_rounded(box, radius), stroke=0)
            yield

    def box(
        self, box: Box, radius: float, fill: str = "", line: str = "", width: float = 0.5
    ) -> None:
        self._paint(_rounded(box, radius), fill, line, width)

    def disc(
        self, x: float, y: float, size: float, fill: str = "", line: str = "", width: float = 0.5
    ) -> None:
        circle = PDFPathObject()
        circle.circle(x, y, size / 2)
        self._paint(circle, fill, line, width)

    def shape(self, outline: str, fill: str = "", line: str = "", width: float = 0.5) -> None:
        """`outline` is SVG path data."""
        self._paint(_parsed(outline), fill, line, width)

    def squares(self, corners: Iterable[tuple[int, int]], fill: str) -> None:
        """Fills unit squares as one shape, so that no hairline shows between two of them."""
        path = PDFPathObject()
        for x, y in corners:
            path.rect(x, y, 1, 1)
        self._paint(path, fill, "", 0)

    @contextmanager
    def dashed(self) -> Iterator[None]:
        with self.at(0, 0):
            self._canvas.setDash(1.2, 1.2)
            yield

    def write(
        self,
        text: Text | int,
        box: Box,
        size: float,
        colour: str = INK,
        face: Path = fonts.DISPLAY,
        align: Literal["left", "centre", "right", "top left"] = "centre",
    ) -> None:
        """Writes text, which never leaves its box. All text on a page goes through here."""
        fitted = fit(self.translator(text), face, size, box.width, box.height)
        lines, face, size, *_ = balanced(fitted, box.width) if align == "centre" else fitted
        share = {"centre": 0.5, "right": 1.0}.get(align, 0.0)
        spare = 0 if align == "top left" else box.height - len(lines) * size * LEADING
        self._canvas.setFillColor(colour)
        for row, line in enumerate(lines):
            x = box.x + share * (box.width - width_of(line, face, size))
            letters = self._canvas.beginText()
            letters.setTextTransform(1, 0, 0, -1, x, box.y + spare / 2 + _baseline(row) * size)
            for part, font in in_fonts(line, face):
                letters.setFont(font, size)
                letters.textOut(part)
            self._canvas.drawText(letters)

    def emblem(self, name: str, box: Box, halo: bool = False) -> None:
        halo = halo and not self.low_ink
        with self.at(box.x, box.y, scale=box.width / 100):
            self.stamp(f"{name}-{halo}", lambda: self._trace(emblem_svg(name, halo)))

    def stamp(self, name: str, draw: Callable[[], None]) -> None:
        """Draws something that comes up again and again, and stores it once."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name, -10, -10, 300, 300)
            self._round_the_corners()
            draw()
            self._canvas.endForm()
        self._canvas.doForm(name)

    def image(self, path: Path, box: Box) -> None:
        """Draws an owner's picture, whole and in its own proportions."""

        def draw() -> None:
            self._canvas.transform(1, 0, 0, -1, 0, box.height)
            self._canvas.drawImage(
                _sized(path, box), 0, 0, *box[2:], mask="auto", preserveAspectRatio=True
            )

        with self.at(box.x, box.y):
            self.stamp(
                f"image-{self._images.setdefault((path, box.width), len(self._images))}", draw
            )

    def _round_the_corners(self) -> None:
        self._canvas.setLineJoin(1)
        self._canvas.setLineCap(1)

    def _trace(self, svg: str) -> None:
        for path, fill, line, width in _strokes(svg):
            self._paint(path, self._pale(fill), self._pale(line), width)

    def _pale(self, colour: str) -> str:
        return tint(colour, 0.65) if self.low_ink and colour not in ("", INK, WHITE) else colour

    def _paint(self, path: PDFPathObject, fill: str, line: str, width: float) -> None:
        if fill:
            self._canvas.setFillColor(fill)
        if line:
            self._canvas.setStrokeColor(line)
            self._canvas.setLineWidth(width)
        self._canvas.drawPath(path, bool(line), bool(fill), fillMode=_AS_SVG_FILLS)


def _sized(path: Path, box: Box) -> ImageReader:
    """Scales to 300 dots an inch, with photos as JPEG, so that a deck fits a Pi's memory."""
    image, small = upright(path), io.BytesIO()
    image.thumbnail((round(box.width * 300 / 25.4), round(box.height * 300 / 25.4)))
    image.save(small, "PNG" if image.has_transparency_data else "JPEG", quality=90)
    small.seek(0)
    return ImageReader(small)


def _baseline(row: int) -> float:
    # Capitals are about 0.7 of the size, and this centres them in the line.
    return row * LEADING + (LEADING + 0.7) / 2


def _rounded(box: Box, radius: float) -> PDFPathObject:
    path = PDFPathObject()
    if radius:
        path.roundRect(*box, radius)
    else:
        path.rect(*box)
    return path


@lru_cache(maxsize=256)
def _strokes(svg: str) -> list[tuple[PDFPathObject, str, str, float]]:
    def colour(paint: svgelements.Color) -> str:
        return "" if paint.value is None else str(paint.hexrgb).upper()

    elements = svgelements.SVG.parse(io.StringIO(svg)).elements()
    return [
        (_traced(one), colour(one.fill), colour(one.stroke), one.implicit_stroke_width)
        for one in elements
        if isinstance(one, svgelements.Shape)
    ]


@lru_cache(maxsize=256)
def _parsed(outline: str) -> PDFPathObject:
    return _traced(svgelements.Path(outline))


def _traced(shape: svgelements.Shape) -> PDFPathObject:
    path = PDFPathObject()
    for part in shape.segments():
        match part:
            case svgelements.Move():
                path.moveTo(*part.end)
            case svgelements.Close():
                path.close()
            case svgelements.Line():
                path.lineTo(*part.end)
            case svgelements.QuadraticBezier():
                one, other = ((end + part.control * 2) * (1 / 3) for end in (part.start, part.end))
                path.curveTo(*one, *other, *part.end)
            case _:
                for curve in part.as_cubic_curves() if type(part) is svgelements.Arc else [part]:
                    path.curveTo(*curve.control1, *curve.control2, *curve.end)
    return path
