"""Takes the names that staff have hidden out of a record, and out of speech."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias
from unicodedata import normalize

from mystery_engine.match import Entry, Late
from mystery_engine.record import Record
from mystery_table.store.games import folded

# This pairs each hidden name with what is shown in its place.
Aliases: TypeAlias = tuple[tuple[str, str], ...]


def names_in(record: Record) -> list[str]:
    """Lists every name, even that of a late joiner who was taken back."""
    moves = (entry.move if isinstance(entry, Late) else entry for _, entry in record.entries)
    named = (getattr(one, "name", None) for one in (*record.setup.players, *moves))
    return [name for name in dict.fromkeys(named) if isinstance(name, str)]


def renamed(record: Record, aliases: Aliases) -> Record:
    shown = dict(aliases)

    def under_alias(named: Any) -> Any:
        name = getattr(named, "name", None)
        return replace(named, name=shown[name]) if name in shown else named

    def of_entry(entry: Entry) -> Any:
        """Hides a late joiner's name, which is in the move that seats them."""
        if isinstance(entry, Late):
            return replace(entry, move=under_alias(entry.move))
        return under_alias(entry)

    setup = replace(record.setup, players=tuple(map(under_alias, record.setup.players)))
    entries = tuple((line, of_entry(entry)) for line, entry in record.entries)
    return replace(record, setup=setup, entries=entries)


def masked_speech(parts: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    """`aliases` has folded names. The parts are searched as one, as "Mr. Poo" is spoken in two."""
    if not aliases or not parts:
        return list(parts)
    text = "\n".join(normalize("NFKC", part).replace("\n", " ") for part in parts)
    # Folding may make two letters of one, so each folded letter notes where it came from.
    sources = [at for at, letter in enumerate(text) for _ in folded(letter)]
    names = sorted(aliases, key=len, reverse=True)
    for found in reversed([*_any_of(names).finditer("".join(map(folded, text)))]):
        start, end = sources[found.start()], sources[found.end() - 1] + 1
        alias = aliases[names[(found.lastindex or 1) - 1]]
        text = text[:start] + "\n" * text.count("\n", start, end) + alias + text[end:]
    masked = text.split("\n")
    pairs = zip(parts, masked, strict=True)
    return [old if normalize("NFKC", old) == new else new for old, new in pairs]


def _any_of(names: Collection[str]) -> re.Pattern[str]:
    spaced = (r"\s+".join(map(re.escape, name.split())) for name in names)
    return re.compile(rf"(?<!\w)(?:{'|'.join(f'({name})' for name in spaced)})(?!\w)")
