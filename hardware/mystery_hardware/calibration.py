"""Works out how a touch layer lies on its panel, from a few touches."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import StatisticsError, linear_regression

from mystery_hardware.display_settings import EDGES, TURNS, WHOLE_PANEL, ScreenSettings, Spot

# A finger that aims at a ring comes this close, as a share of the screen.
NEAR = 0.045


def lands_on(target: Spot, felt: Spot, settings: ScreenSettings) -> bool:
    return math.dist(settings.upright(felt), target) < NEAR


def calibrated(
    settings: ScreenSettings, targets: Sequence[Spot], felt: Sequence[Spot]
) -> ScreenSettings | None:
    """Returns settings that put each touch on its target, or None if a touch went astray."""
    for mirror, turn in product((False, True), TURNS):
        turned = replace(settings, touch_mirror=mirror, touch_rotate=turn, touch_edges=WHOLE_PANEL)
        # Any turn or mirror done four times changes nothing, so three times undoes it.
        aimed = [turned.upright(turned.upright(turned.upright(spot))) for spot in targets]
        if edges := _edges(aimed, felt):
            fitted = replace(turned, touch_edges=edges)
            if all(lands_on(*pair, fitted) for pair in zip(targets, felt, strict=True)):
                return fitted
    return None


def _edges(aimed: Sequence[Spot], felt: Sequence[Spot]) -> tuple[int, ...] | None:
    try:
        across, down = (
            linear_regression([spot[axis] for spot in aimed], [spot[axis] for spot in felt])
            for axis in (0, 1)
        )
    except StatisticsError:
        return None
    lines = [(at * line.slope + line.intercept) for at in (0, 1) for line in (across, down)]
    edges = tuple(round(1000 * edge) for edge in lines)
    # No touch layer uses less than a third of its range.
    sound = min(across.slope, down.slope) > 1 / 3 and all(edge in EDGES for edge in edges)
    return edges if sound else None
