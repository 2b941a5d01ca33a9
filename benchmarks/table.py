"""Measures the table's speed and memory, and prints each figure beside its target.

The exit status is 1 if a target is missed. It needs Linux.
docs/developers/measurements.md gives the methods.
"""

import os
import platform
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import table_play
import table_start
import waiting

GAMES = 1000


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: float | None
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.target is None or self.value <= self.target

    def __str__(self) -> str:
        target = verdict = ""
        if self.target is not None:
            target = f"<= {self.target:g}"
            verdict = "ok" if self.met else "MISSED"
        return f"{self.name:40}{self.value:8.2f} {self.unit:3}{target:8}{verdict:7}{self.detail}"


def p95(name: str, seconds: list[float], target: float) -> Figure:
    times = [one * 1000 for one in seconds]
    detail = f"median {median(times):.1f}, worst {max(times):.1f}, of {len(times)}"
    return Figure(f"{name}, p95", quantiles(times, n=20)[-1], "ms", target, detail)


def taps(data: Path) -> Iterator[Figure]:
    for kind, waits in table_play.tap_waits(data).items():
        yield p95(f"tap: {kind}", waits, 30)


def speech(data: Path) -> Iterator[Figure]:
    for language, how in ("en", "clips"), ("es", "espeak-ng"):
        yield p95(f"speech: {how}", table_play.speech_waits(data / language, language), 150)


def chase(data: Path) -> Iterator[Figure]:
    yield p95("chase frame", table_play.chase_frames(data), 4)


def wait(data: Path) -> Iterator[Figure]:
    for name, table, loop, chip in waiting.shares(data):
        detail = f"the loop is {loop:.1%}; the simulated chip adds {chip:.1%}"
        yield Figure(f"waiting: {name}", table * 100, "%", 3, detail)


def starts(
    name: str, measure: Callable[[Path], list[float]], target: float, data: Path
) -> Iterator[Figure]:
    for stored in "0", "20,000":
        table_start.prepare(data / stored, crowded=stored != "0")
        times = [one * 1000 for one in measure(data / stored)]
        detail = f"median of {len(times)}, from {min(times):.0f} to {max(times):.0f}"
        yield Figure(f"{name}: {stored} games stored", median(times), "ms", target, detail)


def memory(data: Path) -> Iterator[Figure]:
    sizes = list(table_play.memory_by_game(data, GAMES))
    hundreds = [median(sizes[at : at + 100]) for at in range(0, GAMES, 100)]
    yield Figure("resident memory, peak", table_play.resident("VmHWM"), "MB", 70)
    # The caches of pictures, fonts and database pages fill during the first games.
    detail = f"medians of each 100 games: {' '.join(f'{size:.1f}' for size in hundreds)}"
    yield Figure("growth, second hundred to last", hundreds[-1] - hundreds[1], "MB", 1, detail)


def dominoes(_: Path) -> Iterator[Figure]:
    # Only this part needs the package that it is compared with.
    from dominoes_speed import rounds

    speeds = rounds()
    ours, theirs = map(median, zip(*speeds, strict=True))
    ratios = [one / other for one, other in speeds]
    detail = f"{min(ratios):.2f} to {max(ratios):.2f}; {ours:,.0f} and {theirs:,.0f} moves a second"
    yield Figure("simulate dominoes / the package", median(ratios), "x", None, detail)


PARTS: dict[str, Callable[[Path], Iterator[Figure]]] = {
    "taps": taps,
    "speech": speech,
    "chase": chase,
    "waiting": wait,
    "launch": lambda data: starts("launch", table_start.launches, 500, data),
    "resume": lambda data: starts("resume", table_start.resumes, 100, data),
    "dominoes": dominoes,
    "memory": memory,
}


def measure(part: str, folder: Path) -> bool:
    met = True
    with TemporaryDirectory(dir=folder) as data:
        for figure in PARTS[part](Path(data)):
            print(figure, flush=True)
            met &= figure.met
    print(f"  ({part}: load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
    return met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all of them")
    # Not /tmp, which may be in memory, where a commit costs nothing.
    parser.add_argument("--folder", type=Path, default="/var/tmp", help="on the disk to measure")
    args = parser.parse_args()
    if not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder")
    if args.part:
        return 0 if measure(args.part, args.folder) else 1
    print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
    # A process for each, so that none inherits another's caches or memory.
    command = [sys.executable, __file__, "--folder", args.folder]
    failed = [part for part in PARTS if subprocess.run([*command, part]).returncode]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
