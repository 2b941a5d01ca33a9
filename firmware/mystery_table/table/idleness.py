"""Decides what an idle table does. All times are seconds since the last tap or press."""

from mystery_table.play.live_game import LiveGame
from mystery_table.table.attract import Attracting
from mystery_table.table.converting import Converting
from mystery_table.table.flow import Flow
from mystery_table.table.home import Home
from mystery_table.table.pausing import Paused
from mystery_table.table.scene import Scene

# Setting up includes reading the rules, shuffling and dealing, with nobody touching the table.
HOME, SETTING_UP, RESULT, GAME = 60, 10 * 60, 5 * 60, 15 * 60
# A party that has chosen Pause means to come back.
PAUSED = 30 * 60
DIM = 5 * 60


def scene_after_idle(scene: Scene, idle: float, flow: Flow) -> Scene | None:
    """Returns the scene that replaces this one, if it has been idle long enough."""
    if isinstance(scene, Converting):
        return None
    if (patience := flow.staff_area.patience) is not None:
        if idle < patience:
            return None
        flow.staff_area.walked_away()
        return flow.back_to_play(scene)
    if game := scene.game:
        return _game_after_idle(game, scene, idle, flow)
    if isinstance(scene, Attracting):
        if idle >= HOME:
            # Somebody may have opened the menu here, changed something and walked on.
            flow.party_preferences.end()
        return None
    return flow.clear(None) if idle >= (HOME if isinstance(scene, Home) else SETTING_UP) else None


def _game_after_idle(game: LiveGame, scene: Scene, idle: float, flow: Flow) -> Scene | None:
    asked = isinstance(scene, Paused) and scene.asked
    if idle >= (PAUSED if asked else RESULT if game.position.over else GAME):
        return flow.clear(game)
    if idle < DIM or isinstance(scene, Paused):
        return None
    game.take_back_break()
    return Paused(game, scene, flow, asked=False)
