"""Arguments about who is lying."""

from collections.abc import Iterator
from itertools import combinations

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.explaining.arguments import Argument, Remark
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.explaining.whereabouts import AGREE, Whereabouts

_FALSE, _TRUE = say("That cannot be true."), say("So that answer is true.")
_CLASH = {2: say("Those cannot both be true."), 3: say("Those cannot all be true.")}


def about_lies(at: Situation, where: Whereabouts) -> Iterator[Argument]:
    places = frozenset(at.case.places)
    who_lies = Remark(at.solver.logic.plot.who_lies)
    # Each answer that may be a lie has the suspects whom that would give away.
    blamed = {one: at.rivals(lying) for one in at.answers if (lying := at.lying(one))}
    for answer, liars in blamed.items():
        allowed = where.allowed_by(answer)
        # An argument that cited the answer itself would sound like a circle.
        if (lines := where.placing(answer.subject, places - allowed)) and answer not in lines:
            yield Argument(liars, (*lines, answer, Remark(_FALSE), who_lies), len(liars) == 1)
        elif (lines := where.placing(answer.subject, allowed)) and answer not in lines:
            honest = at.rivals(at.live & ~at.lying(answer))
            yield Argument(honest, (*lines, answer, Remark(_TRUE)))
    for card in dict.fromkeys(answer.subject for answer in blamed):
        answers = [answer for answer in blamed if answer.subject == card]
        for few in (*combinations(answers, 2), *combinations(answers, 3)):
            allowed_by = [*map(where.allowed_by, few)]
            if not places.intersection(*allowed_by):
                liars = frozenset().union(*(blamed[one] for one in few))
                is_alone = len({one.witness for one in few}) == len(liars) == 1
                alone = say("They come from just one witness, who has lied.")
                why = Remark(alone) if is_alone else who_lies
                yield Argument(liars, (*few, Remark(_CLASH[len(few)]), why), is_alone)
            elif len(few) == 2 and allowed_by[0] == allowed_by[1]:
                one, other = map(at.lying, few)
                if not one & other:
                    honest = at.rivals(at.live & ~one & ~other)
                    yield Argument(honest, (*few, AGREE))
