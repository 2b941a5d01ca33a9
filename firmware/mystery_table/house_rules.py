"""House rules: the presets, the words for each switch, and what this table suggests."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mystery_engine.game import Game
from mystery_engine.phrase import Text, say
from mystery_table.store.preferences import Preference, Preferences

# The switches that staff have set, by game. A game under way keeps the rules that it began with.
HOUSE_RULES = Preference[dict[str, dict[str, str]]]("house-rules", {})


class Wording(NamedTuple):
    title: Text
    choices: Mapping[str, Text]


WORDS = {
    "everyone-but": Wording(
        say("Everyone but Velma"),
        {
            "character": say("Bars only a player with nobody else"),
            "player": say("Bars whoever has Velma"),
        },
    ),
    "chase-laps": Wording(
        say("Length of a chase"),
        {"many": say("Round and round"), "one": say("Once round the table")},
    ),
    "loose-chase": Wording(
        say("Chase cards outside a chase"),
        {"no": say("Not allowed"), "yes": say("Score their own points")},
    ),
    "accuser-acquits": Wording(say("The accuser may acquit"), {"yes": say("Yes"), "no": say("No")}),
    "ending": Wording(
        say("The ending"),
        {"accusation": say("Only by an unmasking"), "timed": say("Timed: about 30 minutes")},
    ),
    "branching": Wording(
        say("Doubles that branch"),
        {"all": say("Every double"), "first": say("Only the first"), "none": say("None")},
    ),
    "bonus": Wording(
        say("The bonus"),
        {"always": say("For every special tile"), "new-holder": say("Only when the figure moves")},
    ),
    "winner": Wording(
        say("The winner"), {"lowest": say("The lowest score"), "out": say("Whoever goes out")}
    ),
}


@dataclass(frozen=True)
class Preset:
    key: str
    name: Text
    detail: Text
    # Every switch of the game.
    rules: Mapping[str, str]


def presets(game: Game) -> tuple[Preset, ...]:
    """The one that suits a café comes first. Dominoes is over in minutes, and needs no clock."""
    rules = {switch.name: switch.choices[0] for switch in game.switches}
    if "ending" not in rules:
        return (Preset("as-written", say("As written"), say("The rules in the box."), rules),)
    return (
        Preset("cafe", say("Café"), say("Timed: about 30 minutes."), rules | {"ending": "timed"}),
        Preset("as-written", say("As written"), say("No clock: minutes, or hours."), rules),
    )


def suggested_rules(game: Game, preferences: Preferences) -> dict[str, str]:
    """Staff's choices over the first preset. One that the game does not know is passed over."""
    chosen, rules = preferences.get(HOUSE_RULES).get(game.id, {}), dict(presets(game)[0].rules)
    for switch in game.switches:
        if chosen.get(switch.name) in switch.choices:
            rules[switch.name] = chosen[switch.name]
    return rules


def suggest(game: Game, rules: Mapping[str, str], preferences: Preferences) -> None:
    for name, choice in rules.items():
        game.check_switch(name, choice)
    preferences.set(HOUSE_RULES, preferences.get(HOUSE_RULES) | {game.id: dict(rules)})


def preset_of(game: Game, rules: Mapping[str, str]) -> Preset:
    """The preset that these rules are, or else one that is made of them."""
    own = Preset("house", say("House rules"), say("This table's own."), rules)
    return next((preset for preset in presets(game) if preset.rules == rules), own)
