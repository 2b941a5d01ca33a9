"""The names that a party gives the suspects. They end with the party."""

from collections.abc import Mapping

from mystery_engine.dooing.cards import Deck, Kind, of_kind
from mystery_engine.game import Refusal
from mystery_engine.phrase import say
from mystery_table.store.preferences import Preference

# This has each new name by the id of the suspect's card.
SUSPECT_NAMES = Preference[dict[str, str]]("suspect-names", {})


def with_name(names: Mapping[str, str], deck: Deck, suspect: str, name: str) -> dict[str, str]:
    """Two suspects of one name could not be told apart in a clue, so that is refused."""
    others = (
        names.get(card.id, card.name) for card in of_kind(deck, Kind.NPC) if card.id != suspect
    )
    if any(name.casefold() in (one.casefold(), one.casefold().split()[-1]) for one in others):
        raise Refusal(
            "", say("Another suspect is called {name}.", name=name), say("Add an initial.")
        )
    return {**names, suspect: name}
