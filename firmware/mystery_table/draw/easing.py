"""The curves of motion. Each takes a share of the time, and is at rest when that is 1."""

import math


def between(share: float, start: float, end: float) -> float:
    """Returns how far along one part of a longer motion is, from 0 to 1."""
    return min(1.0, max(0.0, (share - start) / (end - start)))


def slowing(share: float) -> float:
    return 1 - (1 - share) ** 2


def springing(share: float) -> float:
    """Overshoots a little, and comes back."""
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


def dropping(share: float) -> float:
    """Falls, and bounces once."""
    if share < 0.65:
        return (share / 0.65) ** 2
    return 1 - 0.12 * hopping(between(share, 0.65, 1), 1)


def hopping(share: float, hops: int) -> float:
    return abs(math.sin(share * hops * math.pi)) if share < 1 else 0
