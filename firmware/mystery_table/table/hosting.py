"""Gives the host its lines for what has just happened, and decides when to cut it off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mystery_engine.phrase import Translator, say
from mystery_table.sound.host import Host, Talk
from mystery_table.sound.line import Line, line
from mystery_table.table.attract import Attracting
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.home import Home
from mystery_table.table.playing import Playing
from mystery_table.table.scene import Scene
from mystery_table.views import Outcome, Tone


class Hosting:
    def __init__(self) -> None:
        self.host, self.talk = Host(), Talk.FULL
        # These remember how things stood after the last outcome.
        self._scene: Scene | None = None
        self._scene_lines: Sequence[Line] = ()
        self._game_id: int | None = None

    def follow(
        self,
        outcome: Outcome,
        scene: Scene,
        translator: Translator,
        now: float,
        *,
        gesture: bool,
        staff: bool,
    ) -> Outcome:
        """Adds what is said. Only a gesture interrupts: a clock or a ghost waits its turn."""
        moved_on, self._scene = scene is not self._scene, scene
        lines = [*_of_note(outcome, staff)]
        if not staff:
            lines += self._of_game(outcome, scene)
            lines += [one for one in self._of_scene(scene) if one not in lines]
        # A piece that is tapped twice changes nothing, so what is being said still holds.
        hushed = gesture and bool(lines or outcome.entries or moved_on)
        if hushed:
            self.host.hush(now)
        if moved_on and isinstance(scene, (Home, Attracting)):
            self.host.forget()
            self._game_id = None
        if isinstance(scene, Playing):
            self.host.has_played_before = not scene.party.coached
        said = self.host.speak(lines, self.talk, translator, now) if lines else ()
        if said or hushed:
            return replace(outcome, said=tuple(one.text for one in said), hushed=hushed)
        return outcome

    def _of_game(self, outcome: Outcome, scene: Scene) -> Sequence[Line]:
        if (game := scene.game) is None:
            return ()
        if game.position.over and not scene.opens_menu:
            # The host does not say the final score before the screen shows it.
            self._game_id = None if outcome.entries else self._game_id
            return ()
        arrived = scene.opens_menu and game.id != self._game_id
        if not (arrived or outcome.entries):
            return ()
        self._game_id = game.id
        steps = () if outcome.took_back else outcome.steps
        return list(scenes_of(game.setup.game).lines(steps, game.match))

    def _of_scene(self, scene: Scene) -> Sequence[Line]:
        before, self._scene_lines = self._scene_lines, tuple(scene.lines())
        return () if self._scene_lines == before else self._scene_lines


def _of_note(outcome: Outcome, staff: bool) -> Iterator[Line]:
    if (note := outcome.note) is None:
        return
    if outcome.took_back:
        # The note also names the move, but the host has only just said that.
        yield line(say("Taken back."), shown=True)
    elif note.spoken or (note.tone is not Tone.QUIET and not staff):
        yield line(note.text, shown=True)
    else:
        return
    yield line(note.detail, shown=True)
