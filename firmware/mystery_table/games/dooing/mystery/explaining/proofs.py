"""Finds the simplest proof of a step."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from mystery_engine.dooing.mystery.clues import Innocent, Known, Trace
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.explaining import runs
from mystery_table.games.dooing.mystery.explaining.arguments import Argument, Lines, Remark
from mystery_table.games.dooing.mystery.explaining.lies import about_lies
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.explaining.summing_up import argued
from mystery_table.games.dooing.mystery.explaining.whereabouts import Whereabouts
from mystery_table.games.dooing.mystery.reasoning.solver import WIND_LEAD
from mystery_table.games.dooing.mystery.reasoning.theories import Sort

# A step that no plain argument proves is left to the solver, which can give no reason.
BY_THE_SOLVER = Remark(say("Put that together with all that you know."), effort=4)
ALL_TOGETHER = Remark(say("With all that you know, only one answer fits those clues."), effort=12)
# A person can hold this many clues in mind at once.
_AT_ONCE = 3
# A proof of this effort is taken without the slow search for one that brings other suspects in.
_SHORT = 6
# Nobody would hear out a proof of more effort than this, if the solver has a shorter one.
_LONG = 14


def proof_of(at: Situation) -> Lines:
    if not at.step.clues:
        return ()
    direct = filter(None, _proofs(at, Whereabouts(at, others=0), ()))
    if short := [lines for lines in direct if at.effort(lines) <= _SHORT]:
        return min(short, key=at.effort)
    where = Whereabouts(at)
    proofs = [*filter(None, _proofs(at, where, ()))]
    if all(at.effort(lines) > _LONG for lines in proofs):
        proofs += filter(None, _proofs(at, where, [*_by_the_solver(at)]))
        proofs.append(_asking(at, (*at.step.clues, ALL_TOGETHER)))
    return min(proofs, key=at.effort)


def _proofs(at: Situation, where: Whereabouts, more: Sequence[Argument]) -> Iterator[Lines]:
    """Yields every way that it tries, and no lines for one that fails."""
    step, lead = at.step, at.step.lead
    sorts = [*lead.finds.values()]
    cards = [step.found[name] for name in lead.finds if name in step.found]
    if sorts == [Sort.THING] * 2:
        yield from runs.two_things(at, cards)
    elif sorts == [Sort.PLACE] * 3:
        yield from runs.quiet_places(at, where, cards) if at.wind is not None else ()
    elif lead.rule and step.rivals and sorts[0] is Sort.SUSPECT:
        yield from _who_fits_the_rule(at, where, more)
    elif step.answer in at.rivals(at.live & step.wrong):
        # The step settles more than this card, so crossing the others off would not prove it.
        return
    elif sorts[0] is Sort.THING:
        yield argued(at, at.choices(at.case.things, (*runs.about_things(at), *more)), [step.answer])
    elif lead.where_was in at.found and (at.wind is not None or lead is WIND_LEAD):
        yield _where_it_was(at, where, more)
    elif lead.who_went_to in at.found and at.wind is not None:
        yield from _who_went_there(at, where, more)
    elif lead.catches_a_lie:
        yield _asking(at, _crossing_off(at, [*about_lies(at, where), *more]))
    else:
        yield _crossing_off(at, [*_by_traces(at), *more])


def _where_it_was(at: Situation, where: Whereabouts, more: Sequence[Argument]) -> Lines:
    lead, places = at.step.lead, at.case.places
    arguments = [*where.of(at.found[lead.where_was])]
    arguments += (one._replace(leaves=frozenset(map(at.now, one.leaves))) for one in more)
    for clue in at.clues if "place" in lead.finds else ():
        if isinstance(clue, Known) and (barred := set(clue.ruled_out) & set(places)):
            left = frozenset(map(at.now, set(places) - barred))
            blown = at.listed(set(places) - left)
            now = at.of_the_wind(say("After the wind, that rules out {places}.", places=blown))
            arguments.append(Argument(left, (clue, *(now if left & barred else ()))))
    if lead is WIND_LEAD:
        away = Remark(
            say("The wind blew it away from {before}.", before=at.story.the(at.found["before"]))
        )
        arguments.append(Argument(frozenset(places) - {at.found["before"]}, (away,)))
    elif lead.apart_from and (other := where.known(at.found[lead.apart_from])):
        apart = Remark(say("The two things are never at the same place."))
        arguments.append(
            Argument(frozenset(places) - other.leaves, (*other.lines, apart), is_an_aside=True)
        )
    lines = argued(at, at.choices(places, arguments), [at.now(at.step.answer)])
    return lines and (*lines, *at.blown(at.found[lead.where_was], at.step.answer))


def _who_went_there(at: Situation, where: Whereabouts, more: Sequence[Argument]) -> Iterator[Lines]:
    place, rivals = at.found[at.step.lead.who_went_to], at.rivals(at.live)
    if seen := where.placing(at.step.answer, [at.now(place)]):
        yield *seen, *at.blown(at.step.answer, place)
    alibis = ((one, where.alibi(one, [place])) for one in at.case.suspects)
    arguments = [Argument(rivals - {suspect}, lines) for suspect, lines in alibis if lines]
    if lines := _crossing_off(at, [*arguments, *more]):
        now = say("The wind blew that suspect to {place}.", place=at.story.the(at.now(place)))
        yield _asking(at, (*at.of_the_wind(now), *lines, *at.blown(at.step.answer, place)))


def _who_fits_the_rule(
    at: Situation, where: Whereabouts, more: Sequence[Argument]
) -> Iterator[Lines]:
    """The rule names a few suspects, and the place that each went to if they are guilty."""
    step, values = at.step, at.solver.logic.leads[at.step.lead]
    went: dict[str, set[str]] = {suspect: set() for suspect in step.rivals}
    for value in (value for value, theories in values.items() if theories & at.live):
        went[at.solver.cards[value[0]]].add(at.solver.cards[value[-1]])
    place = step.found[[*step.lead.finds][-1]]
    if seen := where.placing(step.answer, [at.now(place)]):
        fits = say("That fits the rule, and only the culprit does.")
        supposed, *_ = runs.to_be_guilty(at, step.answer, went[step.answer])
        yield supposed, *seen, *at.blown(step.answer, place), Remark(fits)
    cleared = ((one, runs.supposed_guilty(at, where, one, went[one])) for one in went)
    arguments = [Argument(frozenset(went) - {one}, lines) for one, lines in cleared if lines]
    lines = _crossing_off(at, [*arguments, *more])
    if went[step.answer] == {place}:
        yield lines
    elif lines and (alibi := where.alibi(step.answer, went[step.answer] - {place})):
        # A culprit who lives between the two places could have gone to either.
        yield *lines, *runs.to_be_guilty(at, step.answer, went[step.answer]), *alibi


def _crossing_off(at: Situation, arguments: Sequence[Argument]) -> Lines:
    rivals = at.rivals(at.live)
    cards = [card for card in at.case.face_up if card in rivals]
    return argued(at, at.choices(cards, (*_clearing(at), *arguments)), [at.step.answer])


def _asking(at: Situation, lines: Lines) -> Lines:
    if lines and at.is_in_order:
        return Remark(at.story.fill(at.step.lead.question, at.found)), *lines
    return lines


def _clearing(at: Situation) -> Iterator[Argument]:
    """A card that is no part of the answer is crossed off, and so is a helper who leads to one."""
    rivals = at.rivals(at.live)
    for clue in at.clues:
        if isinstance(clue, (Innocent, Known)):
            named = {clue.suspect} if isinstance(clue, Innocent) else set(clue.ruled_out)
            left = at.rivals_after([clue])
            if rivals - left <= named:
                # A Trap settles a clash between witnesses, so then it is told after them.
                comes_first = isinstance(clue, Innocent) and not at.step.lead.catches_a_lie
                yield Argument(left, (clue,), is_an_aside=comes_first)
            elif "carrier" in at.step.lead.finds and named <= set(at.case.suspects):
                could = say("Could it be {cards}?", cards=at.either(rivals - left))
                then = say(
                    "The helper handed it on, so {cards} would be guilty.", cards=at.either(named)
                )
                yield Argument(left, (Remark(could), Remark(then), clue))


def _by_traces(at: Situation) -> Iterator[Argument]:
    rivals = at.rivals(at.live)
    for clue in at.clues if at.wind is not None else ():
        if isinstance(clue, Trace) and clue.card in at.case.places:
            left, place = at.rivals_after([clue]), at.before(clue.card)
            lines = runs.counted_back(at, clue)
            # After the wind, "that leaves" could name the very place that the clue has just denied.
            is_enough = bool(at.wind) and len(left) == 1
            if (left if clue.found else rivals - left) == {place}:
                yield Argument(left, lines, clue.found or is_enough)
            elif at.step.rivals and left != rivals:
                # The map has just shown the ways that a trail could run.
                yield Argument(left, (*lines, _on_the_way(at, clue)), is_enough)


def _on_the_way(at: Situation, trace: Trace) -> Remark:
    there = at.rivals_after([Trace(trace.card, True)])
    ends, place = at.either(there), at.story.the(at.before(trace.card))
    return Remark(say("A trail to {places} passes {place}.", places=ends, place=place))


def _by_the_solver(at: Situation) -> Iterator[Argument]:
    clues = at.step.clues
    for count in range(1, min(_AT_ONCE + 1, len(clues))):
        for few in combinations(clues, count):
            may_lie = at.live & at.solver.with_a_lie(few)
            rule = [Remark(at.solver.logic.plot.who_lies)] if may_lie else []
            yield Argument(at.rivals_after(few), (*few, *rule, BY_THE_SOLVER))
