"""How the table's devices are doing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from mystery_engine.phrase import Text, say
from mystery_hardware.display_settings import Spot
from mystery_hardware.sound_cards import SoundCard
from mystery_table.computer.settings_options import Settings
from mystery_table.computer.upgrades import Upgrades
from mystery_table.table.scene import Response, Scene
from mystery_table.views import Note, Tone


class Controls(Protocol):
    """The means to set a built table's devices up from its own screen."""

    @property
    def settings(self) -> Settings: ...

    def use(self, settings: Settings) -> None:
        """Tries them at once. They last only until the table stops, unless they are saved."""

    def save(self) -> bool: ...

    def last_touch(self) -> Spot | None:
        """As the touch layer gave it, before any turning or calibration."""

    def reader_name(self) -> str: ...

    def typed_lines(self) -> list[tuple[str, str]]:
        """The new ones, each after the name of its keyboard. The reader in use has no name."""

    def sound_cards(self) -> list[SoundCard]: ...

    def has_pins(self) -> bool: ...


@dataclass
class DeviceState:
    """What the devices last said of themselves, and what only a built table can do."""

    reader_fault: str | None = None
    figure_on_stand: bool | None = None
    power_off: Callable[[], bool] | None = None
    controls: Controls | None = None
    upgrades: Upgrades | None = None


def saved(controls: Controls, then: Scene, success: Text = "") -> Response:
    if not controls.save():
        return then, Note(
            say("That was not saved."), say("It lasts until the table is unplugged."), Tone.TROUBLE
        )
    return (then, Note(success, tone=Tone.GOOD)) if success else then
