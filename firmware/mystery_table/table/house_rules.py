"""Sets the house rules, for one game by its players or for every game by staff."""

from collections.abc import Callable, Mapping
from functools import partial

from mystery_engine.game import Switch
from mystery_engine.phrase import say
from mystery_table.cafe.house_rules import preset_of, presets, suggest, suggested_rules
from mystery_table.play.playable import Catalog, Playable
from mystery_table.store.preferences import Preferences
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Tone


def switches(
    game: Playable,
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
        title, choices = game.wording(switch.name)
        label = Label(switch.name, title, choices[rules[switch.name]])
        items.append(Action(label, partial(turn, switch, at)))
    items.append(Action(Label("use", say("Use these rules")), partial(done, rules)))
    return Choice(say("House rules"), items, back, hint=say("OK changes a rule."), cursor=cursor)


def house_rules(games: Catalog, preferences: Preferences, back: Scene) -> Scene:
    """Staff choose what the table suggests for each game."""

    def keep(game: Playable, rules: Mapping[str, str]) -> Response:
        suggest(game, rules, preferences)
        detail = say("A game under way keeps its rules.")
        saved = Note(say("Saved for new games."), detail, Tone.GOOD)
        return house_rules(games, preferences, back), saved

    def choose(game: Playable) -> Scene:
        def one_by_one() -> Scene:
            return switches(game, suggested_rules(game, preferences), partial(keep, game), choice)

        items = [
            Action(Label(one.key, one.name, one.detail), partial(keep, game, one.rules))
            for one in presets(game)
        ]
        items.append(Action(Label("switches", say("Change each rule")), one_by_one))
        choice = Choice(say("Suggest which rules?"), items, scene, hint=game.title)
        return choice

    answers = []
    for game in games.values():
        now = preset_of(game, suggested_rules(game, preferences))
        answers.append(Action(Label(game.id, game.title, now.name), partial(choose, game)))
    scene = Choice(say("House rules"), answers, back)
    return scene
