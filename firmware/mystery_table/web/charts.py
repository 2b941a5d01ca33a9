"""The geometry of the charts. The templates draw them as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, zip_longest

WIDTH, HEIGHT = 420, 220


@dataclass(frozen=True)
class LineChart:
    # Each seat has one line, given as the points of a polyline.
    lines: tuple[str, ...]
    # This gives each grid line's score and height.
    grid: tuple[tuple[int, float], ...]
    # This says how far along the game the marked move is.
    mark: float | None


def line_chart(series: Sequence[Sequence[int]], mark: int | None = None) -> LineChart:
    """`series` has every seat's score after each move."""
    ticks = _ticks(min(0, *map(min, series)), max(1, *map(max, series)))

    def x(move: int) -> float:
        return round(WIDTH * move / max(1, len(series) - 1), 1)

    def y(score: int) -> float:
        return round(HEIGHT * (ticks[-1] - score) / (ticks[-1] - ticks[0]), 1)

    # A late joiner's line starts where they sat down.
    lines = tuple(
        " ".join(f"{x(move)},{y(score)}" for move, score in enumerate(scores) if score is not None)
        for scores in zip_longest(*series)
    )
    grid = tuple((tick, y(tick)) for tick in ticks)
    return LineChart(lines, grid, None if mark is None else x(mark))


def _ticks(low: int, high: int) -> range:
    steps = (n * 10**power for power in count() for n in (1, 2, 5))
    step = next(step for step in steps if step * 6 >= high - low)
    return range(low // step * step, high + step, step)
