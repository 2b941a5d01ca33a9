"""Reads and writes settings.toml, which says what a table is built from and how it is wired."""

import json
import logging
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from mystery_engine.game import Malformed
from mystery_hardware.header import GPIOS, HEADER, SPI_LINES, SPI_SELECTS
from mystery_hardware.options import Option
from mystery_table.computer.settings_options import SECTIONS, Settings, choices, toml
from mystery_table.files import read_bytes, write_whole

log = logging.getLogger(__name__)

FILE_NAME = "settings.toml"
VERSION = 1
SIZE_LIMIT = 64 * 1024
PREAMBLE = f"""\
# Mystery Table: the hardware. After a change, run `mystery-table doctor` and restart the table.
# A key that is left out has its default. Pins are GPIO (BCM) numbers, not places on the header.

version = {VERSION}
"""


def load_settings(data: Path) -> Settings:
    """Returns the settings in a data folder, or the defaults if it has no file."""
    path = data / FILE_NAME
    try:
        return parse_settings(_text_of(path)) if path.exists() else Settings()
    except Malformed as error:
        raise Malformed(error.cause, error.line, str(path)) from None


def _text_of(path: Path) -> str:
    """Avoids `files.decode`, whose language models would cost the table 35 MB for as long as it
    runs. TOML is Unicode as JSON is, and a comment in some other encoding does no harm."""
    data = read_bytes(path, SIZE_LIMIT)
    return data.decode(json.detect_encoding(data), "replace")


def write_template(data: Path) -> None:
    """Gives a data folder a settings file to edit, unless it has one."""
    path = data / FILE_NAME
    try:
        if not path.exists():
            write_whole(path, format_settings(Settings()).encode())
    except OSError as error:
        log.warning("%s cannot be written: %s", path, error.strerror)


def save_settings(data: Path, settings: Settings) -> None:
    """Rewrites only the keys that differ, so that the owner's comments stay."""
    import tomlkit

    path, before = data / FILE_NAME, load_settings(data)
    text = _text_of(path) if path.exists() else format_settings(before)
    document = tomlkit.parse(_plain(text))
    for section, options in SECTIONS.items():
        for key, option in options.items():
            if (value := settings.value(option)) != before.value(option):
                entries = document.setdefault(section, {})
                entries[key] = list(value) if isinstance(value, tuple) else value
    # A file that the table could not read would stop it at its next start.
    parse_settings(text := tomlkit.dumps(document))
    write_whole(path, text.encode())


def try_to_save(data: Path, settings: Settings) -> bool:
    """Logs a failure and returns False, for a table that must play on."""
    try:
        save_settings(data, settings)
    except (OSError, Malformed) as error:
        log.error("The settings cannot be saved: %s", error)
        return False
    return True


def format_settings(settings: Settings) -> str:
    lines = [PREAMBLE]
    for section, options in SECTIONS.items():
        lines.append(f"[{section}]")
        for key, option in options.items():
            named = isinstance(settings.value(option), str) or key in ("gain", "rotate")
            allowed = f" {choices(option)}." if named and option.allowed else ""
            lines += [f"# {option.meaning}{allowed}", f"{key} = {toml(settings.value(option))}"]
        lines.append("")
    return "\n".join(lines)


def parse_settings(text: str) -> Settings:
    text, settings = _plain(text), Settings()
    for section, key, value in _entries(text):
        option = SECTIONS[section][key]
        if not _fits(value, settings.value(option), option):
            wanted = "a list of " if isinstance(settings.value(option), tuple) else ""
            cause = f"[{section}] {key} is {toml(value)}, but must be {wanted}{choices(option)}"
            raise Malformed(cause + _numbering(key, value), _line(text, section, key))
        try:
            settings = _with(settings, option.field, tuple(value) if type(value) is list else value)
        except ValueError as error:
            raise Malformed(f"[{section}] {error}", _line(text, section, key)) from None
    _check_pins(settings, text)
    return settings


def _plain(text: str) -> str:
    # A line copied from a web page may bring no-break spaces.
    return re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")


