"""Mixes a tune, speech and music, each on its own channel.

The loudspeaker and the recording of one both work through this, so they hold the same mix.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol, TypeAlias

RATE = 22_050
# This many seconds pass between calls of `Mixer.step`.
STEP = 0.02
# The music and a tune keep this share of their volume under speech.
DUCKED_MUSIC, DUCKED_TUNE = 0.3, 0.4
# That share moves this far in a step, so it falls at once and rises over most of a second.
FALL, RISE = 0.25, 0.02

# Each part is a sound file or 16-bit mono samples at RATE, and the seconds of silence after it.
Speech: TypeAlias = Iterable[tuple[Path | bytes, float]]


class Channel(Protocol):
    @property
    def busy(self) -> bool: ...

    @property
    def has_room(self) -> bool:
        """Returns whether `queue` may be called. One sound can wait behind the one playing."""

    def queue(self, samples: bytes) -> None: ...

    def loop(self, samples: bytes) -> None: ...

    def stop(self) -> None: ...

    def set_volume(self, volume: float) -> None: ...


class Mixer:
    def __init__(self, channel: Callable[[int], Channel], decode: Callable[[Path], bytes]) -> None:
        self._tune, self._voice, self._music = map(channel, range(3))
        self._decode = decode
        self._speeches: deque[Iterator[tuple[Path | bytes, float]]] = deque()
        self._loop: Path | None = None
        self._looping: Path | None = None
        self._tune_volume = self._music_volume = 0.0
        self._music_share = 1.0

    def play(self, samples: bytes, volume: float) -> None:
        self._tune_volume = volume
        self._tune.stop()
        self._tune.set_volume(volume * (DUCKED_TUNE if self._speaking else 1))
        self._tune.queue(samples)

    def speak(self, speech: Speech, volume: float) -> None:
        self._voice.set_volume(volume)
        self._speeches.append(iter(speech))

    def hush(self) -> None:
        self._speeches.clear()
        self._voice.stop()

    def music(self, loop: Path | None, volume: float) -> None:
        self._loop, self._music_volume = loop, volume

    def step(self) -> bool:
        """Does a little, so that a `hush` never waits long. Returns whether there is more to do."""
        if self._speaking:
            self._tune.set_volume(self._tune_volume * DUCKED_TUNE)
            self._music_share = max(self._music_share - FALL, DUCKED_MUSIC)
        else:
            self._music_share = min(self._music_share + RISE, 1)
        self._music.set_volume(self._music_volume * self._music_share)
        self._feed_voice()
        if self._loop != self._looping:
            self._looping = self._loop
            samples = self._decode(self._loop) if self._loop else b""
            self._music.stop()
            if samples:
                self._music.loop(samples)
        return self._speaking or self._music_share < 1

    @property
    def _speaking(self) -> bool:
        return bool(self._speeches) or self._voice.busy

    def _feed_voice(self) -> None:
        """No more than two sounds of a speech are ever in memory."""
        while self._speeches and self._voice.has_room:
            if (piece := next(self._speeches[0], None)) is None:
                self._speeches.popleft()
                continue
            sound, pause = piece
            if samples := self._decode(sound) if isinstance(sound, Path) else sound:
                self._voice.queue(samples + bytes(2 * round(pause * RATE)))
                return
