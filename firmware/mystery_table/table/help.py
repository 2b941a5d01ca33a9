"""Help: what a piece is, the lessons, and the rules a page at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mystery_engine.game import Game, Piece
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.cafe.house_rules import suggested_rules
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, read_out
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.pages import Walkthrough
from mystery_table.table.scene import Action, Navigator, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone
from mystery_table.words.game_words import words_of
from mystery_table.words.rulebook import Lesson, Rule


def pages_of(lessons: Sequence[Lesson]) -> list[Notice]:
    return [Notice(lesson.title, lesson.lines, lesson.emblem) for lesson in lessons]


@dataclass
class Explaining(Scene):
    """Explains whatever is tapped, without playing it."""

    live: LiveGame
    board: Scene
    piece: Piece | None = None

    def __post_init__(self) -> None:
        self.game = self.live

    def view(self) -> Notice:
        if self.piece is None:
            lines = say("Tap any piece to hear what it does."), say("It will not be played.")
            return Notice(say("What is this?"), lines, "lantern")
        words, position = words_of(self.live.setup.game), self.live.position
        told = tuple(words.explain(self.piece, position))
        title = say("Not played: just looking")
        if words.is_secret(self.piece, position):
            return Notice(title, told, "lantern")
        return Notice(title, told, piece=self.piece)

    def lines(self) -> Sequence[Line]:
        page = self.view()
        return read_out(*([page.piece.name] if page.piece else []), *page.lines)

    def actions(self) -> dict[Button, Action]:
        carry_on = Action(Label("resume", say("Back to the game")), lambda: self.board)
        return {Button.OK: carry_on, Button.UNDO: going_back(self.board)}

    def on_piece(self, tagged: Tagged) -> Response:
        setup = self.live.setup
        if tagged.game != setup.game.id or tagged.piece not in setup.pieces:
            return Note(say("That piece is not in this game."), tone=Tone.REFUSED)
        return replace(self, piece=setup.pieces[tagged.piece])


def how_to_play(back: Scene, navigator: Navigator, board: Scene | None = None) -> Scene:
    """Offers help with the game on the table or, if there is none, with any game."""
    if back.game:
        setup = back.game.setup
        return _help(setup.game, setup.rules, back, Explaining(back.game, board or back))

    def choose(game: Game) -> Scene:
        rules = suggested_rules(game, navigator.store.preferences)
        return _help(game.mode(rules), rules, scene)

    games = navigator.games.values()
    answers = [Action(Label(one.id, one.title), partial(choose, one)) for one in games]
    scene = Choice(say("How to play"), answers, back)
    return scene


def _help(game: Game, rules: Mapping[str, str], back: Scene, asking: Scene | None = None) -> Scene:
    def read(pages: Sequence[Notice]) -> Scene:
        return Walkthrough(pages, scene)

    words, items = words_of(game), []
    if asking:
        items.append(Action(Label("what", say("What is this?")), lambda: asking))
    lessons = pages_of(words.lessons(rules))
    items.append(
        Action(Label("lessons", say("The whole game, step by step")), partial(read, lessons))
    )
    for rule in words.rules:
        pages = list(_pages_on(rule, game, rules))
        items.append(Action(Label(rule.id, rule.title), partial(read, pages)))
    hint = say("Tap any piece to hear what it does.") if asking else game.title
    on_piece = asking.on_piece if asking else None
    scene = Choice(say("How to play"), items, back, hint=hint, on_piece=on_piece)
    return scene


def _pages_on(rule: Rule, game: Game, rules: Mapping[str, str]) -> Iterator[Notice]:
    printed = say("Printed rule: {rule}", rule=rule.printed)
    if rule.printed and rule.ours:
        yield Notice(rule.title, (printed,))
    ours = say("Our ruling: {rule}", rule=rule.ours)
    lines: list[Text] = [ours if rule.ours else printed, rule.kept.value]
    if rule.on_trust:
        lines.append(say("On trust: {what}", what=rule.on_trust))
    for switch in game.switches:
        if switch.rule == rule.id and switch.name in rules:
            title, choices = words_of(game).switches[switch.name]
            choice = choices[rules[switch.name]]
            lines.append(say("In this game. {switch}: {choice}", switch=title, choice=choice))
    yield Notice(rule.title, tuple(lines))
