"""Lists every key of settings.toml. The template, the checks and the manual come from these."""

import json
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from mystery_hardware.display_settings import ScreenSettings
from mystery_hardware.options import YES_NO, Option, option, options_of
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.wiring import Wiring


@dataclass(frozen=True)
class Settings:
    # Within a section, the keys are listed in the order of these fields.
    reader: ReaderSettings = field(default_factory=ReaderSettings)
    has_buttons: bool = option(
        True, "buttons.fitted", YES_NO, "Without buttons, play by touch or keyboard."
    )
    has_stand: bool = option(True, "stand.fitted", YES_NO, "Whether there is a figure holder.")
    screen: ScreenSettings = field(default_factory=ScreenSettings)
    sound: str = option(
        "speaker",
        "sound.output",
        ("speaker", "buzzer", "none"),
        "A sound card, or a passive piezo.",
    )
    sound_card: str = option(
        "",
        "sound.card",
        (),
        "The card, as `doctor` names it. Empty takes USB first, then the jack, then HDMI.",
    )
    wiring: Wiring = field(default_factory=Wiring)
    figure_closes: bool = option(
        True, "stand.figure_closes", YES_NO, "Whether the figure closes the switch, or opens it."
    )
    pin_library: str = option(
        "lgpio", "pins.library", ("lgpio", "RPi.GPIO"), "What drives the pins. A Pi 5 needs lgpio."
    )

    @property
    def uses_pins(self) -> bool:
        return self.reader.uses_pins or self.has_buttons or self.has_stand or self.sound == "buzzer"

    def value(self, option: Option) -> Any:
        return attrgetter(option.field)(self)


def _by_section() -> dict[str, dict[str, Option]]:
    sections: dict[str, dict[str, Option]] = {}
    for each in options_of(Settings()):
        sections.setdefault(each.section, {})[each.key] = each
    return sections


SECTIONS = _by_section()


def choices(option: Option) -> str:
    if isinstance(option.allowed, range):
        return f"{option.allowed.start} to {option.allowed.stop - 1}"
    *others, last = [toml(choice) for choice in option.allowed] or ["text in quotes"]
    return f"{', '.join(others)} or {last}" if others else last


def toml(value: object) -> str:
    """Writes a value as JSON, which is also TOML for numbers, text, booleans and lists."""
    return json.dumps(value, ensure_ascii=False, default=str)
