"""The plots. Each file has one: its rule, the leads that solve it, and its words."""

from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_table.games.dooing.mystery.plots.frame import FRAME
from mystery_table.games.dooing.mystery.plots.handed_on import HANDED_ON
from mystery_table.games.dooing.mystery.plots.liar import LIAR
from mystery_table.games.dooing.mystery.plots.three_sightings import THREE_SIGHTINGS
from mystery_table.games.dooing.mystery.plots.trail import SHORT_TRAIL, TRAIL
from mystery_table.games.dooing.mystery.plots.two_in_the_suit import TWO_IN_THE_SUIT
from mystery_table.games.dooing.mystery.reasoning.plot import Plot
from mystery_table.games.dooing.mystery.reasoning.solver import Solver

PLOTS = {
    plot.key: plot for plot in (TRAIL, LIAR, HANDED_ON, TWO_IN_THE_SUIT, FRAME, THREE_SIGHTINGS)
}


def plot_for(key: str, level: str, size: int) -> Plot:
    short = key == TRAIL.key and (level == "easy" or size < TRAIL.least)
    return SHORT_TRAIL if short else PLOTS[key]


def plot_of(position: MysteryPosition) -> Plot:
    return plot_for(position.case.plot, position.setup.rules["level"], position.case.town.size)


def solver_of(position: MysteryPosition) -> Solver:
    return Solver(position.case, plot_of(position))


def is_proved(position: MysteryPosition) -> bool:
    """Says whether the gang's clues leave just one answer."""
    solver = solver_of(position)
    return solver.proves(solver.live(position.clues))


def plots_for(level: str, size: int) -> list[str]:
    """Lists the plots that the table chooses from when nobody has named one."""
    offered = (TRAIL, HANDED_ON) if level == "easy" else PLOTS.values()
    return [one.key for one in offered if plot_for(one.key, level, size).least <= size]
