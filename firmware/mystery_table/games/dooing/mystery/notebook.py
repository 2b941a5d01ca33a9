"""What the gang knows, laid out for the screen and the pages. It is made from found clues alone."""

from dataclasses import dataclass

from mystery_engine.dooing.mystery.clues import Cleared, Clue, Glimpse, Interview, Search, Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.mystery.pictures import Picture, monster_of, picture_of
from mystery_table.games.dooing.mystery.solver import ruled_out
from mystery_table.games.dooing.mystery.story import Story


@dataclass(frozen=True)
class SuspectNotes:
    id: str
    face: Picture
    # Each piece of evidence in the case, ticked or crossed. Empty until the interview.
    evidence: tuple[Picture, ...]
    alibi: Picture | None
    crossed_off: bool
    # Crossed off by the table, and so not by a mark that the players can rub out.
    settled: bool
    words: Text


@dataclass(frozen=True)
class PlaceNotes:
    place: Picture
    searched: bool
    # Who was there or, on the hard level, what they had.
    found: tuple[Picture, ...]
    words: Text


@dataclass(frozen=True)
class Notebook:
    title: Text
    monster: Picture
    # Each piece of evidence, marked once a trace has told of it.
    traces: tuple[Picture, ...]
    suspects: tuple[SuspectNotes, ...]
    places: tuple[PlaceNotes, ...]
    meter: int
    meter_full: int
    rounds_left: int
    rounds: int
    searches_left: int

    @property
    def clock(self) -> Text:
        return rounds_left(self.rounds_left)


def rounds_left(count: int) -> Text:
    if count == 1:
        return say("Last round!")
    if not count:
        return say("Midnight!")
    return say_n("Midnight is {n} round away.", "Midnight is {n} rounds away.", count)


def story_of(position: MysteryPosition) -> Story:
    return Story(position.inquiry.case, position.deck)


def notebook_of(position: MysteryPosition) -> Notebook:
    inquiry, story = position.inquiry, story_of(position)
    case, found = inquiry.case, inquiry.found
    traced = {clue.evidence: clue.has for clue in found if isinstance(clue, Trace)}
    return Notebook(
        title=story.title,
        monster=monster_of(story),
        traces=tuple(picture_of(story, thing, traced.get(thing)) for thing in case.evidence),
        suspects=tuple(_suspect(story, position, suspect) for suspect in case.suspects),
        places=tuple(_place(story, found, place) for place in case.places),
        meter=inquiry.meter,
        meter_full=case.meter,
        rounds_left=0 if position.past_midnight else inquiry.rounds_left,
        rounds=max(inquiry.rounds, inquiry.round),
        searches_left=inquiry.searches_left,
    )


def crossed_by_table(position: MysteryPosition) -> dict[str, Text]:
    """Each suspect whom the table crosses off, and why. Only on easy does it do the reasoning."""
    inquiry, story = position.inquiry, story_of(position)
    easy = position.setup.rules["level"] == "easy"
    clues = [clue for clue in inquiry.found if easy or isinstance(clue, Cleared)]
    reasons = ruled_out(inquiry.case.suspects, clues)
    return {suspect: story.why_not(suspect, reason) for suspect, reason in reasons.items()}


def _suspect(story: Story, position: MysteryPosition, suspect: str) -> SuspectNotes:
    inquiry, why = position.inquiry, crossed_by_table(position).get(suspect)
    interviews = (clue for clue in inquiry.found if isinstance(clue, Interview))
    told = next((clue for clue in interviews if clue.suspect == suspect), None)
    unmet = say("{suspect} has not been interviewed.", suspect=story.name(suspect))
    evidence = story.case.evidence if told else ()
    return SuspectNotes(
        id=suspect,
        face=picture_of(story, suspect),
        evidence=tuple(picture_of(story, one, one in told.evidence) for one in evidence if told),
        alibi=picture_of(story, told.alibi) if told else None,
        crossed_off=why is not None or suspect in inquiry.crossed_off,
        settled=why is not None,
        words=why or (story.fact(told) if told else unmet),
    )


def _place(story: Story, found: tuple[Clue, ...], place: str) -> PlaceNotes:
    picture = picture_of(story, place)
    for clue in found:
        if isinstance(clue, (Search, Glimpse)) and clue.place == place:
            return PlaceNotes(picture, True, shown_by(story, clue), story.fact(clue))
    return PlaceNotes(picture, False, (), say("Not searched yet."))


def shown_by(story: Story, clue: Clue) -> tuple[Picture, ...]:
    """A clue's fact, in pictures."""
    match clue:
        case Interview(_, _, evidence):
            return tuple(picture_of(story, thing) for thing in evidence)
        case Search(_, seen):
            return tuple(picture_of(story, suspect) for suspect in seen)
        case Glimpse(_, thing, has) | Trace(thing, has):
            return (picture_of(story, thing, has),)
    return ()
