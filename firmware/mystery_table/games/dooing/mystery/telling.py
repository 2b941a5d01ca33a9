"""Questions and clues in words. The fact always comes first, since a tap cuts the rest off.

A sentence about seeing is written once for a suspect and once for a thing, because Spanish puts
"a" before a person.
"""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from mystery_engine.dooing.mystery.clues import Answer, Clue, Innocent, Known, Trace
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.mystery import scenery
from mystery_table.games.dooing.mystery.names import either, neither, quoted, sentences
from mystery_table.games.dooing.mystery.plots import PLOTS
from mystery_table.games.dooing.mystery.story import Story

# A reasoner may rely on these and on the plot's rule, and on nothing else.
GIVEN = (
    say("Tonight each suspect went to a different place."),
    say("Things may be anywhere, even together."),
    say("Each suspect watched the two places beside their home."),
)
HONEST = say("Every answer is true, unless tonight's rule says otherwise.")


class Told(NamedTuple):
    # This can be relied on, as far as its speaker can.
    fact: Text
    # This is only for fun.
    colour: Text


def question(story: Story, witness: str, about: str) -> Text:
    who, it = story.short(witness), story.the(about)
    if about in story.case.places:
        return say("{witness}, were you near {place}?", witness=who, place=it)
    if about in story.case.suspects:
        return say("{witness}, did you see {suspect}?", witness=who, suspect=it)
    return say("{witness}, did you see {thing}?", witness=who, thing=it)


def told(story: Story, clue: Clue, earlier: Sequence[Clue]) -> Told:
    """A witness speaks in the first person."""
    match clue:
        case Answer():
            return Told(_said(story, clue), _quip(story, clue, earlier))
        case Trace(card, found):
            own = scenery.TRACES.get(story.english(card))
            colour = own[not found] if own else story.one_of(scenery.OTHER_TRACES, card)
            if clue.warm:
                colour = story.one_of(scenery.NEAR_MISSES, "warm", len(earlier))
            return Told(fact(story, clue), colour)
        case Innocent(suspect):
            count = sum(isinstance(one, Innocent) for one in earlier)
            alibi = story.fill(story.one_of(scenery.ALIBIS, "alibi", count), {"suspect": suspect})
            return Told(fact(story, clue), (not count and story.clears(suspect)) or alibi)
        case Known():
            return Told(fact(story, clue), "")
    assert_never(clue)


def fact(story: Story, clue: Clue) -> Text:
    """Gives a clue as the notebook keeps it."""
    match clue:
        case Answer(witness):
            return say(
                "{witness}: {words}", witness=story.short(witness), words=quoted(_said(story, clue))
            )
        case Trace(card, found) if card in story.case.places:
            return _of_a_place(story, story.the(card), found)
        case Trace():
            return _of_a_thing(story, clue)
        case Innocent(suspect):
            return say("{suspect} is innocent.", suspect=story.short(suspect))
        case Known():
            return _known(story, clue)
    assert_never(clue)


def _of_a_place(story: Story, place: Text, found: bool) -> Text:
    if PLOTS[story.case.plot].by_sightings:
        seen = say("The monster was seen at {place}.", place=place)
        return seen if found else say("It was quiet at {place}.", place=place)
    been = say("The monster has been at {place}.", place=place)
    return been if found else say("The monster has not been at {place}.", place=place)


def _of_a_thing(story: Story, trace: Trace) -> Text:
    thing, beside = story.the(trace.card), story.case.next_to(trace.card)
    if trace.found:
        return say("The monster has {thing}.", thing=thing)
    if trace.warm:
        others = either([*map(story.the, beside)])
        return say(
            "The monster does not have {thing}, but it has {others}.", thing=thing, others=others
        )
    things = (story.the(one) for one in story.case.things if one in (trace.card, *beside))
    return say("The monster does not have {things}.", things=neither([*things]))


def reported(story: Story, clue: Clue) -> Text:
    """Gives a clue as the host recalls it."""
    if not isinstance(clue, Answer):
        return fact(story, clue)
    who, places = story.short(clue.witness), _places(story, clue)
    if clue.subject == clue.witness and clue.there:
        return say("{witness} claims to have been at {places}.", witness=who, places=places)
    if clue.subject == clue.witness:
        return say("{witness} denies being at {places}.", witness=who, places=places)
    it, rest = story.the(clue.subject), {"witness": who, "places": places}
    if clue.subject in story.case.suspects:
        seen = say("{witness} reports seeing {suspect} at {places}.", suspect=it, **rest)
        unseen = say("{witness} denies seeing {suspect} at {places}.", suspect=it, **rest)
    else:
        seen = say("{witness} reports seeing {thing} at {places}.", thing=it, **rest)
        unseen = say("{witness} denies seeing {thing} at {places}.", thing=it, **rest)
    if _is_far(story, clue):
        return sentences(say("From the roof,"), seen)
    return seen if clue.there else unseen


