"""Setting the switches: for one game by its players, or for every game by staff."""

from collections.abc import Callable, Mapping
from functools import partial

from mystery_engine.catalog import CATALOG
from mystery_engine.game import Game, Switch
from mystery_engine.phrase import say
from mystery_table.house_rules import WORDS, preset_of, presets, suggest, suggested_rules
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Response, Scene
from mystery_table.store.preferences import Preferences
from mystery_table.views import Label, Note, Tone


def switches(
    game: Game,
    rules: Mapping[str, str],
    done: Callable[[Mapping[str, str]], Response],
    back: Scene,
    cursor: int = 0,
) -> Scene:
    """OK on a switch turns it to its next choice."""

    def turn(switch: Switch, at: int) -> Scene:
        following = (switch.choices.index(rules[switch.name]) + 1) % len(switch.choices)
        return switches(game, {**rules, switch.name: switch.choices[following]}, done, back, at)

    items = []
    for at, switch in enumerate(game.switches):
        title, choices = WORDS[switch.name]
        label = Label(switch.name, title, choices[rules[switch.name]])
        items.append(Action(label, partial(turn, switch, at)))
    items.append(Action(Label("use", say("Use these rules")), partial(done, rules)))
    return Choice(say("House rules"), items, back, hint=say("OK changes a rule."), cursor=cursor)


def house_rules(preferences: Preferences, back: Scene) -> Scene:
    """Staff choose what the table suggests for each game."""

    def keep(game: Game, rules: Mapping[str, str]) -> Response:
        suggest(game, rules, preferences)
        detail = say("A game under way keeps its rules.")
        return house_rules(preferences, back), Note(say("Saved for new games."), detail, Tone.GOOD)

    def choose(game: Game) -> Scene:
        def one_by_one() -> Scene:
            return switches(game, suggested_rules(game, preferences), partial(keep, game), choice)

        items = [
            Action(Label(one.key, one.name, one.detail), partial(keep, game, one.rules))
            for one in presets(game)
        ]
        items.append(Action(Label("switches", say("Change each rule")), one_by_one))
        choice = Choice(say("Suggest which rules?"), items, scene, hint=game.title)
        return choice

    games = []
    for game in CATALOG.values():
        now = preset_of(game, suggested_rules(game, preferences))
        games.append(Action(Label(game.id, game.title, now.name), partial(choose, game)))
    scene = Choice(say("House rules"), games, back)
    return scene
