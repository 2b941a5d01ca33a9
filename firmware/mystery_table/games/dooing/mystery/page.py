"""A mystery on the web pages: the notebook while it is played, and the whole case afterwards."""

from collections.abc import Iterator
from typing import cast

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.clues import Answer
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.games.dooing.mystery import ending, telling
from mystery_table.games.dooing.mystery.codes import EPISODES
from mystery_table.games.dooing.mystery.names import quoted, sentences
from mystery_table.games.dooing.mystery.notebook import (
    answers_of,
    clock,
    note_line,
    town_of,
)
from mystery_table.games.dooing.mystery.opening import premise
from mystery_table.games.dooing.mystery.pictures import picture_of, pictures_of_code
from mystery_table.games.dooing.mystery.plots import plot_of
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.web import names_form
from mystery_table.games.dooing.mystery.web.staff import staff_pages
from mystery_table.games.dooing.mystery.web.tokens import token_of
from mystery_table.games.dooing.page import DooingPage
from mystery_table.web.game_page import (
    Chapter,
    Grid,
    GridRow,
    Middle,
    Routes,
    Row,
)


class MysteryPage(DooingPage):
    def middle(self, position: Position) -> Middle:
        mystery = cast(MysteryPosition, position)
        if mystery.opened is None:
            return Middle()
        if mystery.over and mystery.secret:
            return Middle(chapters=tuple(_whole_case(mystery, mystery.secret)))
        banner = say("Chase!") if mystery.runners else clock(mystery)
        return Middle(chapters=tuple(_notebook(mystery)), banner=banner)

    def detail(self, position: Position, seat: Seat) -> Text:
        return ""

    def routes(self) -> Routes:
        return Routes((names_form.pages,), staff_pages(), say("Mystery"))


def _notebook(position: MysteryPosition) -> Iterator[Chapter]:
    story, plot, town = story_of(position), plot_of(position), town_of(position)
    wind = telling.whirlwind(story) if story.case.before else ()
    facts = [telling.fact(story, fact) for fact in story.case.earned]
    paragraphs = filter(None, (sentences(*plot.rule), sentences(*wind), sentences(*facts)))
    bribes = say_n("{n} Bribe left", "{n} Bribes left", town.bribes)
    episode = say("Case {n} of {all}", n=story.case.episode, all=EPISODES)
    detail = Series((episode, bribes), " · ") if story.case.episode else bribes
    yield Chapter(plot.name, tuple(paragraphs), detail=detail, by_seats=True)
    yield Chapter(
        say("The town"),
        ring=tuple(map(token_of, town.ring)),
        tokens=tuple(map(token_of, town.things)),
        by_seats=True,
    )
    if answers := answers_of(position):
        yield Chapter(say("Where could it be?"), grid=_grid(story, answers))
    yield from _clues(position, story)
    yield Chapter(
        story.title,
        (premise(story, at_length=True).spoken or "", *telling.GIVEN, telling.HONEST),
        folded=bool(answers),
    )


def _grid(story: Story, answers: list[Answer]) -> Grid:
    lines = (note_line(story, answer) for answer in answers)
    return Grid(
        tuple(token_of(picture_of(story, place)) for place in story.case.places),
        tuple(
            GridRow(token_of(one.subject), say("witness: {who}", who=one.witness.name), one.cells)
            for one in lines
        ),
    )


def _whole_case(position: MysteryPosition, secret: Secret) -> Iterator[Chapter]:
    story, plot = story_of(position), plot_of(position)
    confession = quoted(story.confession(secret, bool(position.winners)))
    culprit = Row(token_of(picture_of(story, secret.culprits[-1])), confession)
    told = (
        premise(story, at_length=True).spoken or "",
        ending.solution_in_words(story, secret.solution),
    )
    result = sentences(
        say("{result}.", result=ending.against_par(position)),
        ending.praise(position),
        say("{result}.", result=ending.hints_used(position)),
    )
    yield Chapter(story.title, (*told, result), (culprit,), by_seats=True)
    if code := position.next_code or secret.code:
        title = (
            say("The code for your next case") if position.next_code else say("This case's code")
        )
        facts = (*story.case.earned, *(secret.reward if position.winners else ()))
        paragraphs = tuple(
            filter(None, (code, sentences(*(telling.fact(story, one) for one in facts))))
        )
        yield Chapter(
            title, paragraphs, code=tuple(map(token_of, pictures_of_code(code))), by_seats=True
        )
    steps = (why.words for why, _ in ending.explanations(position, secret))
    yield Chapter(plot.name, (sentences(*plot.rule), *steps))
    yield from _clues(position, story)


def _clues(position: MysteryPosition, story: Story) -> Iterator[Chapter]:
    if position.heard:
        heard = tuple(telling.fact(story, clue) for clue in position.heard)
        yield Chapter(say("The clues that you found"), heard, folded=True)
