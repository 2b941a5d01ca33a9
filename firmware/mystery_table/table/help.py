"""The lessons and the rules, a page at a time."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from mystery_engine.game import Game
from mystery_engine.phrase import Text, say
from mystery_table.play.playable import Catalog
from mystery_table.table.choice import Choice
from mystery_table.table.pages import Walkthrough
from mystery_table.table.scene import Action, Scene
from mystery_table.views import Label, Notice
from mystery_table.words.game_words import words_of
from mystery_table.words.rulebook import Lesson, Rule


def pages_of(lessons: Sequence[Lesson]) -> list[Notice]:
    return [Notice(lesson.title, lesson.lines, lesson.emblem) for lesson in lessons]


def how_to_play(back: Scene, games: Catalog) -> Scene:
    """Help with the game on the table or, if there is none, with any game."""
    if back.game:
        return _help(back.game.setup.game, back.game.setup.rules, back)

    def choose(game: Game) -> Scene:
        return _help(game, {}, scene)

    answers = [Action(Label(one.id, one.title), partial(choose, one)) for one in games.values()]
    scene = Choice(say("How to play"), answers, back)
    return scene


def _help(game: Game, rules: Mapping[str, str], back: Scene) -> Scene:
    def read(pages: Sequence[Notice]) -> Scene:
        return Walkthrough(pages, scene)

    words = words_of(game)
    lessons = pages_of((*words.setting_up, *words.how_to_play))
    items = [Action(Label("lessons", say("The game in a minute")), partial(read, lessons))]
    for rule in words.rules:
        pages = list(_pages_on(rule, game, rules))
        items.append(Action(Label(rule.id, _heading(rule)), partial(read, pages)))
    scene = Choice(say("How to play"), items, back, hint=game.title)
    return scene


def _heading(rule: Rule) -> Text:
    return say("{id}: {title}", id=rule.id, title=rule.title)


def _pages_on(rule: Rule, game: Game, rules: Mapping[str, str]) -> Iterator[Notice]:
    printed = say("Printed rule: {rule}", rule=rule.printed)
    if rule.printed and rule.ours:
        yield Notice(_heading(rule), (printed,))
    ours = say("Our ruling: {rule}", rule=rule.ours)
    lines: list[Text] = [ours if rule.ours else printed, rule.kept.value]
    if rule.on_trust:
        lines.append(say("On trust: {what}", what=rule.on_trust))
    for switch in game.switches:
        if switch.rule == rule.id and switch.name in rules:
            title, choices = words_of(game).switches[switch.name]
            choice = choices[rules[switch.name]]
            lines.append(say("In this game. {switch}: {choice}", switch=title, choice=choice))
    yield Notice(_heading(rule), tuple(lines))
