"""Makes the case that a code stands for, with its story."""

from dataclasses import replace

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.mystery.case import Case, Secret
from mystery_engine.dooing.mystery.town import MOST
from mystery_engine.game import Refusal
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.codes import CaseCode
from mystery_table.games.dooing.mystery.lots import Lots
from mystery_table.games.dooing.mystery.maker import Recipe, make_case, town_size
from mystery_table.games.dooing.mystery.stories.book import shipped

# A code picks from this many of the shipped crimes. Any that are added later come after them.
CRIMES = 12


def crime_of(seed: int) -> str:
    return shipped().crimes[seed % CRIMES]


def with_crime(case: Case, secret: Secret, crime: str, lots: Lots) -> tuple[Case, Secret]:
    return replace(case, crime=crime), replace(secret, motive=lots.one_of(shipped().motives(crime)))


def single_case(deck: Deck, code: CaseCode) -> tuple[Case, Secret]:
    """A smaller town gets no code, since no other table would make the same case from it."""
    case, secret = make_case(deck, Recipe(code.plot, code.level, str(code.seed)))
    secret = replace(secret, code=str(code) if town_size(deck) == MOST else "")
    return with_crime(case, secret, crime_of(code.seed), Lots(f"motive {code}"))


def check_full_town(deck: Deck) -> None:
    if town_size(deck) < MOST:
        why = say("Codes and seasons need a deck with six suspects, six places and six things.")
        raise Refusal("", why, say("Play a single mystery with this deck."))
