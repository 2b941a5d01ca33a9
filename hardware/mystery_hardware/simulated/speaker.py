"""A loudspeaker on virtual time, which writes what it would have played to a WAV file."""

import wave
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.mixer import RATE, STEP, Mixer, Speech
from mystery_hardware.speaker import decode, open_for_decoding, tune

_STEP = round(STEP * RATE)
_LOUDEST = 32_767


class _Channel:
    def __init__(self) -> None:
        self.volume, self._loop = 1.0, b""
        self._playing, self._queued = memoryview(b""), b""

    @property
    def busy(self) -> bool:
        return bool(self._playing or self._queued)

    @property
    def has_room(self) -> bool:
        return not self._queued

    def queue(self, samples: bytes) -> None:
        self._queued = samples

    def loop(self, samples: bytes) -> None:
        self._queued = self._loop = samples

    def stop(self) -> None:
        self._playing, self._queued, self._loop = memoryview(b""), b"", b""

    def set_volume(self, volume: float) -> None:
        self.volume = volume

    def take(self, size: int) -> bytes:
        taken = b""
        while len(taken) < size and self.busy:
            if not self._playing:
                self._playing, self._queued = memoryview(self._queued), self._loop
            wanted = size - len(taken)
            taken, self._playing = taken + self._playing[:wanted], self._playing[wanted:]
        return taken.ljust(size, b"\0")


class RecordingSpeaker:
    """Has the methods of a `Speaker`. The file is 16-bit mono, and runs as the clock did."""

    def __init__(self, file: BinaryIO, clock: Clock) -> None:
        open_for_decoding()
        self._clock, self._started, self._written = clock, clock.now(), 0
        self._channels = [_Channel() for _ in range(3)]
        self._mixer = Mixer(self._channels.__getitem__, decode)
        self._wav = wave.Wave_write(file)
        self._wav.setparams((1, 2, RATE, 0, "NONE", ""))

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        self._catch_up()
        self._mixer.play(tune(notes), volume)

    def speak(self, speech: Speech, volume: float) -> None:
        self._catch_up()
        self._mixer.speak(speech, volume)

    def hush(self) -> None:
        self._catch_up()
        self._mixer.hush()

    def music(self, loop: Path | None, volume: float) -> None:
        self._catch_up()
        self._mixer.music(loop, volume)

    def close(self) -> None:
        """Lets the last words and the last tune finish."""
        self.music(None, 0)
        while self._mixer.step() or any(channel.busy for channel in self._channels):
            self._write_a_step()
        self._wav.close()
        pygame.mixer.quit()

    def _catch_up(self) -> None:
        while self._written + _STEP <= (self._clock.now() - self._started) * RATE:
            self._mixer.step()
            self._write_a_step()

    def _write_a_step(self) -> None:
        mixed: list[float] = []
        for channel in self._channels:
            if channel.busy:
                volume, samples = channel.volume, array("h", channel.take(2 * _STEP))
                pairs = zip(mixed or bytes(_STEP), samples, strict=True)
                mixed = [before + volume * sample for before, sample in pairs]
        if mixed and max(map(abs, mixed)) > _LOUDEST:
            mixed = [min(max(sample, -_LOUDEST), _LOUDEST) for sample in mixed]
        self._wav.writeframesraw(array("h", map(int, mixed)) if mixed else bytes(2 * _STEP))
        self._written += _STEP