def missed(story: Story, clue: Clue) -> tuple[Text, Text]:
    """Says how the gang could have had a clue, and what it is."""
    if isinstance(clue, Answer):
        who = story.short(clue.witness)
        asked = say("If asked, {witness} would have said:", witness=who)
        bribed = say("For a Bribe, {witness} would have said:", witness=who)
        return bribed if clue.bribed else asked, quoted(_said(story, clue))
    trap, chase = say("A Trap would have shown:"), say("A chase would have shown:")
    return trap if isinstance(clue, Innocent) else chase, fact(story, clue)


def asked_again(story: Story, answer: Answer) -> Text:
    return say(
        "To another question, {witness} would have said:", witness=story.short(answer.witness)
    )


def whirlwind(story: Story) -> tuple[Text, ...]:
    thing, place = map(story.the, story.case.before)
    return (
        say(
            "Then a whirlwind blew every suspect, thing and trace the same number of places along."
        ),
        say("All your clues say where things are now. The rule speaks of where they were."),
        say(
            "Before the wind, {thing} lay at {place}. It is not the monster's thing.",
            thing=thing,
            place=place,
        ),
        say("Find where it is now, to learn how far to count back."),
    )


def _places(story: Story, answer: Answer) -> Text:
    return (either if answer.there else neither)([*map(story.the, answer.places)])


def _said(story: Story, answer: Answer) -> Text:
    places = _places(story, answer)
    if answer.subject == answer.witness:
        if answer.there:
            return say("I was at {places}.", places=places)
        return say("I was not at {places}.", places=places)
    it = story.the(answer.subject)
    if answer.subject in story.case.suspects:
        near = say("I saw {suspect} at {places}.", suspect=it, places=places)
        far = say("From my roof, I saw {suspect} at {places}.", suspect=it, places=places)
        unseen = say("I did not see {suspect} at {places}.", suspect=it, places=places)
    else:
        near = say("I saw {thing} at {places}.", thing=it, places=places)
        far = say("From my roof, I saw {thing} at {places}.", thing=it, places=places)
        unseen = say("I did not see {thing} at {places}.", thing=it, places=places)
    if not answer.there:
        return unseen
    return far if _is_far(story, answer) else near


def _is_far(story: Story, answer: Answer) -> bool:
    """Says whether the witness saw something that cannot be seen from their door."""
    home = story.case.town.beside(story.case.suspects.index(answer.witness))
    return answer.there and story.case.places.index(answer.places[0]) not in home


def _quip(story: Story, answer: Answer, earlier: Sequence[Clue]) -> Text:
    """It depends only on what has been heard, so a guilty suspect talks like any other."""
    witness, case = answer.witness, story.case
    asked = sum(isinstance(one, Answer) and one.witness == witness for one in earlier)
    if answer.subject == witness and answer.there and len(answer.places) == 1:
        return story.says(witness, "excuse", story.english(answer.places[0])) or story.says(
            witness, "bribed"
        )
    if answer.bribed:
        return story.says(witness, "bribed")
    if asked:
        return story.says(witness, "yes" if answer.there else "no", turn=asked)
    if case.episode > 1:
        # Each remembers the gang once: the last culprit, and one other suspect in each case.
        past = (
            "escaped"
            if witness in case.at_large
            else "released"
            if witness == case.last_culprit
            else ""
        )
        greeter = case.suspects[case.episode % len(case.suspects)]
        if remembered := story.says(witness, past or ("again" if witness == greeter else "")):
            return remembered
    return story.says(witness, "remark") or story.says(witness, "greeting")


def _known(story: Story, known: Known) -> Text:
    about, cards = story.the(known.about), neither([*map(story.the, known.ruled_out)])
    match known.kind:
        case "not-beside":
            return say("The mastermind does not live beside {place}.", place=about)
        case "not-neighbour":
            return say("The mastermind does not live next door to {suspect}.", suspect=about)
        case "not-hideout":
            return say("The mastermind's hideout is not at {places}.", places=cards)
    return say("The mastermind has no use for {things}.", things=cards)
