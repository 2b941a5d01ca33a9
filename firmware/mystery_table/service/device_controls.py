"""The controls that the set-up scenes use on a built table's devices."""

from pathlib import Path

from mystery_hardware.display_settings import Spot
from mystery_hardware.sound_cards import SoundCard, sound_cards
from mystery_table.computer.settings_file import try_to_save
from mystery_table.computer.settings_options import Settings
from mystery_table.service.devices import Devices


class RealControls:
    def __init__(self, devices: Devices, data: Path) -> None:
        self._devices, self._data = devices, data

    @property
    def settings(self) -> Settings:
        return self._devices.settings

    def use(self, settings: Settings) -> None:
        self._devices.use(settings)

    def save(self) -> bool:
        return try_to_save(self._data, self.settings)

    def last_touch(self) -> Spot | None:
        return self._devices.display.felt

    def reader_name(self) -> str:
        return self._devices.reader.found

    def typed_lines(self) -> list[tuple[str, str]]:
        return self._devices.typing.lines()

    def sound_cards(self) -> list[SoundCard]:
        return sound_cards(self._devices.root)

    def has_pins(self) -> bool:
        return self.settings.uses_pins and not self._devices.pins_fault

    def wired_presses(self) -> int:
        return self._devices.wired_presses

    def stand_is_closed(self) -> bool:
        return bool(self._devices.stand and self._devices.stand.is_closed)

    def shine(self) -> None:
        self._devices.shine()
