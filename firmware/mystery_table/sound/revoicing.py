"""Turns the host's speech into a suspect's, by pitch-synchronous overlap-add.

The speech is cut into single pulses of the voice, which are laid down again closer together or
further apart. That changes the pitch and the pace, but not the vowels. Playing the result at
another rate then moves the resonance. NumPy would add a quarter to the table's memory, so the
inner loops are `map` and `math.dist`.
"""

import math
from array import array
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from operator import add, mul
from typing import NamedTuple

from mystery_hardware.mixer import RATE
from mystery_hardware.right_of_way import giving_way
from mystery_table.sound.suspects import Manner

# This is the pitch of the host's voice, and the range that is searched, in hertz.
USUAL, LOWEST, HIGHEST = 215, 125, 400
# The search takes this many samples as one, and compares stretches of this many of those.
COARSE, COMPARED = 4, 48
# A stretch has a pitch if it differs from its repeat by less than this share of itself.
LIKENESS = 0.75
# Hiss and silence are cut into pieces of this many samples.
UNPITCHED = 110
QUAVERS_A_SECOND = 6
_LOUDEST = 32_000
_MARGIN = 4 * RATE // LOWEST


class _Pulse(NamedTuple):
    at: int
    period: int
    pitched: bool


def revoiced(samples: bytes, manner: Manner) -> tuple[bytes, int]:
    """Takes 16-bit mono at RATE. Returns 16-bit mono, and the rate at which to play it."""
    silence = bytes(2 * _MARGIN)
    sound = array("h", silence + samples + silence)
    pulses = list(giving_way(_pulses(sound)))
    places = [pulse.at for pulse in pulses]
    length, stretch = len(samples) // 2, manner.resonance / manner.pace
    made = array("f", bytes(4 * (round(length * stretch) + 2 * _MARGIN)))

    @cache
    def window(period: int, weak: bool) -> Sequence[float]:
        height = 1 - manner.gravel * weak
        return array("f", (height * _hann(at / period) for at in range(2 * period)))

    now = 0.0
    for number in giving_way(count()):
        if (source := now / stretch) >= length:
            break
        at, period, pitched = pulses[max(bisect(places, _MARGIN + source + UNPITCHED / 2) - 1, 0)]
        start = _MARGIN + round(now) - period
        piece = map(mul, sound[at - period : at + period], window(period, pitched and number % 2))
        place = slice(start, start + 2 * period)
        made[place] = array("f", map(add, made[place], piece))
        if pitched:
            hertz = _pitch(RATE / period, manner, source / RATE, source / length)
            now += RATE * manner.resonance / hertz
        else:
            now += period
    made = made[_MARGIN:-_MARGIN]
    return _as_loud(made, _level(sound, length) * manner.loudness), round(RATE * manner.resonance)


def _hann(periods: float) -> float:
    return 0.5 - 0.5 * math.cos(math.pi * periods)


def _pitch(hertz: float, manner: Manner, seconds: float, progress: float) -> float:
    melody = min(max(math.pow(hertz / USUAL, manner.melody), 0.6), 1.8)
    quaver = 1 + manner.quaver * math.sin(math.tau * QUAVERS_A_SECOND * seconds)
    return USUAL * manner.pitch * melody * quaver * (1 + manner.droop * (0.5 - progress))


def _pulses(sound: Sequence[int]) -> Iterator[_Pulse]:
    coarse = tuple(map(add, sound[::COARSE], sound[COARSE // 2 :: COARSE]))
    at = _MARGIN
    while at <= len(sound) - _MARGIN:
        if period := _period(coarse, at // COARSE):
            # Each piece is centred on its pulse's peak, so that the pieces add up in phase.
            reach = period // 5
            near = sound[at - reach : at + reach + 1]
            at += near.index(max(near)) - reach
        yield _Pulse(at, period or UNPITCHED, bool(period))
        at += period or UNPITCHED


def _period(coarse: Sequence[int], at: int) -> int:
    """Returns the samples after which the sound repeats itself here, or 0 if it does not."""
    start = at - COMPARED * 3 // 4
    here = coarse[start : start + COMPARED]
    if (size := math.hypot(*here)) < 1000:
        return 0
    lags = range(RATE // COARSE // HIGHEST, RATE // COARSE // LOWEST + 1)
    gaps = [math.dist(here, coarse[start + lag : start + lag + COMPARED]) for lag in lags]
    if (least := min(gaps)) > LIKENESS * size:
        return 0
    best = gaps.index(least)
    # A sound also repeats after two periods, so a dip at half the lag is the true one.
    if (half := lags[best] // 2 - lags[0]) >= 0:
        other = min(half, half + 1, key=gaps.__getitem__)
        best = other if gaps[other] < least + 0.2 * size else best
    lag = float(lags[best])
    if 0 < best < len(gaps) - 1:
        before, dip, after = (gap * gap for gap in gaps[best - 1 : best + 2])
        if dip < min(before, after):
            lag += (before - after) / (2 * (before + after - 2 * dip))
    return round(lag * COARSE)


def _level(sound: Sequence[float], length: int) -> float:
    return math.hypot(*sound[::7]) / math.sqrt(length or 1)


def _as_loud(sound: Sequence[float], level: float) -> bytes:
    """Peaks are rounded off and not clipped, which also gives a loud voice its rasp."""
    gain = level / (_level(sound, len(sound)) or 1) / _LOUDEST
    made = array("h")
    for at in giving_way(range(0, len(sound), 256)):
        made.extend([int(_LOUDEST * math.tanh(gain * sample)) for sample in sound[at : at + 256]])
    return made.tobytes()
