"""A mystery on the web pages: the notebook while it is played, and the whole case afterwards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from mystery_engine.dooing.mystery.clues import Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Position
from mystery_engine.phrase import say
from mystery_table.games.dooing.deck.in_use import art_path
from mystery_table.games.dooing.mystery.ending import Solution, solution_of
from mystery_table.games.dooing.mystery.names import listed, sentences
from mystery_table.games.dooing.mystery.notebook import SuspectNotes, notebook_of, story_of
from mystery_table.games.dooing.mystery.pictures import Picture, picture_of
from mystery_table.games.dooing.mystery.story import HOW_TO_REASON
from mystery_table.games.dooing.page import DooingPage
from mystery_table.web.game_page import Chapter, Middle, Row, Token, art_url, emblem_url
from mystery_table.web.visit import data_folder


class MysteryPage(DooingPage):
    def middle(self, position: Position) -> Middle:
        printed, mystery = super().middle(position), cast(MysteryPosition, position)
        if mystery.mystery is None:
            return printed
        solution = solution_of(mystery)
        return Middle(
            # The notebook shows the suspects already.
            tuple(one for one in printed.groups if one.urgent),
            tuple(_whole_case(solution) if solution else _notebook(mystery)),
            printed.banner if mystery.past_midnight else notebook_of(mystery).clock,
        )


def _notebook(position: MysteryPosition) -> Iterator[Chapter]:
    book, story = notebook_of(position), story_of(position)
    traces = [story.fact(clue) for clue in position.inquiry.found if isinstance(clue, Trace)]
    monster = Row(
        replace(_token(book.monster), colour="monster"),
        tuple(_token(trace) for trace in book.traces if trace.mark is not None),
        sentences(traces) if traces else say("It has dropped no trace yet."),
    )
    meter = say("Next trace: {count} of {full}", count=book.meter, full=book.meter_full)
    yield Chapter(book.title, (), (monster,), meter, (book.meter, book.meter_full), by_seats=True)
    yield Chapter(say("Suspects"), rows=tuple(map(_suspect, book.suspects)))
    searched = (notes for notes in book.places if notes.searched)
    if rows := [Row(_token(one.place), (*map(_token, one.found),), one.words) for one in searched]:
        yield Chapter(say("Seen at nine"), rows=tuple(rows))
    paragraphs = sentences(story.premise()), sentences(HOW_TO_REASON)
    yield Chapter(say("The story so far"), paragraphs, folded=True)


def _suspect(notes: SuspectNotes) -> Row:
    has = [thing._replace(mark=None) for thing in notes.evidence if thing.mark]
    words = notes.words if notes.settled else say("Not interviewed yet.")
    if notes.alibi and not notes.settled:
        things = listed([thing.name for thing in has])
        words = say("Alibi: {place}. Has: {things}.", place=notes.alibi.name, things=things)
    return Row(_token(notes.face), tuple(map(_token, has)), words, notes.crossed_off)


def _whole_case(solution: Solution) -> Iterator[Chapter]:
    story, found = solution.story, solution.found
    confession = say("“{words}”", words=sentences(solution.confession()))
    culprit = Row(_token(picture_of(story, solution.secret.culprit)), (), confession)
    told = sentences(story.premise()), solution.unmasking()
    yield Chapter(story.title, told, (culprit,), by_seats=True)
    for title, points in (
        (say("What your clues showed"), solution.shown_by()),
        (say("What you missed"), solution.missed()),
    ):
        if points:
            yield Chapter(title, (sentences([point.text for point in points]),))
    for title, clues in (
        (say("The clues that you found"), found),
        (say("The clues left unfound"), [one for one in solution.secret.clues if one not in found]),
    ):
        if clues:
            yield Chapter(title, tuple(story.told(clue).text for clue in clues), folded=True)


def _token(picture: Picture) -> Token:
    art = picture.card and art_path(data_folder(), picture.card)
    image = art_url(art) if art else emblem_url(picture.emblem)
    colour = picture.card.kind.value if picture.card else "monster"
    return Token(picture.name, image, colour, mark=picture.mark)
