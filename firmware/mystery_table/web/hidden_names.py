"""A name that staff have hidden is shown to guests as its seat, in every sentence."""

from dataclasses import replace
from typing import Any, TypeAlias

from mystery_engine.game import Setup
from mystery_engine.match import Entry, Late
from mystery_engine.phrase import say
from mystery_engine.record import Record
from mystery_table.fleet.hidden import folded, hidden_names
from mystery_table.web.visit import store, translator

# This pairs each hidden name with what is shown in its place.
Aliases: TypeAlias = tuple[tuple[str, str], ...]


def aliases_for(setup: Setup) -> Aliases:
    hidden = hidden_names(store())
    return tuple(
        (player.name, translator()(say("Player {seat}", seat=seat)))
        for seat, player in enumerate(setup.players, 1)
        if folded(player.name) in hidden
    )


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
