"""Tunes on a loudspeaker, as soft chimes that are made on the spot."""

import logging
import math
import os
import sys
from array import array
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import pygame

log = logging.getLogger(__name__)

RATE = 22_050
# A note that starts or stops at full swing clicks.
ATTACK, RELEASE = 0.005, 0.02
PEAK = 18_000


@lru_cache(maxsize=128)
def chime(hertz: float, seconds: float) -> bytes:
    """One note, as 16-bit mono samples: a struck bar, whose overtone dies first."""
    count = round(seconds * RATE)
    if hertz <= 0:
        return bytes(2 * count)

    def sample(at: float) -> int:
        phase, decay = math.tau * hertz * at, math.exp(-1.5 * at / seconds)
        edge = min(1, at / ATTACK, (seconds - at) / RELEASE)
        return round(PEAK * edge * decay * (math.sin(phase) + 0.35 * decay * math.sin(2 * phase)))

    return array("h", (sample(index / RATE) for index in range(count))).tobytes()


class Speaker:
    """Silent where there is no audio device. Works on its own thread, so it never holds up play."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "speaker")
        self._opened: Future[bool] | None = None

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        """Starts a tune of (hertz, seconds), in place of any other. 0 Hz is a rest."""
        if volume > 0 and notes:
            # Not before the first tune: opening ALSA is slow, and a muted table never needs it.
            self._opened = self._opened or self._worker.submit(open_mixer)
            self._worker.submit(self._sound, tuple(notes), min(volume, 1))

    def close(self) -> None:
        self._worker.shutdown()
        if self._opened:
            pygame.mixer.quit()

    def _sound(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        if self._opened and self._opened.result():
            sound = pygame.mixer.Sound(buffer=b"".join(chime(*note) for note in notes))
            sound.set_volume(volume)
            pygame.mixer.Channel(0).play(sound)


def open_mixer() -> bool:
    """Returns whether there is an audio device."""
    named = os.environ.get("SDL_AUDIODRIVER") or os.environ.get("PULSE_SERVER")
    if sys.platform == "linux" and not (named or Path("/dev/snd").exists()):
        return False  # Asked all the same, ALSA fills the terminal with complaints.
    try:
        pygame.mixer.quit()  # Whoever called pygame.init() has opened it in another format.
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError) as error:
        log.info("No sound: %s", error)
        return False
    return True
