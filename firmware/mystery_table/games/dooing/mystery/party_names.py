"""The names that a party gives the suspects. They end with the party."""

from collections.abc import Mapping, Sequence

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


def names_for(suspects: Sequence[str], names: Mapping[str, str]) -> dict[str, str]:
    """A friend whose card is left out of this case takes the part of a suspect who has no name."""
    left_out = (name for card, name in names.items() if card not in suspects)
    given = {card: names.get(card) or next(left_out, "") for card in suspects}
    return {card: name for card, name in given.items() if name}
