"""Proofs from the chases: what the monster had, and where it stayed quiet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, product

from mystery_engine.dooing.mystery.clues import Known, Trace
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.explaining.arguments import Argument, Choices, Lines, Remark
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.explaining.summing_up import argued
from mystery_table.games.dooing.mystery.explaining.whereabouts import Whereabouts
from mystery_table.games.dooing.mystery.pictures import Mark, Picture

_NOBODY = say("Then nobody would live between two quiet places.")
# Nobody will listen to more suppositions than this.
_MOST_SUPPOSED = 4


def about_things(at: Situation) -> Iterator[Argument]:
    """Each takes the monster to have one thing."""
    yield from _things_that_it_lacks(at)
    yield from _things_that_it_may_have(at)


def two_things(at: Situation, both: Sequence[str]) -> Iterator[Lines]:
    """Two runners may be warm for different things, so no argument uses more than one of them."""
    things, lacks = at.case.things, [*_things_that_it_lacks(at)]
    yield argued(at, at.choices(things, lacks), both)
    each = [at.choices(things, [may, *lacks]) for may in _things_that_it_may_have(at)]
    ways = (filter(None, [_one_of_two(at, choices, thing) for choices in each]) for thing in both)
    yield from ((*one, *other) for one, other in product(*ways))


def _one_of_two(at: Situation, choices: Choices, thing: str) -> Lines:
    """It crosses nothing off in pictures, since any other thing may be the second."""
    lines = tuple(line for argument in choices.leaving([thing]) for line in argument.lines)
    has_it = say("So one of its two things is {thing}.", thing=at.story.the(thing))
    return (*lines, Remark(has_it, at.row([thing], Mark.TICKED))) if lines[1:] else lines


def _things_that_it_lacks(at: Situation) -> Iterator[Argument]:
    things = frozenset(at.case.things)
    for marker in at.case.before[:1]:
        told = say(
            "You were told at the start that it was not {thing}.", thing=at.story.the(marker)
        )
        yield Argument(things - {marker}, (Remark(told),))
    for clue in at.clues:
        match clue:
            case Trace(card, False, warm) if card in things:
                yield Argument(things - {card, *(() if warm else at.case.next_to(card))}, (clue,))
            case Known(ruled_out=cards):
                yield Argument(things - set(cards), (clue,))


def _things_that_it_may_have(at: Situation) -> Iterator[Argument]:
    for clue in at.clues:
        if isinstance(clue, Trace) and clue.card in at.case.things and (clue.found or clue.warm):
            cards = [clue.card] if clue.found else at.case.next_to(clue.card)
            yield Argument(frozenset(cards), (clue,), names_them=True)


def quiet_places(at: Situation, where: Whereabouts, quiet: Sequence[str]) -> Iterator[Lines]:
    places = at.case.places
    traces = [clue for clue in at.clues if isinstance(clue, Trace) and clue.card in places]
    for found in False, True:
        if len(alike := [one for one in traces if one.found == found]) == len(quiet):
            rest = (
                at.of_the_wind(say("Before the wind, the other three were quiet.")) if found else ()
            )
            yield *chain.from_iterable(counted_back(at, one) for one in alike), *rest
    known = {at.before(one.card): not one.found for one in traces}
    wrong = [
        three
        for three in combinations(places, len(quiet))
        if set(three) != set(quiet) and all((one in three) == known[one] for one in known)
    ]
    if not 0 < len(wrong) <= _MOST_SUPPOSED:
        return
    refuted = [_supposing(at, where, wrong[: n + 1], known) for n in range(len(wrong))]
    if all(refuted):
        row, others = _marked(at, known), {*quiet} - {*known}
        could = {*chain(*wrong, quiet)} - {*known}
        third = say("The third quiet place is {places}.", places=at.either(could))
        among = say("The other quiet places are among {places}.", places=at.listed(could))
        asked = Remark(third if len(others) == 1 else among, row)
        left = Remark(say("That leaves {cards}.", cards=at.listed(others)), row)
        yield (*chain(*(counted_back(at, one) for one in traces), [asked], *refuted), left)


def supposed_guilty(at: Situation, where: Whereabouts, suspect: str, went: set[str]) -> Lines:
    """Shows that a suspect is innocent, or did not go where the rule would have them go."""
    ways: list[Lines] = [(clue,) for clue in at.clearing(suspect)]
    if alibi := where.alibi(suspect, went):
        ways.append((*to_be_guilty(at, suspect, went), *alibi))
    return min(ways, key=at.effort, default=())


def to_be_guilty(at: Situation, suspect: str, went: set[str]) -> Lines:
    who, now = at.story.the(suspect), at.either(map(at.now, went))
    gone = say(
        "To be guilty, {suspect} must have gone to {places}.", suspect=who, places=at.either(went)
    )
    blown = say("The wind would have blown {suspect} to {places}.", suspect=who, places=now)
    return Remark(gone), *at.of_the_wind(blown)


def counted_back(at: Situation, trace: Trace) -> Lines:
    """Says a run's clue, and what it means for the place that it was about before the wind."""
    place = at.story.the(at.before(trace.card))
    if at.solver.logic.plot.by_sightings:
        found = say("Count back for the wind, and that sighting was at {place}.", place=place)
        none = say("Count back for the wind, and that quiet place was {place}.", place=place)
    else:
        found = say("So, before the wind, its tracks were at {place}.", place=place)
        none = say("So, before the wind, there were no tracks at {place}.", place=place)
    return trace, *at.of_the_wind(found if trace.found else none)


def _marked(
    at: Situation, known: Mapping[str, bool], out: Iterable[str] = ()
) -> tuple[Picture, ...]:
    """Shows the places as they were before the wind."""
    marks = {one: Mark.QUIET if known[one] else Mark.TRACKS for one in known}
    marks |= dict.fromkeys(out, Mark.CROSSED)
    return tuple(picture for one in at.case.places for picture in at.row([one], marks.get(one)))


def _living_between(at: Situation, quiet: Sequence[str]) -> Iterator[tuple[str, set[str]]]:
    """Yields each suspect who lives between two of those places, with the third."""
    for home, suspect in enumerate(at.case.suspects):
        beside = {at.case.places[one] for one in at.case.town.beside(home)}
        if len(third := set(quiet) - beside) == 1:
            yield suspect, third


def _supposing(
    at: Situation, where: Whereabouts, tried: Sequence[Sequence[str]], known: Mapping[str, bool]
) -> Lines:
    """Shows that the last places to be tried were not the quiet ones, or gives nothing."""
    quiet = tried[-1]
    supposed, guilty = [one for one in quiet if one not in known], dict(_living_between(at, quiet))
    could = Remark(say("Could it be {cards}?", cards=at.listed(supposed)))
    # Of two places that are not both quiet, either may be.
    row = _marked(at, known, {*chain(*tried)} - {*known} if len(supposed) == 1 else ())
    out = Remark(say("So it was not {cards}.", cards=at.listed(supposed)), row)
    if not guilty:
        return could, Remark(_NOBODY), out
    if not all(cleared := [supposed_guilty(at, where, *pair) for pair in guilty.items()]):
        return ()
    then = Remark(
        say(
            "Then {cards} would be guilty, living between two quiet places.",
            cards=at.either(guilty),
        )
    )
    return could, then, *(line for one in cleared for line in one), out
