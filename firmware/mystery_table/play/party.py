"""How a party likes its game shown. None of it bears on the rules, so it is not in the record."""

from dataclasses import asdict, dataclass
from typing import Any

from mystery_engine.phrase import Text, say
from mystery_table.store.preferences import Preference, Preferences

# What each of the players' emblems is called, in the order in which seats take them.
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


@dataclass(frozen=True)
class Party:
    emblems: tuple[str, ...] = ()
    # Whether each thing is explained the first time that it happens.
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
    """Kept for as long as the game is, because the game's own page shows the emblems."""
    return Preference(f"party.{game_uuid}", None)
