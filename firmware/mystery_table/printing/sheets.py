"""Lays pieces out on paper, with the marks that are needed to cut them straight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import INK, MIST
from mystery_table.printing.options import PAPERS, Options
from mystery_table.printing.pen import Box, Pen

# Nine cards leave 6.35 mm above and below on Letter, and most printers can do that.
_MARGIN = 6
_HAIR = 0.12


class Pieces(NamedTuple):
    """`face` draws the piece with an id, and `back` is told whether the sticker goes on it."""

    ids: Sequence[str]
    size: Box
    face: Callable[[str], None]
    back: Callable[[bool], None]


class Leftover(NamedTuple):
    """Fills the last sheet of pieces. It draws from the grid's corner, and only `rows` are cut."""

    rows: int
    draw: Callable[[], None]


@dataclass(frozen=True)
class Grid:
    """Cells touch, so that one cut serves two, and are centred, so that backs line up."""

    page: tuple[float, float]
    cell: tuple[float, float]

    @property
    def counts(self) -> tuple[int, int]:
        across, down = (int((self.page[n] - 2 * _MARGIN) // self.cell[n]) for n in (0, 1))
        return across, down

    def edges(self, axis: int) -> list[float]:
        start = (self.page[axis] - self.counts[axis] * self.cell[axis]) / 2
        return [start + n * self.cell[axis] for n in range(self.counts[axis] + 1)]

    def places(self) -> list[tuple[float, float]]:
        """Returns the cells in reading order, which is the order of tagging."""
        return [(x, y) for y, x in product(self.edges(1)[:-1], self.edges(0)[:-1])]


def lay_out(
    pen: Pen, pieces: Pieces, title: Text, options: Options, leftover: Leftover | None = None
) -> None:
    grid = _grid(pieces.size, options)
    each = len(grid.places())
    batches = [pieces.ids[n : n + each] for n in range(0, len(pieces.ids), each)]
    for number, batch in enumerate(batches, 1):
        placed = dict(zip(batch, grid.places(), strict=False))
        with pen.page(*grid.page):
            for piece, (x, y) in placed.items():
                with pen.at(x, y):
                    if options.layout == "fold":
                        _folded(pen, pieces, piece)
                    else:
                        pieces.face(piece)
            rows = grid.counts[1]
            if leftover and number == len(batches):
                rows = leftover.rows
                with pen.at(*grid.places()[0]):
                    leftover.draw()
            _crop_marks(pen, grid, rows)
            _ruler(pen, grid)
            label = say("{title}, sheet {n} of {total}", title=title, n=number, total=len(batches))
            with pen.at(grid.edges(0)[-1] + 0.8, grid.edges(1)[0], turn=90):
                pen.write(label, Box(3, -3, 58, 3), 2.4, INK, fonts.TEXT, "left")
        if options.layout == "backs":
            with pen.page(*grid.page), pen.at(*options.back_offset):
                for x, y in placed.values():
                    with pen.at(grid.page[0] - x - pieces.size.width, y):
                        pen.stamp("back", lambda: pieces.back(True))


def _grid(piece: Box, options: Options) -> Grid:
    width, height = PAPERS[options.paper]
    if options.layout != "fold":
        return Grid((width, height), (piece.width, piece.height))
    if _is_upright(piece):
        return Grid((height, width), (2 * piece.width, piece.height))
    return Grid((width, height), (piece.width, 2 * piece.height))


def _is_upright(piece: Box) -> bool:
    return piece.height > piece.width


def _folded(pen: Pen, pieces: Pieces, piece: str) -> None:
    """Draws a face and a back that share a long edge."""
    _, _, width, height = pieces.size
    pieces.face(piece)
    upright = _is_upright(pieces.size)
    with pen.at(width, 0) if upright else pen.at(width, 2 * height, turn=180):
        pen.stamp("back", lambda: pieces.back(False))
    # The fold is faint, because it ends up on a piece that must look like all the others.
    with pen.dashed():
        fold = f"M{width} 0v{height}" if upright else f"M0 {height}h{width}"
        pen.shape(fold, line=MIST, width=0.25)


def _crop_marks(pen: Pen, grid: Grid, rows: int) -> None:
    """Draws crosses between the pieces too, since the first cut removes the outer marks."""
    xs, ys = grid.edges(0), grid.edges(1)[: rows + 1]
    marks = [f"M{x} {ys[0]}v-5" for x in xs]
    marks += [f"M{x} {ys[-1]}v5" for x in xs if rows == grid.counts[1]]
    # The ruler is longer than a tile, so every other row of tiles has no outer marks.
    every = 1 if grid.cell[1] > 62 else 2
    marks += [f"M{xs[0]} {y}h-5M{xs[-1]} {y}h5" for y in ys[::every]]
    marks += [f"M{x - 1.2} {y}h2.4M{x} {y - 1.2}v2.4" for x, y in product(xs, ys)]
    pen.shape("".join(marks), line=INK, width=_HAIR)


def _ruler(pen: Pen, grid: Grid) -> None:
    """Draws a ruler beside the pieces, within every printer's reach and clear of the marks."""
    with pen.at(grid.edges(0)[0] - 0.8, grid.edges(1)[0] + 2, turn=90):
        ticks = (f"M{n} 0v{3 if n % 10 == 0 else 2 if n % 5 == 0 else 1.1}" for n in range(51))
        pen.shape("M0 0h50" + "".join(ticks), line=INK, width=_HAIR)
        check = say("This ruler must measure 50 mm. If not, print at actual size.")
        below = next(y for y in grid.edges(1) if y > grid.edges(1)[0] + 52) - grid.edges(1)[0]
        pen.write(check, Box(below, 0, 60, 3), 2.4, INK, fonts.TEXT, "left")
