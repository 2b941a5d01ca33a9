"""Keeps the shipped cards in the window's language, so that the print and the screen agree."""

from pathlib import Path

from mystery_table.decks.installed import is_installed
from mystery_table.games.catalog import sheets
from mystery_table.store.disk import drafts


def use_shipped_in(language: str, data: Path) -> None:
    """An owner's own deck is left alone."""
    for sheet in sheets().values():
        first, *translations = sheet.languages
        if language not in sheet.languages or not translations:
            continue
        shipped = {one: sheet.template(language=one) for one in translations}
        if is_installed(data, sheet.file) and sheet.in_use(data) not in shipped.values():
            continue
        if language == first:
            sheet.reset(data)
            continue
        with drafts(data) as folder:
            (path := folder / "deck.csv").write_bytes(shipped[language])
            sheet.install(data, path)
