"""What the board asks for next, and what the host says as a turn begins."""

from collections.abc import Iterator

from mystery_engine.dooing.mystery.position import RUNNERS, MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.mystery.names import either, sentences
from mystery_table.games.dooing.mystery.notebook import is_easy
from mystery_table.games.dooing.mystery.plots import solver_of
from mystery_table.games.dooing.mystery.reasoning.questions import best_of, questions, weigh
from mystery_table.games.dooing.mystery.reasoning.steps import open_lead
from mystery_table.games.dooing.mystery.story import story_of
from mystery_table.sound.line import Line, line

# The host calls the clock when this many turns are left.
_CALLED = (5, 3, 1)


def advice(position: MysteryPosition) -> Text:
    """On easy the table also says what the gang is looking for, and how to look."""
    if not (is_easy(position) and position.turns_left):
        return position.advice()
    solver, story, case = solver_of(position), story_of(position), position.case
    if not (opened := open_lead(solver, position.clues)):
        return say("You know it all! Press OK to unmask the monster.")
    lead, found = opened
    offered = [*questions(position, True, True)]
    best = best_of(weigh(solver, position.clues, offered), position)[0]
    if not best.witness:
        how = say("Tap a Chase card.") if position.runners else say("Tap a Trap.")
    elif lead.who_went_to:
        place = case.places.index(found[lead.who_went_to])
        near = [story.short(case.suspects[home]) for home in (place - 1, place)]
        how = say("Ask {witnesses} about other suspects.", witnesses=either(near))
    elif lead.where_was:
        how = say("Ask who saw {it}.", it=story.the(found[lead.where_was]))
    else:
        how = say("Tap a suspect to ask.")
    return sentences(story.fill(lead.question, found), how)


def what_about(position: MysteryPosition, witness: str) -> Text:
    story = story_of(position)
    if opened := is_easy(position) and open_lead(solver_of(position), position.clues):
        lead, found = opened
        if lead.who_went_to:
            return say("Now tap another suspect.")
        if found.get(lead.where_was, witness) != witness:
            return say("Now tap {it}.", it=story.the(found[lead.where_was]))
    return say("Ask {witness} about a thing, a suspect or a place.", witness=story.short(witness))


def calls(position: MysteryPosition) -> Iterator[Line]:
    left, who = position.turns_left, position.setup.name(position.up)
    if not left:
        yield line(say("Bong! It is midnight. Press OK to unmask the monster."))
        return
    if left in _CALLED:
        yield line(say_n("{n} turn until midnight!", "{n} turns until midnight!", left), shown=True)
    if position.runners == RUNNERS:
        yield line(say("Run, {who}!", who=who), say("Quick, {who}!", who=who), shown=True)
    elif len(position.seated) > 1:
        turn = say("Your turn, {who}.", who=who), say("Over to {who}.", who=who)
        yield line(*turn, say("Now {who}.", who=who), shown=True)