def _entries(text: str) -> Iterator[tuple[str, str, Any]]:
    document = _document(text)
    if (version := document.pop("version", VERSION)) != VERSION:
        cause = f"version is {toml(version)}, but this Mystery Table reads version {VERSION}"
        raise Malformed(cause, _line(text, "", "version"))
    for section, entries in document.items():
        if not isinstance(entries, dict):
            cause = f"{section} stands outside any [section]{_hint(section, '')}"
            raise Malformed(cause, _line(text, "", section))
        if section not in SECTIONS:
            cause = f"there is no section [{section}]{_nearest(section, SECTIONS)}"
            raise Malformed(cause, _line(text, section, ""))
        for key, value in entries.items():
            if key not in SECTIONS[section]:
                cause = f"[{section}] has no key {key}{_hint(key, section)}"
                raise Malformed(cause, _line(text, section, key))
            yield section, key, value


def _document(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        if cause == "Invalid value":
            cause += '; text goes in straight "quotes", and true and false are lower-case'
        raise Malformed(f"this is not TOML: {cause}", int(line[1]) if line else None) from None


def _hint(key: str, section: str) -> str:
    homes = [f"[{home}]" for home, options in SECTIONS.items() if key in options]
    if homes:
        return f"; it belongs under {' or '.join(homes)}"
    return _nearest(key, SECTIONS[section]) if section else ""


def _nearest(word: str, known: Iterable[str]) -> str:
    near = get_close_matches(word.lower(), list(known), 1)
    return f"; did you mean {near[0]}?" if near else f"; there are {', '.join(known)}"


def _numbering(key: str, value: object) -> str:
    """Hints at the commonest slip, which is giving a pin's place instead of its GPIO number."""
    gpio = {place: pin for place, pin in enumerate(HEADER, 1) if pin in GPIOS}
    if key.endswith("_pin") and isinstance(value, int) and value in gpio:
        return f", a GPIO number; header pin {value} is GPIO {gpio[value]}"
    return ""


def _fits(value: Any, default: object, option: Option) -> bool:
    # Types are compared too, because Python takes true for 1 and 90.0 for 90.
    if isinstance(default, tuple):
        return type(value) is list and all(_fits(item, 0, option) for item in value)
    return type(value) is type(default) and (not option.allowed or value in option.allowed)


def _with(owner: Any, path: str, value: object) -> Any:
    name, _, rest = path.partition(".")
    return replace(owner, **{name: _with(getattr(owner, name), rest, value) if rest else value})


def _line(text: str, section: str, key: str) -> int | None:
    """Finds the line of a key or, with no key, of its section. tomllib keeps no line numbers."""
    current = ""
    for number, line in enumerate(text.split("\n"), 1):
        if heading := re.match(r"\s*\[\s*([\w-]+)", line):
            current = heading[1]
        found = line.partition("=")[0].strip(" \t\"'") == key if key else heading
        if found and current == section:
            return number
    return None


def _claims(settings: Settings) -> Iterator[tuple[int, str, str, str]]:
    """Yields each GPIO in use, with the section and key that chose it and any bus line's name."""
    wiring = settings.wiring
    wired = {
        "reader": settings.reader.uses_pins,
        "buttons": settings.has_buttons,
        "stand": settings.has_stand,
        "sound": settings.sound == "buzzer",
    }
    if settings.reader.uses_spi:
        for name, pin in SPI_LINES[wiring.spi_bus].items():
            yield pin, "reader", "spi_bus", name
        yield SPI_SELECTS[wiring.spi_bus][wiring.spi_device], "reader", "spi_device", "chip select"
    for section in filter(wired.get, wired):
        for key, option in SECTIONS[section].items():
            if key.endswith("_pin"):
                yield settings.value(option), section, key, ""


def _check_pins(settings: Settings, text: str) -> None:
    if settings.wiring.spi_device >= len(SPI_SELECTS[settings.wiring.spi_bus]):
        cause = "[reader] spi_device must be 0 or 1 on SPI bus 0"
        raise Malformed(cause, _line(text, "reader", "spi_device"))
    # A panel may share the reader's bus, though not its chip select.
    panel = set(settings.screen.pins) - set(SPI_LINES[settings.wiring.spi_bus].values())
    taken: dict[int, tuple[str, int]] = {}
    for pin, section, key, role in [
        *_claims(settings),
        *((p, "screen", "pins", "") for p in sorted(panel)),
    ]:
        name = f"[{section}] {key}" + (f" (the reader's {role})" if role else "")
        line = _line(text, section, key) or 0
        if pin in taken:
            other, other_line = taken[pin]
            cause = f"GPIO {pin} is used by both {other} and {name}; move one of them"
            raise Malformed(cause, max(line, other_line) or None)
        taken[pin] = name, line
