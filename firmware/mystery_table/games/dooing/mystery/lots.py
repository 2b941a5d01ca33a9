"""Drawing lots in a way that no later Python will change, so that a code keeps its case."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

_T = TypeVar("_T")


class Lots:
    """Python promises a seed's sequence only for `random()`, so nothing else is used."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def one_of(self, choices: Iterable[_T]) -> _T:
        listed = list(choices)
        return listed[int(self._random() * len(listed))]

    def shuffled(self, items: Iterable[_T]) -> list[_T]:
        return sorted(items, key=lambda _: self._random())
