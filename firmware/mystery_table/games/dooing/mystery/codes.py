"""The row of pictures that stands for a case, or for how far a season has got.

A code is a number in base twelve. Its last two pictures make it one less than a multiple of a
prime, so one wrong picture, or two that have changed places, is always noticed.
"""

import re
from typing import NamedTuple

from mystery_engine.dooing.mystery.soundness import PLOTS
from mystery_engine.game import Refusal
from mystery_engine.phrase import Text, say


class Symbol(NamedTuple):
    # This is the shipped card that has the picture.
    card: str
    name: Text


SYMBOLS = {
    "mill": Symbol("place-1", say("Mill")),
    "pier": Symbol("place-2", say("Pier")),
    "museum": Symbol("place-3", say("Museum")),
    "funfair": Symbol("place-4", say("Funfair")),
    "mine": Symbol("place-5", say("Mine")),
    "tower": Symbol("place-6", say("Tower")),
    "boots": Symbol("accuse-a", say("Boots")),
    "paint": Symbol("accuse-b", say("Paint")),
    "sheet": Symbol("accuse-c", say("Sheet")),
    "projector": Symbol("accuse-d", say("Projector")),
    "chains": Symbol("accuse-e", say("Chains")),
    "deed": Symbol("accuse-f", say("Deed")),
}
# This counts the ways in which cases have been made. A code names the one that made it.
EDITION, _EDITIONS = 0, 4
LEVELS = ("normal", "easy", "hard")
LENGTH = 8
CASE_SEEDS, SEASON_SEEDS = 20736, 1944
EPISODES = 6
_BASE, _PRIME = len(SYMBOLS), 139
_SIZE: int = _BASE ** (LENGTH - 2)
# Multiplying by this makes the codes of neighbouring numbers look nothing alike.
_MIXER = 1_234_567


class CaseCode(NamedTuple):
    level: str
    plot: str
    seed: int

    def __str__(self) -> str:
        return _written(self.level, 2 * (self.seed * len(PLOTS) + PLOTS.index(self.plot)))


class SeasonCode(NamedTuple):
    level: str
    seed: int
    # This says of each case so far whether it was solved.
    solved: tuple[bool, ...] = ()

    def __str__(self) -> str:
        progress = int("".join("01"[won] for won in (True, *self.solved)), 2)
        return _written(self.level, 2 * (self.seed * 2**EPISODES + progress) + 1)


def read_code(text: str) -> CaseCode | SeasonCode:
    """Reads the pictures' English names, however they are set apart. Raises a `Refusal`."""
    words, again = re.findall(r"[^\W_]+", text.lower()), say("Check each picture, and try again.")
    for word in (word for word in words if word not in SYMBOLS):
        raise Refusal("", say("A code has no picture called {word}.", word=word[:30]), again)
    if len(words) != LENGTH:
        raise Refusal("", say("A code has eight pictures."), again)
    number = sum([*SYMBOLS].index(word) * _BASE**at for at, word in enumerate(reversed(words)))
    rest, edition = divmod(number // _BASE**2 * pow(_MIXER, -1, _SIZE) % _SIZE, _EDITIONS)
    rest, level = divmod(rest, len(LEVELS))
    rest, is_season = divmod(rest, 2)
    seed, progress = divmod(rest, 2**EPISODES)
    if (number + 1) % _PRIME or (is_season and not progress):
        raise Refusal("", say("There is a mistake in that code."), again)
    if edition != EDITION:
        why = say("That code comes from a newer table than this one.")
        raise Refusal("", why, say("Ask the staff to upgrade this table."))
    if not is_season:
        return CaseCode(LEVELS[level], PLOTS[rest % len(PLOTS)], rest // len(PLOTS))
    return SeasonCode(LEVELS[level], seed, tuple(bit == "1" for bit in f"{progress:b}"[1:]))


def _written(level: str, rest: int) -> str:
    payload = (rest * len(LEVELS) + LEVELS.index(level)) * _EDITIONS + EDITION
    number = payload * _MIXER % _SIZE * _BASE**2
    number += -(number + 1) % _PRIME
    return "-".join([*SYMBOLS][number // _BASE**at % _BASE] for at in reversed(range(LENGTH)))
