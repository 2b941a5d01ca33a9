"""Makes a fresh case from a deck.

All that the players are told is drawn without regard to who is guilty. A code must keep its case,
so a change to what is drawn here, or to its order, needs a new edition in `codes.py`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mystery_engine.dooing.cards import Deck, Kind, of_kind
from mystery_engine.dooing.mystery.case import Case, Secret
from mystery_engine.dooing.mystery.clues import Clue, Innocent
from mystery_engine.dooing.mystery.town import LEAST, MOST
from mystery_engine.game import Refusal
from mystery_engine.phrase import Phrase, say
from mystery_table.games.dooing.mystery.lots import Lots
from mystery_table.games.dooing.mystery.plots import plot_for
from mystery_table.games.dooing.mystery.reasoning.solver import Solver
from mystery_table.games.dooing.mystery.reasoning.theories import WIND

_KINDS = (Kind.NPC, Kind.LOCATION, Kind.ACCUSATION)
# However many Traps are sprung, this many innocent suspects are never cleared by one.
_NEVER_CLEARED = 2


class Recipe(NamedTuple):
    """The same recipe makes the same case from any deck of the same size."""

    plot: str
    level: str
    seed: str
    # A season chooses its culprits, by their homes.
    culprit: int | None = None
    # A season's mastermind is never among the culprits of an earlier case.
    innocent: int | None = None
    # A season keeps one cast, where a deck has more than a town takes.
    cast: str = ""


def usable(deck: Deck, kind: Kind) -> list[str]:
    """Two cards of one name could not be told apart in a clue, so only the first takes part."""
    by_name: dict[str, str] = {}
    for card in of_kind(deck, kind):
        by_name.setdefault(card.name.partition(" / ")[0].casefold(), card.id)
    return list(by_name.values())


def town_size(deck: Deck) -> int:
    return min(MOST, *(len(usable(deck, kind)) for kind in _KINDS))


def has_one_town(deck: Deck) -> bool:
    """A deck with cards to spare gives each case a different cast."""
    return all(len(usable(deck, kind)) == town_size(deck) for kind in _KINDS)


def unfit(deck: Deck) -> Iterator[Phrase]:
    """Yields each reason why this deck cannot make a case."""
    if len(usable(deck, Kind.NPC)) < LEAST:
        yield say("A mystery needs {count} suspects with different names.", count=LEAST)
    if len(usable(deck, Kind.LOCATION)) < LEAST:
        yield say("A mystery needs {count} Locations with different names.", count=LEAST)
    if len(usable(deck, Kind.ACCUSATION)) < LEAST:
        yield say("A mystery needs {count} Accusations with different names.", count=LEAST)
    if not (of_kind(deck, Kind.TRAP) and of_kind(deck, Kind.CHASE)):
        yield say("A mystery needs a Trap and a Chase card.")


def make_case(deck: Deck, recipe: Recipe) -> tuple[Case, Secret]:
    if why := next(unfit(deck), None):
        raise Refusal("M1", why, say("Play the printed game with this deck."))
    size, lots = town_size(deck), Lots(f"{recipe.plot} {recipe.level} {recipe.seed}")
    plot = plot_for(recipe.plot, recipe.level, size)
    if size < plot.least:
        why = say("That plot needs {count} suspects, places and things.", count=plot.least)
        raise Refusal("M1", why, say("Choose another plot."))
    cast = Lots(f"cast {recipe.cast or recipe.seed}")
    suspects, places, things = (_some(usable(deck, kind), size, cast) for kind in _KINDS)
    turns, bribes, par = plot.paces[recipe.level]
    if not of_kind(deck, Kind.BRIBE):
        turns, bribes, par = turns + bribes, 0, par + bribes
    case = Case(plot.key, suspects, places, things, (), turns, bribes, par, lots.one_of(places))
    if recipe.level == "hard":
        case = replace(case, before=(lots.one_of(things), lots.one_of(places)))
    solver = Solver(case, plot)
    traces = zip(case.face_up, solver.logic.theories.traces, strict=True)
    chased = tuple(card for card, some in traces if some & solver.logic.theories.all)
    case = replace(
        case, chased=chased, guilty=len(solver.logic.guilty), telling=lots.one_of(range(1000))
    )
    while True:
        secret, theory = _secret(solver, recipe, lots)
        if _is_plain(solver, secret, theory):
            return case, secret


def _is_plain(solver: Solver, secret: Secret, theory: int) -> bool:
    """The rule must fit one answer only, with no help from Traps or from things that it ignores."""
    theories = solver.logic.theories
    fitting = theories.all
    for at, (row, place) in enumerate(zip(theories.seen, secret.went + secret.kept, strict=True)):
        if at < solver.size or sum(bool(cell & theory) for cell in row) == 1:
            fitting &= row[solver.case.places.index(place)]
    for some in (*theories.traces, *theories.liar, *theories.partners.values()):
        fitting &= some if some & theory else ~some
    if secret.liar and (before := solver.case.before):
        # A liar who said that the wind had not moved that thing, or who gave two answers about it
        # that cannot both be true, would show the lie and the wind at once.
        plain, bribed = (
            secret.answer(solver.case, secret.liar, before[0], paid) for paid in (False, True)
        )
        agreed = {place for place in bribed.places if (place in plain.places) == plain.there}
        return bool(agreed - {before[1]}) and solver.proves(fitting)
    return solver.proves(fitting)


def all_clues(case: Case, secret: Secret) -> list[Clue]:
    """Lists every answer that can be got."""
    return [
        *case.known,
        *map(Innocent, secret.cleared),
        *(secret.trace(case, card) for card in case.chased),
        *(
            secret.answer(case, witness, about, bribed)
            for bribed in (False, True)[: 1 + bool(case.bribes)]
            for witness in case.suspects
            for about in case.face_up
            if about != witness
        ),
    ]


def _some(cards: Sequence[str], count: int, lots: Lots) -> tuple[str, ...]:
    """They keep the deck's order, so that the town is laid out alike from game to game."""
    chosen = lots.shuffled(cards)[:count]
    return tuple(card for card in cards if card in chosen)


