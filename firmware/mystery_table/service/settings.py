"""The settings that a table's process is built from."""

from mystery_table.computer.settings_file import (
    FILE_NAME,
    VERSION,
    format_settings,
    load_settings,
    parse_settings,
    save_settings,
    write_template,
)
from mystery_table.computer.settings_options import SECTIONS, Settings

__all__ = [
    "FILE_NAME",
    "SECTIONS",
    "VERSION",
    "Settings",
    "format_settings",
    "load_settings",
    "parse_settings",
    "save_settings",
    "write_template",
]
