"""Decides what an idle table does. All times are seconds since the last tap or press."""

from mystery_table.table.attract import Attracting
from mystery_table.table.flow import Flow
from mystery_table.table.home import Home
from mystery_table.table.scene import Scene

# Setting up includes reading the rules, shuffling and dealing, with nobody touching the table.
HOME, SETTING_UP, RESULT, GAME = 60, 10 * 60, 5 * 60, 15 * 60
DIM = 5 * 60


def scene_after_idle(scene: Scene, idle: float, flow: Flow) -> Scene | None:
    """Returns the scene that replaces this one, if it has been idle long enough."""
    if (patience := flow.staff_area.patience) is not None:
        if idle < patience:
            return None
        flow.staff_area.walked_away()
        return flow.back_to_play(scene)
    if game := scene.game:
        return flow.park(game) if idle >= (RESULT if game.position.over else GAME) else None
    if isinstance(scene, Attracting):
        return None
    return flow.attract() if idle >= (HOME if isinstance(scene, Home) else SETTING_UP) else None
