"""A party's choices for how its game is shown. They affect no rule, so the record omits them."""

from dataclasses import asdict, dataclass
from typing import Any

from mystery_engine.phrase import Text, say
from mystery_table.store.preferences import Preference, Preferences

# Each player's emblem has a nickname. Seats take the emblems in this order.
NICKNAMES: dict[str, Text] = {
    "owl": say("Owl"),
    "bat": say("Bat"),
    "cat": say("Cat"),
    "moon": say("Moon"),
    "key": say("Key"),
    "lantern": say("Lantern"),
    "pumpkin": say("Pumpkin"),
    "spider": say("Spider"),
    "star": say("Star"),
    "boot": say("Boot"),
}
FAMILY = {
    "mum": say("Mum"),
    "dad": say("Dad"),
    "grandma": say("Grandma"),
    "grandpa": say("Grandpa"),
}

# This ends with the party.
PLAYED_BEFORE = Preference("played-before", False)


@dataclass(frozen=True)
class Party:
    emblems: tuple[str, ...] = ()
    # If this is set, each thing is explained the first time that it happens.
    coached: bool = False
    pictures_only: bool = False

    @property
    def guided(self) -> bool:
        return self.coached and not self.pictures_only

    def emblem(self, seat: int) -> str:
        spare = (emblem for emblem in NICKNAMES if emblem not in self.emblems)
        return (*self.emblems, *spare)[seat - 1]


def party_of(game_uuid: str, preferences: Preferences) -> Party:
    if (saved := preferences.get(_saved_as(game_uuid))) is None:
        return Party()
    return Party(tuple(saved["emblems"]), saved["coached"], saved["pictures_only"])


def keep_party(party: Party, game_uuid: str, preferences: Preferences) -> None:
    preferences.set(_saved_as(game_uuid), asdict(party))


def _saved_as(game_uuid: str) -> Preference[dict[str, Any] | None]:
    """A party is kept as long as its game, because the game's own page shows the emblems."""
    return Preference(f"party.{game_uuid}", None)
