"""A loudspeaker: tunes as soft chimes that are made on the spot, speech, and music."""

import logging
import math
import os
import sys
import threading
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import pygame

from mystery_hardware.mixer import RATE, STEP, Mixer, Speech
from mystery_hardware.right_of_way import give_way, giving_way
from mystery_hardware.sound_cards import BY_NAME, SoundCard, choose_card

log = logging.getLogger(__name__)

# A note that starts or stops at full swing clicks.
ATTACK, RELEASE = 0.005, 0.02
PEAK = 18_000
# On a busy processor, this leaves the making of sound about a tenth of the time.
NICENESS = 10


@lru_cache(maxsize=128)
def chime(hertz: float, seconds: float) -> bytes:
    """Makes one note as 16-bit mono. It sounds like a struck bar, whose overtone dies first."""
    count = round(seconds * RATE)
    if hertz <= 0:
        return bytes(2 * count)

    def sample(at: float) -> int:
        phase, decay = math.tau * hertz * at, math.exp(-1.5 * at / seconds)
        edge = min(1, at / ATTACK, (seconds - at) / RELEASE)
        return round(PEAK * edge * decay * (math.sin(phase) + 0.35 * decay * math.sin(2 * phase)))

    return array("h", (sample(index / RATE) for index in giving_way(range(count), 128))).tobytes()


def tune(notes: Sequence[tuple[float, float]]) -> bytes:
    return b"".join(chime(*note) for note in notes)


def decode(file: Path | BinaryIO) -> bytes:
    """Returns a sound file's samples, or none if it is damaged. The mixer must be open."""
    try:
        return pygame.mixer.Sound(file).get_raw()
    except (pygame.error, OSError) as error:
        log.warning("%s cannot be played: %s", file, error)
        return b""


class _Channel:
    """The volume is set on each sound, because SDL resets a channel's whenever it starts one."""

    def __init__(self, number: int) -> None:
        self._channel, self._volume = pygame.mixer.Channel(number), 1.0

    @property
    def busy(self) -> bool:
        return self._channel.get_busy()

    @property
    def has_room(self) -> bool:
        return self._channel.get_queue() is None

    def queue(self, samples: bytes) -> None:
        sound = self._sound(samples)
        if self.busy:
            self._channel.queue(sound)
        else:
            self._channel.play(sound)

    def loop(self, samples: bytes) -> None:
        self._channel.play(self._sound(samples), loops=-1)

    def stop(self) -> None:
        # Stopping one sound starts the one that was queued behind it.
        self._channel.stop()
        self._channel.stop()

    def set_volume(self, volume: float) -> None:
        self._volume = volume
        for sound in filter(None, (self._channel.get_sound(), self._channel.get_queue())):
            sound.set_volume(volume)

    def _sound(self, samples: bytes) -> pygame.mixer.Sound:
        sound = pygame.mixer.Sound(buffer=samples)
        sound.set_volume(self._volume)
        return sound


class Speaker:
    """Plays on its own thread, so it never holds up play. With no audio device it is silent."""

    def __init__(self, card: str = "", root: Path = Path("/")) -> None:
        # This is the sound card's id, and may be changed. If it is empty, the likeliest is used.
        self.card, self._root = card, root
        self._worker = ThreadPoolExecutor(1, "speaker", _lower_priority)
        # A new thread takes its starter's priority, and SDL's would stutter at the worker's.
        # So the device is opened by this one, which is started now.
        self._opener = ThreadPoolExecutor(1, "opener")
        self._opener.submit(lambda: None)
        self._asked = threading.Event()
        self._mixer: Mixer | None = None
        self._opened_on: SoundCard | None = None
        self._has_tried = self._stepping = self._closed = False

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        """Starts a tune of (hertz, seconds), in place of any other. 0 Hz is a rest."""
        if volume > 0 and (kept := tuple(notes)):
            self._ask(lambda mixer: mixer.play(tune(kept), min(volume, 1)))

    def speak(self, speech: Speech, volume: float) -> None:
        """Queues speech after any other. `speech` is read lazily, on the speaker's thread."""
        if volume > 0:
            self._ask(lambda mixer: mixer.speak(speech, min(volume, 1)))

    def hush(self) -> None:
        """Cuts off all speech."""
        self._ask(Mixer.hush, opens=False)

    def music(self, loop: Path | None, volume: float) -> None:
        """Plays a sound file in a loop, quietly under speech. None stops it."""
        heard = loop if volume > 0 else None
        self._ask(lambda mixer: mixer.music(heard, min(volume, 1)), opens=heard is not None)

    def close(self) -> None:
        self._closed = True
        self._worker.shutdown()
        self._opener.shutdown()
        if self._mixer:
            pygame.mixer.quit()

    def _ask(self, handler: Callable[[Mixer], None], opens: bool = True) -> None:
        def do() -> None:
            if mixer := self._ready() if opens else self._mixer:
                handler(mixer)
                if not self._stepping:
                    self._step()

        self._worker.submit(do).add_done_callback(_log_failure)
        self._asked.set()

    def _ready(self) -> Mixer | None:
        """Opens the mixer, and again whenever a speaker has been plugged in, pulled or chosen."""
        # This waits for the first sound, because opening ALSA is slow and a muted table never does.
        card = choose_card(self.card, self._root)
        # A card that was busy is tried again. With no card, retrying would only fill the log.
        if not self._has_tried or card != self._opened_on or (card and not self._mixer):
            is_open = self._opener.submit(open_mixer, card).result()
            self._mixer = Mixer(_Channel, decode) if is_open else None
            self._has_tried, self._opened_on = True, card
        return self._mixer

    def _step(self) -> None:
        """Each step is a job of its own, so that what is asked meanwhile gets its turn."""
        self._stepping = False
        give_way()
        if self._mixer and self._mixer.step() and not self._closed:
            self._asked.wait(STEP)
            self._asked.clear()
            self._stepping = True
            # The executor refuses new jobs once it is shutting down.
            with suppress(RuntimeError):
                self._worker.submit(self._step).add_done_callback(_log_failure)


def _lower_priority() -> None:
    """Decoding then cannot halve a tap's share of a processor. Only Linux does this by thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)


def _log_failure(job: Future[None]) -> None:
    if error := job.exception():
        log.error("The speaker failed", exc_info=error)


def open_for_decoding() -> None:
    """SDL decodes a file only while a device is open, so this opens one that makes no sound."""
    # SDL would also take SIGTERM for itself, and nothing here reads its events.
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
    open_mixer()


def open_mixer(card: SoundCard | None = None) -> bool:
    """Returns whether there is an audio device. Without a card, it opens the system's default."""
    named = os.environ.get("SDL_AUDIODRIVER") or os.environ.get("PULSE_SERVER")
    if sys.platform == "linux" and not (named or Path("/dev/snd").exists()):
        return False  # Asked all the same, ALSA fills the terminal with complaints.
    # SDL hands this to ALSA as it is. A desktop's sound server ignores it, and keeps its choice.
    if card:
        os.environ["AUDIODEV"] = card.alsa_device
    elif os.environ.get("AUDIODEV", "").startswith(BY_NAME):
        del os.environ["AUDIODEV"]
    try:
        pygame.mixer.quit()  # Whoever called pygame.init() has opened it in another format.
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError) as error:
        log.info("No sound: %s", error)
        return False
    return True
