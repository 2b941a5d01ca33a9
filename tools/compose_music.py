"""Writes the chase's music: a four-bar loop for each count, each faster and fuller than the last.

python -m tools.compose_music    (it needs what record_voice.py needs)

| count | joins in |
|---|---|
| 1 | walking bass, bass drum, held organ chords |
| 2 | snare on the backbeat |
| 3 | hi-hats, and the organ stabs off the beat |
| 4 | a running guitar figure; the key goes up a tone |
| 5 | bass drum on every beat, and a fill |
| 6 | the tune; the key goes up again, and again at 8 |
"""

from collections.abc import Iterator

import numpy as np

from mystery_hardware.mixer import RATE
from mystery_table.sound.clips import HIGHEST_COUNT, chase_music
from tools.record_voice import write_opus

BEATS, KILOBITS = 16, 40
# A minor, A minor, F major and E seventh, as MIDI notes. The last pulls back to the first.
CHORDS = ((57, 60, 64), (57, 60, 64), (53, 57, 60), (52, 56, 59, 62))
BASS = (45, 48, 52, 48, 45, 52, 45, 43, 41, 45, 48, 45, 40, 44, 47, 44)
# The beat that each note starts on, its pitch and its length in beats.
TUNE = (
    *((0, 76, 1.5), (1.5, 75, 0.5), (2, 76, 1), (3, 72, 1), (4, 69, 1.5), (5.5, 72, 0.5)),
    *((6, 76, 2), (8, 77, 1.5), (9.5, 76, 0.5), (10, 77, 1), (11, 81, 1), (12, 80, 2)),
    *((14, 76, 1), (15, 74, 1)),
)
# The strength of each harmonic. The bass is rich in them, as a small speaker has no low notes.
ORGAN, STRING, REED = (1, 0.6, 0.4, 0.3), (1, 0.9, 0.7, 0.5, 0.3, 0.2), (1, 0, 0.5, 0, 0.3)

Hit = tuple[float, np.ndarray]


def times(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE)) / RATE


def note(pitch: int, seconds: float, harmonics: tuple[float, ...], fade: float) -> np.ndarray:
    at, hertz = times(seconds), 440 * 2 ** ((pitch - 69) / 12)
    wave = sum(by * np.sin(2 * np.pi * hertz * n * at) for n, by in enumerate(harmonics, 1))
    edges = np.minimum(1, np.minimum(at / 0.005, (seconds - at) / 0.03))
    return wave / sum(harmonics) * edges * np.exp(-fade * at)


def drums(count: int) -> Iterator[Hit]:
    at = times(0.2)
    noise = np.random.default_rng(0).uniform(-1, 1, len(at))
    kick = np.sin(2 * np.pi * (60 * at + 5 * (1 - np.exp(-35 * at)))) * np.exp(-22 * at)
    snare = (0.6 * noise + 0.4 * np.sin(2 * np.pi * 200 * at)) * np.exp(-26 * at)
    hat = np.diff(noise, prepend=0) * np.exp(-80 * at)
    yield from ((beat, 0.7 * kick) for beat in range(0, BEATS, 1 if count >= 5 else 2))
    if count >= 2:
        yield from ((beat, 0.6 * snare) for beat in range(1, BEATS, 2))
    if count >= 3:
        yield from ((half / 2, 0.12 * hat) for half in range(2 * BEATS))
    if count >= 5:
        yield from ((14 + quarter / 4, (0.2 + quarter / 25) * snare) for quarter in range(8))


def band(count: int, beat: float) -> Iterator[Hit]:
    key = 2 * max(0, count // 2 - 1)
    yield from ((at, 0.7 * note(pitch + key, beat, STRING, 4)) for at, pitch in enumerate(BASS))
    for bar, chord in enumerate(CHORDS):
        struck = [(0.0, 4.0)] if count < 3 else [(at + 0.5, 0.4) for at in range(4)]
        for at, length in struck:
            for pitch in chord:
                yield 4 * bar + at, 0.2 * note(pitch + key, length * beat, ORGAN, 0.6)
        for half in range(8 if count >= 4 else 0):
            pitch = chord[half % len(chord)] + key + 12
            yield 4 * bar + half / 2, 0.3 * note(pitch, beat / 2, STRING, 12)
    for at, pitch, length in TUNE if count >= 6 else ():
        yield at, 0.35 * note(pitch + key, length * beat, REED, 1)


def loop(count: int) -> np.ndarray:
    beat = 60 / (124 + 8 * count)
    mix = np.zeros(round(BEATS * beat * RATE))
    for at, sound in (*drums(count), *band(count, beat)):
        # What rings past the end is heard at the start, so the loop has no seam.
        mix[(round(at * beat * RATE) + np.arange(len(sound))) % len(mix)] += sound
    return mix * (0.06 + 0.007 * count) / np.sqrt(np.mean(mix**2))


if __name__ == "__main__":
    for count in range(1, HIGHEST_COUNT + 1):
        write_opus(loop(count), chase_music(count), KILOBITS)
