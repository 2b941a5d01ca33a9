"""The lessons and the rules, a page at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from mystery_engine.catalog import CATALOG
from mystery_engine.game import Game
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.house_rules import WORDS
from mystery_table.rulebook import HOW_TO_PLAY, RULES, SETTING_UP, Lesson, Rule
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Notice


class Pages(Scene):
    """OK turns the pages, and after the last one leads on."""

    def __init__(
        self, pages: Sequence[Notice], back: Scene, then: Callable[[], Response] | None = None
    ) -> None:
        self._pages, self._back, self._then, self._at = pages, back, then, 0
        self.game = back.game

    def view(self) -> Notice:
        count = len(self._pages)
        return replace(self._pages[self._at], progress=(self._at + 1, count) if count > 1 else None)

    def actions(self) -> dict[Button, Action]:
        actions = {Button.UNDO: going_back(self._back)}
        if self._at:
            actions[Button.LEFT] = Action(Label("previous", say("Previous")), lambda: self._by(-1))
        if self._at + 1 < len(self._pages):
            actions[Button.OK] = Action(Label("next", say("Next")), lambda: self._by(1))
            if self._then:
                actions[Button.RIGHT] = Action(Label("skip", say("Skip")), self._then)
        elif self._then:
            actions[Button.OK] = Action(Label("start", say("Start")), self._then, settles=True)
        else:
            actions[Button.OK] = Action(Label("done", say("Done")), lambda: self._back)
        return actions

    def _by(self, pages: int) -> None:
        self._at += pages


def pages_of(lessons: Sequence[Lesson]) -> list[Notice]:
    return [Notice(lesson.title, lesson.lines, lesson.emblem) for lesson in lessons]


def how_to_play(back: Scene) -> Scene:
    """Help with the game on the table or, if there is none, with any game."""
    if back.game:
        return _help(back.game.setup.game, back.game.setup.rules, back)

    def choose(game: Game) -> Scene:
        return _help(game, {}, scene)

    games = [Action(Label(one.id, one.title), partial(choose, one)) for one in CATALOG.values()]
    scene = Choice(say("How to play"), games, back)
    return scene


def _help(game: Game, rules: Mapping[str, str], back: Scene) -> Scene:
    def read(pages: Sequence[Notice]) -> Scene:
        return Pages(pages, scene)

    lessons = pages_of((*SETTING_UP[game.id], *HOW_TO_PLAY[game.id]))
    items = [Action(Label("lessons", say("The game in a minute")), partial(read, lessons))]
    for rule in RULES[game.id]:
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
            title, choices = WORDS[switch.name]
            choice = choices[rules[switch.name]]
            lines.append(say("In this game. {switch}: {choice}", switch=title, choice=choice))
    yield Notice(_heading(rule), tuple(lines))
