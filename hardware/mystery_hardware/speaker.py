"""Tunes on a loudspeaker, as soft chimes that are made on the spot."""

import logging
import math
import os
import sys
from array import array
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import pygame

from mystery_hardware.sound_cards import SoundCard, choose_card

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

    def __init__(self, card: str = "", root: Path = Path("/")) -> None:
        # The id of the sound card to play on, which may be changed. Empty takes the likeliest.
        self.card, self._root = card, root
        self._worker = ThreadPoolExecutor(1, "speaker")
        self._open = False
        self._opened_on: SoundCard | None = None

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        """Starts a tune of (hertz, seconds), in place of any other. 0 Hz is a rest."""
        if volume > 0 and notes:
            self._worker.submit(self._sound, tuple(notes), min(volume, 1))

    def close(self) -> None:
        self._worker.shutdown()
        if self._open:
            pygame.mixer.quit()

    def _ready(self) -> bool:
        """Opens the mixer, and again whenever a speaker has been plugged in, pulled or chosen."""
        # Not before the first sound: opening ALSA is slow, and a muted table never needs it.
        card = choose_card(self.card, self._root)
        if not self._open or card != self._opened_on:
            self._open, self._opened_on = open_mixer(card), card
        return self._open

    def _sound(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        if self._ready():
            sound = pygame.mixer.Sound(buffer=b"".join(chime(*note) for note in notes))
            sound.set_volume(volume)
            pygame.mixer.Channel(0).play(sound)


def open_mixer(card: SoundCard | None = None) -> bool:
    """Returns whether there is an audio device. Without a card, it opens the system's default."""
    named = os.environ.get("SDL_AUDIODRIVER") or os.environ.get("PULSE_SERVER")
    if sys.platform == "linux" and not (named or Path("/dev/snd").exists()):
        return False  # Asked all the same, ALSA fills the terminal with complaints.
    # SDL hands this to ALSA as it is. A desktop's sound server ignores it, and keeps its choice.
    if card:
        os.environ["AUDIODEV"] = card.alsa_device
    try:
        pygame.mixer.quit()  # Whoever called pygame.init() has opened it in another format.
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError) as error:
        log.info("No sound: %s", error)
        return False
    return True
