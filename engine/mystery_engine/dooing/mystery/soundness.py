"""Checks that the two lines of a case, which anybody may have written, can be refereed."""

from mystery_engine.dooing.cards import Deck, Kind
from mystery_engine.dooing.mystery.case import Case, Secret
from mystery_engine.dooing.mystery.town import LEAST, MOST

# These are the plots' keys, which records carry. A key is never changed or removed.
PLOTS = ("trail", "liar", "handed-on", "two-in-the-suit", "frame", "three-sightings")
MOST_TURNS = 99


def case_is_sound(case: Case, deck: Deck) -> bool:
    size, cards = case.town.size, set(case.face_up)
    kinds = {Kind.NPC: case.suspects, Kind.LOCATION: case.places, Kind.ACCUSATION: case.things}
    spoken_of = {
        card for fact in case.known + case.earned for card in (fact.about, *fact.ruled_out)
    }
    return (
        case.plot in PLOTS
        and LEAST <= size <= MOST
        and len(cards) == 3 * size
        and all(len(some) == size for some in kinds.values())
        and all(deck[card].kind is kind for kind, some in kinds.items() for card in some)
        and set(case.chased) <= {*case.things, *case.places}
        and 1 <= case.turns <= MOST_TURNS
        and case.guilty in (1, 2)
        and case.monster in case.places
        and spoken_of <= cards
        and {*case.caught, *case.at_large, case.last_culprit} <= {*case.suspects, ""}
        and (not case.before or _is_thing_and_place(case.before, case))
    )


def secret_is_sound(secret: Secret, case: Case) -> bool:
    people = {*secret.culprits, *secret.cleared, *secret.partners, secret.liar} - {""}
    return (
        len(set(secret.culprits)) == case.guilty
        and people <= set(case.suspects)
        and all({fact.about, *fact.ruled_out} <= set(case.face_up) for fact in secret.reward)
        and _is_thing_and_place((secret.thing, secret.place), case)
        and sorted(secret.went) == sorted(case.places)
        and len(secret.kept) == len(case.things)
        and set(secret.kept) <= set(case.places)
    )


def _is_thing_and_place(cards: tuple[str, ...], case: Case) -> bool:
    return len(cards) == 2 and cards[0] in case.things and cards[1] in case.places
