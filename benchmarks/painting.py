"""Processor time to paint: a frame of each animation, and each screen of the gallery."""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from mystery_engine.phrase import Translator
from mystery_table.draw.layout import SIZES
from mystery_table.draw.painter import Painter
from mystery_table.gallery.tour import real_screens
from mystery_table.gallery.worst import worst_screens
from mystery_table.games.catalog import GAMES

MOTIONS = ("worst-dooing-long-chase", "worst-dominoes-figure-passes", "worst-dominoes-scores")
VOICE = Translator()


def milliseconds(painter, screen, now):
    start = time.process_time()
    painter.paint(screen, VOICE, now)
    spent = time.process_time() - start
    # As in the table's loop, where it comes after the frame.
    painter.pack_new()
    return spent * 1000


def report(size, what, times):
    times = sorted(times)
    median, slow = statistics.median(times), times[len(times) * 95 // 100]
    print(
        f"{size[0]}x{size[1]} {what}: median {median:.1f}, 95% {slow:.1f}, most {times[-1]:.1f} ms"
    )


def main(data):
    screens = real_screens() | worst_screens()
    for size in SIZES:
        painter = Painter(pygame.Surface(size, 0, 32), data, GAMES)
        report(size, "a new screen", [milliseconds(painter, one, 0) for one in screens.values()])
        for name in MOTIONS:
            painter.paint(screens[name], VOICE, 0)
            frames = []
            while painter.moving:
                frames.append(milliseconds(painter, screens[name], (len(frames) + 1) / 30))
            report(size, f"a frame of {name}", frames)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
