"""What the gang knows, laid out for the screen and the pages. It is made from heard clues alone."""

from collections.abc import Iterator

from mystery_engine.dooing.mystery.clues import Answer, Innocent, Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.mystery.pictures import Mark, Picture, picture_of
from mystery_table.games.dooing.mystery.plots import solver_of
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import AnswersPage, CardsPage, NoteLine, TownView

# The smallest screen has room for this many answers.
LINES = 4


def is_easy(position: MysteryPosition) -> bool:
    return position.setup.rules["level"] == "easy"


def marks(position: MysteryPosition) -> dict[str, Mark]:
    """Only on easy does the table mark more than a clue has said in so many words."""
    found = dict.fromkeys((*position.crossed_off, *position.case.before[:1]), Mark.CROSSED)
    for clue in position.heard:
        match clue:
            case Innocent(suspect):
                found[suspect] = Mark.CROSSED
            case Trace(card, there) if card in position.case.things:
                found[card] = Mark.TICKED if there else Mark.CROSSED
            case Trace(card, there):
                found.setdefault(card, Mark.TRACKS if there else Mark.QUIET)
    if is_easy(position):
        solver = solver_of(position)
        live = solver.live(position.clues)
        for at, card in enumerate(solver.cards):
            if not (some := live & solver.logic.accusing(at)):
                found[card] = Mark.CROSSED
            elif some == live:
                found[card] = Mark.TICKED
    return found


def marked(position: MysteryPosition) -> dict[str, Picture]:
    story, found = story_of(position), marks(position)
    return {card: picture_of(story, card, found.get(card)) for card in position.case.face_up}


def town_of(position: MysteryPosition, witness: str = "") -> TownView:
    case, pictures, lit = position.case, marked(position), tuple[str, ...]()
    if witness:
        lit = witness, *(case.places[at] for at in case.town.beside(case.suspects.index(witness)))
    ring = (
        pictures[card] for pair in zip(case.places, case.suspects, strict=True) for card in pair
    )
    return TownView(
        tuple(ring), tuple(map(pictures.__getitem__, case.things)), position.bribes_left, lit
    )


def note_lines(position: MysteryPosition) -> list[NoteLine]:
    """Answers about one card stand together, so that they can be compared."""
    story, answers = story_of(position), answers_of(position)
    return [note_line(story, one) for one in answers]


def answers_of(position: MysteryPosition) -> list[Answer]:
    """The card that was asked about last comes first."""
    answers = [clue for clue in position.heard if isinstance(clue, Answer)]
    latest = {answer.subject: at for at, answer in enumerate(answers)}
    return sorted(answers, key=lambda answer: -latest[answer.subject])


def note_line(story: Story, answer: Answer) -> NoteLine:
    cells = tuple((place in answer.places) == answer.there for place in story.case.places)
    return NoteLine(picture_of(story, answer.subject), picture_of(story, answer.witness), cells)


def answer_pages(position: MysteryPosition) -> Iterator[AnswersPage]:
    story, lines = story_of(position), note_lines(position)
    places = tuple(picture_of(story, place) for place in position.case.places)
    for first in range(0, len(lines), LINES):
        yield AnswersPage(say("Where could it be?"), places, tuple(lines[first : first + LINES]))


def cards_page(position: MysteryPosition) -> CardsPage:
    case, pictures = position.case, marked(position)
    rows = case.suspects, case.things, case.places
    return CardsPage(
        say("Tap a card to cross it off"),
        tuple(tuple(map(pictures.__getitem__, cards)) for cards in rows),
    )


def clock(position: MysteryPosition) -> Text:
    left = position.turns_left
    return say_n("{n} turn left", "{n} turns left", left) if left else say("Midnight!")
