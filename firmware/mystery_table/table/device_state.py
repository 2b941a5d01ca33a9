"""The state of the table's devices, and the controls for them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from mystery_engine.phrase import Text, say
from mystery_hardware.display_settings import Spot
from mystery_hardware.sound_cards import SoundCard
from mystery_table.computer.settings_options import Settings
from mystery_table.computer.upgrades import Upgrades
from mystery_table.fleet.network import Network
from mystery_table.table.scene import Response, Scene
from mystery_table.views import Note, Tone


class ReaderControls(Protocol):
    """The means to set a reader up from the screen."""

    @property
    def settings(self) -> Settings: ...

    def use(self, settings: Settings) -> None:
        """Applies settings at once. They last only until the table stops, unless they are saved."""

    def save(self) -> bool: ...

    def reader_name(self) -> str: ...

    def typed_lines(self) -> list[tuple[str, str]]:
        """Returns the new lines, each with its keyboard's name. The reader in use has no name."""


class Controls(ReaderControls, Protocol):
    """The means to set all of a built table's devices up from its own screen."""

    def last_touch(self) -> Spot | None:
        """Returns the last raw touch, before any turning or calibration."""

    def sound_cards(self) -> list[SoundCard]: ...

    def has_pins(self) -> bool: ...

    def wired_presses(self) -> int:
        """Returns how many presses have come from wired buttons, and not from keys or touches."""

    def stand_is_closed(self) -> bool: ...

    def shine(self) -> None:
        """Lights the stand for a moment."""


@dataclass
class DeviceState:
    """Holds the devices' latest reports, and the controls that only a built table has."""

    reader_fault: str | None = None
    figure_on_stand: bool | None = None
    power_off: Callable[[], bool] | None = None
    controls: Controls | None = None
    upgrades: Upgrades | None = None
    network: Network | None = None
    # This is False where pieces are known without tags, as by a camera.
    needs_tags: bool = True


def saved(controls: ReaderControls, then: Scene, success: Text = "") -> Response:
    if not controls.save():
        return then, Note(
            say("That was not saved."), say("It lasts until the table is unplugged."), Tone.TROUBLE
        )
    return (then, Note(success, tone=Tone.GOOD)) if success else then