def _secret(solver: Solver, recipe: Recipe, lots: Lots) -> tuple[Secret, int]:
    """Draws one theory, and then a place for each card that agrees with it."""
    case, logic, size = solver.case, solver.logic, solver.size
    theories = logic.theories
    theory = solver.live(()) & logic.plot.worth_playing(theories)
    if recipe.culprit is not None:
        theory &= theories.having("culprit", recipe.culprit)
    if recipe.innocent is not None:
        theory &= ~logic.accusing(recipe.innocent)
    value = {}
    for name in dict.fromkeys(("culprit", *logic.plot.unknowns, *([WIND] if case.before else []))):
        value[name] = lots.one_of(one for one in range(size) if theory & theories.having(name, one))
        theory &= theories.having(name, value[name])
    allowed = [[at for at, cell in enumerate(row) if cell & theory] for row in theories.seen]
    went = [0] * size
    free = lots.shuffled(range(size))
    for suspect in sorted(range(size), key=lambda one: len(allowed[one])):
        went[suspect] = next(place for place in free if place in allowed[suspect])
        free.remove(went[suspect])
    culprits = tuple(case.suspects[value[name]] for name in logic.guilty)
    innocent = lots.shuffled(one for one in case.suspects if one not in culprits)
    traced = theories.all
    for some in theories.traces:
        traced &= some if some & theory else ~some
    rivals = [one for one in innocent if traced & logic.accusing(solver.number[one])]
    # Where the chases leave just one other suspect, telling them apart is the witnesses' job.
    clearable = [one for one in innocent if [one] != rivals]
    cleared = clearable[: max(0, len(innocent) - _NEVER_CLEARED)]
    secret = Secret(
        culprits,
        case.things[value["thing"]],
        case.places[value["place"]],
        went=tuple(case.places[place] for place in went),
        kept=tuple(case.places[lots.one_of(places)] for places in allowed[size:]),
        traces=tuple(
            c for c, some in zip(case.face_up, theories.traces, strict=True) if some & theory
        ),
        cleared=tuple(cleared),
        liar=culprits[0] if any(theories.liar) else "",
        partners=culprits if theories.partners else (),
        fib=lots.one_of(range(6)),
    )
    return secret, theory
