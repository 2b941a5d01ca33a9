"""Simulates the antenna's field: which tags have power, and what is heard when all answer."""

from dataclasses import dataclass
from random import Random

from mystery_hardware.simulated.tags import Bits, SimulatedTag

TAG_WAKES_IN = 0.005


@dataclass(frozen=True)
class Interference:
    """Gives the chance of each kind of damage to an answer, from 0 to 1."""

    dice: Random
    lost: float = 0
    # A bit is flipped and the chip notices.
    parity: float = 0
    # Two bits of one byte are flipped, which parity cannot show.
    unnoticed: float = 0
    # Of several answers only the nearest tag's is heard, with no sign of a collision.
    drowned: float = 0


@dataclass(frozen=True)
class Heard:
    bits: Bits
    # The tags first disagreed at this bit, counted from 0.
    collision: int | None = None
    bad_parity: bool = False


class Field:
    def __init__(self) -> None:
        self.interference: Interference | None = None
        # These are in order of arrival, and the first lies nearest.
        self._stays: dict[SimulatedTag, tuple[float, float]] = {}
        self._on_since: float | None = None

    def place(self, tag: SimulatedTag, arrives: float, leaves: float) -> None:
        tag.lose_power()
        self._stays[tag] = arrives, leaves

    def lift(self, tag: SimulatedTag) -> None:
        self._stays.pop(tag, None)

    def switch(self, on: bool, now: float) -> None:
        if not on:
            self._on_since = None
            for tag in self._stays:
                tag.lose_power()
        elif self._on_since is None:
            self._on_since = now

    def send(self, frame: bytes, last_bits: int, now: float) -> Heard | None:
        if self._on_since is None:
            return None
        answers = [
            answer
            for tag, (arrives, leaves) in self._stays.items()
            if max(arrives, self._on_since) + TAG_WAKES_IN <= now < leaves
            and (answer := tag.hear(frame, last_bits))
        ]
        if not answers:
            return None
        return _disturbed(answers, self.interference) if self.interference else _together(answers)


def _together(answers: list[Bits]) -> Heard:
    ones = differing = 0
    for answer in answers:
        ones |= answer.value
        differing |= answer.value ^ answers[0].value
    lowest = (differing & -differing).bit_length() - 1
    return Heard(Bits(ones, max(bits.length for bits in answers)), lowest if differing else None)


def _disturbed(answers: list[Bits], odds: Interference) -> Heard | None:
    dice = odds.dice
    if dice.random() < odds.lost:
        return None
    heard = _together(answers[:1] if dice.random() < odds.drowned else answers)
    value, length = heard.bits
    if dice.random() < odds.parity:
        return Heard(Bits(value ^ 1 << dice.randrange(length), length), heard.collision, True)
    if length >= 8 and dice.random() < odds.unnoticed:
        flips = 0b11 << dice.randrange(7) + 8 * dice.randrange(length // 8)
        return Heard(Bits(value ^ flips, length), heard.collision)
    return heard
