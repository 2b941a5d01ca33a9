"""The town is a ring of places, with one suspect's home between each two of them."""

from dataclasses import dataclass

LEAST, MOST = 3, 6


@dataclass(frozen=True)
class Town:
    """Places and homes are counted from 0. Home 0 lies between places 0 and 1."""

    size: int

    def along(self, place: int, steps: int) -> int:
        return (place + steps) % self.size

    def apart(self, one: int, other: int) -> int:
        return min((one - other) % self.size, (other - one) % self.size)

    def beside(self, home: int) -> tuple[int, ...]:
        """Returns the two places that can be seen from a home."""
        return home, self.along(home, 1)

    def near(self, place: int) -> tuple[int, ...]:
        """Returns a place with its neighbours. In a small town they would cover nearly all."""
        steps = (-1, 0, 1) if self.size > 4 else (0,)
        return tuple(self.along(place, step) for step in steps)

    def rings_round(self, place: int) -> tuple[tuple[int, ...], ...]:
        """Sorts the places by how far they are from this one, which a bribed suspect tells."""
        rings = (
            {self.along(place, -far), self.along(place, far)} for far in range(self.size // 2 + 1)
        )
        return tuple(tuple(sorted(ring)) for ring in rings)

    def from_the_roof(self, home: int) -> tuple[tuple[int, ...], ...]:
        """Returns the parts of the town that a bribed witness can tell apart."""
        first, second, *far = (self.along(home, step) for step in range(self.size))
        half = len(far) // 2
        return tuple(filter(None, ((first,), (second,), (*far[:half],), (*far[half:],))))
