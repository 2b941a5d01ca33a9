"""What the gang knows, laid out for the screen and the pages. It is made from heard clues alone."""

from collections.abc import Iterator

from mystery_engine.dooing.mystery.case import Case
from mystery_engine.dooing.mystery.clues import Answer, Clue, Innocent, Known, Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.mystery.pictures import Mark, Picture, picture_of
from mystery_table.games.dooing.mystery.plots import solver_of
from mystery_table.games.dooing.mystery.reasoning.steps import open_lead, steps
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import AnswersPage, CardsPage, NoteLine, TownView

# The smallest screen has room for this many answers.
LINES = 4
_ANSWER = ("culprit", "thing", "place")


def is_easy(position: MysteryPosition) -> bool:
    return position.setup.rules["level"] == "easy"


def marks(position: MysteryPosition) -> dict[str, Mark]:
    """Only on easy does the table mark more than a clue has said in so many words."""
    case = position.case
    found = marks_of(case, *position.clues)
    found |= dict.fromkeys((*position.crossed_off, *case.before[:1]), Mark.CROSSED)
    return found | (dict(_worked_out(position)) if is_easy(position) else {})


def marks_of(case: Case, *clues: Clue) -> dict[str, Mark]:
    """A thing that may be the one gives way to any clue that is sure about it."""
    said = [pair for clue in clues for pair in _said_by(case, clue).items()]
    return dict(sorted(said, key=lambda pair: pair[1] is not Mark.WARM))


def _said_by(case: Case, clue: Clue) -> dict[str, Mark]:
    match clue:
        case Innocent(suspect):
            return {suspect: Mark.CROSSED}
        case Known(ruled_out=cards):
            return dict.fromkeys(cards, Mark.CROSSED)
        case Trace(card, found) if card in case.places:
            return {card: Mark.TRACKS if found else Mark.QUIET}
        case Trace(card, True):
            return {card: Mark.TICKED}
        case Trace(card, _, warm):
            beside = case.next_to(card)
            near = Mark.WARM if len(beside) > 1 else Mark.TICKED
            return {card: Mark.CROSSED} | dict.fromkeys(beside, near if warm else Mark.CROSSED)
    return {}


def _worked_out(position: MysteryPosition) -> Iterator[tuple[str, Mark]]:
    """Leaves out what belongs to a later lead, since a child could not see where it came from."""
    solver, lead = solver_of(position), open_lead(solver_of(position), position.clues)
    leads, live = [*solver.logic.leads], solver.live(position.clues)
    reached = leads[: leads.index(lead[0]) + 1] if lead else leads
    sorts = {sort for one in reached for name, sort in one.finds.items() if name in _ANSWER}
    for at, card in enumerate(solver.cards):
        if at // solver.size in sorts and (some := live & solver.logic.accusing(at)) in (0, live):
            yield card, Mark.TICKED if some else Mark.CROSSED


def marked(position: MysteryPosition) -> dict[str, Picture]:
    story, found = story_of(position), marks(position)
    pictures = {card: picture_of(story, card, found.get(card)) for card in position.case.face_up}
    for step in steps(solver_of(position), position.clues) if is_easy(position) else ():
        # A place shows what is known to have been there.
        if step.lead.where_was in step.found and not position.case.before:
            place, badge = (
                step.found[next(iter(step.lead.finds))],
                pictures[step.found[step.lead.where_was]],
            )
            pictures[place] = pictures[place]._replace(badge=badge.emblem)
    return pictures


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
