"""A season: six cases, each with a new plot, and one mastermind behind them all."""

from dataclasses import replace

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.mystery.case import Case, Secret
from mystery_engine.dooing.mystery.clues import Known
from mystery_engine.dooing.mystery.town import MOST
from mystery_table.games.dooing.mystery.coded import CRIMES, crime_of, with_crime
from mystery_table.games.dooing.mystery.codes import EPISODES, SeasonCode
from mystery_table.games.dooing.mystery.lots import Lots
from mystery_table.games.dooing.mystery.maker import Recipe, make_case

_FIRST_PLOT, _LAST_PLOT = "trail", "handed-on"
_OTHER_PLOTS = ("liar", "two-in-the-suit", "frame", "three-sightings")


def season_case(deck: Deck, code: SeasonCode) -> tuple[Case, Secret]:
    """Makes the next case. All that it needs of the earlier ones follows from the code."""
    lots, at = Lots(f"season {code.seed}"), len(code.solved)
    plots = (_FIRST_PLOT, *lots.shuffled(_OTHER_PLOTS), _LAST_PLOT)
    crimes, mastermind = lots.shuffled(range(CRIMES)), lots.one_of(range(MOST))
    hirelings = [suspect for suspect in lots.shuffled(range(MOST)) if suspect != mastermind]
    culprits: list[int] = []
    for _ in plots[:-1]:
        culprits += [lots.one_of(one for one in hirelings if one not in culprits[-1:])]
    culprits += [mastermind]
    for earlier, solved in enumerate(code.solved):
        later = earlier + lots.one_of((1, 2))
        # Whoever got away strikes again, though nobody can be sure when.
        if not solved and later < EPISODES - 1:
            culprits[later] = culprits[earlier]

    def episode(number: int) -> tuple[Case, Secret]:
        innocent = mastermind if number < EPISODES - 1 else None
        seed, cast = f"season {code.seed} {number}", f"season {code.seed}"
        return make_case(
            deck, Recipe(plots[number], code.level, seed, culprits[number], innocent, cast)
        )

    last = episode(EPISODES - 1)
    facts = _facts(*last, Lots(f"facts {code.seed}"))
    case, secret = last if at == EPISODES - 1 else episode(at)
    past = [(case.suspects[one], won) for one, won in zip(culprits, code.solved, strict=False)]
    earned = tuple(fact for fact, won in zip(facts, code.solved, strict=False) if won)
    case = replace(
        case,
        episode=at + 1,
        caught=tuple(suspect for suspect, won in past if won),
        at_large=tuple(suspect for suspect, won in dict(past).items() if not won),
        last_culprit=past[-1][0] if past else "",
        monster=Lots(f"monsters {code.seed}").shuffled(case.places)[at],
        earned=earned,
    )
    if at == EPISODES - 1:
        case = replace(case, known=earned, par=case.par - (len(earned) + 1) // 2)
        # A Trap first clears somebody whom the facts have not.
        ruled_out = {card for fact in earned for card in fact.ruled_out}
        secret = replace(secret, cleared=(*sorted(secret.cleared, key=ruled_out.__contains__),))
    else:
        won, lost = (str(code._replace(solved=(*code.solved, one))) for one in (True, False))
        secret = replace(secret, next_if_solved=won, next_if_not=lost, reward=(facts[at],))
    return with_crime(case, secret, crime_of(crimes[at]), Lots(f"motive {code.seed} {at}"))


def _facts(case: Case, secret: Secret, lots: Lots) -> tuple[Known, ...]:
    """Three are about the mastermind's home. It takes all of those to leave one suspect."""
    home, way = case.suspects.index(secret.culprits[0]), lots.one_of((1, -1))

    def suspect(steps: int) -> str:
        return case.suspects[case.town.along(home, steps * way)]

    def not_beside(steps: int) -> Known:
        place = case.places[case.town.along(home, max(steps * way, (steps + 1) * way))]
        return Known("not-beside", place, (suspect(steps), suspect(steps + 1)))

    def two_of(kind: str, cards: tuple[str, ...], right: str) -> Known:
        first, second = lots.shuffled(card for card in cards if card != right)[:2]
        return Known(kind, first, (first, second))

    neighbours = Known("not-neighbour", suspect(4), (suspect(3), suspect(5)))
    first, second, third = lots.shuffled((not_beside(1), neighbours, not_beside(3)))
    things = two_of("not-used", case.things, secret.thing)
    return first, things, second, two_of("not-hideout", case.places, secret.place), third
