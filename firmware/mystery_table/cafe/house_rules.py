"""House rules: the presets, and what this table suggests."""

from collections.abc import Mapping
from typing import cast

from mystery_engine.game import Game
from mystery_engine.phrase import say
from mystery_table.play.playable import Playable
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.words.rulebook import Preset

# Staff have set these switches, by game. A game under way keeps the rules that it began with.
HOUSE_RULES = Preference[dict[str, dict[str, str]]]("house-rules", {})


def presets(game: Game) -> tuple[Preset, ...]:
    """Lists each mode's presets. The first of them all is the one that a new table suggests."""
    defaults = {switch.name: switch.choices[0] for switch in game.switches}
    modes = cast(Playable, game).ways_to_play
    return tuple(one for mode in modes for one in mode.words.presets(defaults))


def suggested_rules(game: Game, preferences: Preferences) -> dict[str, str]:
    """Returns the first preset with staff's choices applied. Unknown ones are ignored."""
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
    """Returns the preset that matches these rules, or makes one from them."""
    own = Preset("house", say("House rules"), say("This table's own."), rules)
    return next((preset for preset in presets(game) if preset.rules == rules), own)
