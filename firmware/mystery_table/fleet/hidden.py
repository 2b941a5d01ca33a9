"""The names that staff have hidden, at every table."""

import json

from mystery_table.fleet.messages import HIDDEN, checked_fact
from mystery_table.store.fleet import WITHDRAWN, Facts
from mystery_table.store.games import folded
from mystery_table.store.store import Store


def hidden_names(store: Store) -> list[str]:
    facts = Facts(store.database).under(HIDDEN)
    return [json.loads(fact.key)[0] for fact in facts if fact.body != WITHDRAWN]


def set_hidden(store: Store, name: str, hidden: bool) -> None:
    """Hides a name on every table's pages, or shows it again. Its games still count."""
    facts = Facts(store.database)
    fact = checked_fact(HIDDEN, [folded(name)], 0, {} if hidden else None)
    known = max((one.version for one in facts.under(HIDDEN) if one.key == fact.key), default=0)
    facts.merge([fact._replace(version=known + 1)])
