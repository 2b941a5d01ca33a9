"""Checks whether a table would start on a folder's files, by reading them as it would."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_table.backups.archive import too_new
from mystery_table.backups.contents import EARLIER_PICTURES, PICTURES, SETTINGS, STORIES, decks
from mystery_table.computer.settings_file import load_settings
from mystery_table.decks import installed
from mystery_table.store import recovery
from mystery_table.store.database import FILE
from mystery_table.store.errors import Damaged, TooNew


def check_backup(folder: Path) -> None:
    """Checks an unpacked backup. Raises `Malformed` or `TooNew`."""
    try:
        recovery.check_file(folder / FILE)
    except Damaged:
        raise Malformed("the database in this backup is damaged") from None
    except TooNew:
        raise too_new() from None
    for name, cause in damaged_files(folder).items():
        raise Malformed(f"{name} in this backup is damaged: {cause}")


def damaged_files(folder: Path) -> dict[str, str]:
    """Returns what is wrong with each damaged file, by its name."""
    found = {}
    of_decks = {name: partial(installed.read_deck, form=form) for name, form in decks().items()}
    for name, read in (_READERS | of_decks).items():
        try:
            read(folder)
        except Malformed as error:
            found[name] = f"line {error.line}: {error.cause}" if error.line else error.cause
    return found


_READERS: dict[str, Callable[[Path], object]] = {
    SETTINGS: load_settings,
    EARLIER_PICTURES: lambda folder: installed.entries_in(folder, installed.EARLIER_PICTURES),
    PICTURES: lambda folder: installed.entries_in(folder, installed.PICTURES),
    STORIES: lambda folder: installed.entries_in(folder, installed.STORIES),
}
