import re
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.dooing.mystery.clues import Glimpse, Interview, Search, Trace
from mystery_engine.game import Refusal
from mystery_table.art import emblem_names
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.crimes import CRIMES
from mystery_table.games.dooing.mystery.ending import Solution
from mystery_table.games.dooing.mystery.maker import make_case, unfit
from mystery_table.games.dooing.mystery.pictures import picture_of
from mystery_table.games.dooing.mystery.remarks import remark_on
from mystery_table.games.dooing.mystery.report import case_facts
from mystery_table.games.dooing.mystery.solver import remaining
from mystery_table.games.dooing.mystery.story import Story

LEVELS = ("easy", "normal", "hard")


def own_deck(suspects, places, evidence):
    counts = {Kind.NPC: suspects, Kind.LOCATION: places, Kind.ACCUSATION: evidence}
    cards = [
        Card(f"{kind}{n}", kind, f"{kind.title()} {n} / Thing {n}"[: None if n % 2 else -10])
        for kind, count in counts.items()
        for n in range(count)
    ]
    return {card.id: card for card in cards}


def cases(deck, level, count):
    return [make_case(deck, level, 4, Random(seed)) for seed in range(count)]


def could_be(suspect, clues):
    """A second opinion: whether any clue is untrue of a world in which this suspect did it."""
    met = {clue.suspect: clue for clue in clues if isinstance(clue, Interview)}
    for clue in clues:
        if isinstance(clue, Trace):
            if suspect in met and (clue.evidence in met[suspect].evidence) != clue.has:
                return False
        elif not isinstance(clue, Interview):
            there = [one for one in met.values() if one.alibi == clue.place]
            there = [one for one in there if one.suspect != suspect]
            if isinstance(clue, Search):
                if suspect in clue.seen or any(one.suspect not in clue.seen for one in there):
                    return False
            elif any((clue.evidence in one.evidence) != clue.has for one in there):
                return False
    return True


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("deck", [shipped_deck(), own_deck(4, 3, 4), own_deck(12, 9, 9)])
def test_all_the_clues_leave_the_culprit_and_no_single_clue_does(deck, level):
    for seed, (case, secret) in enumerate(cases(deck, level, 15)):

        def left(clues, case=case):
            return tuple(one for one in case.suspects if could_be(one, clues))

        assert left(secret.clues) == (secret.culprit,)
        assert all(len(left([clue])) > 1 for clue in secret.clues)
        some = Random(seed).sample(secret.clues, 8)
        assert remaining(case.suspects, some) == left(some)


def test_the_words_alone_name_the_culprit():
    deck = shipped_deck()
    for case, secret in cases(deck, "normal", 20):
        texts = [clue["text"] for clue in case_facts(deck, case, secret)["clues"]]
        has = re.findall(r"The monster has (?!no )(?:a )?(.+?)\.", " ".join(texts))
        spotted = {text.split(":")[0]: text.partition("You spot")[2] for text in texts}
        fitting = [name for name, things in spotted.items() if all(one in things for one in has)]
        assert fitting == [deck[secret.culprit].name]


def test_each_suspect_is_guilty_about_as_often_and_the_order_says_nothing():
    made = cases(shipped_deck(), "normal", 600)
    guilty = Counter(secret.culprit for _, secret in made)
    assert len(guilty) == 6 and 70 < min(guilty.values()) <= max(guilty.values()) < 130
    assert len({case.suspects for case, _ in made}) == 1


def test_the_opening_and_the_interviews_are_the_same_whoever_is_guilty():
    deck = shipped_deck()
    case, secret = make_case(deck, "normal", 4, Random(1))
    assert secret.culprit not in {case.crime, str(case.telling)}
    for other in case.suspects:
        facts = [case_facts(deck, case, one) for one in (secret, replace(secret, culprit=other))]
        assert facts[0]["opening"] == facts[1]["opening"] and facts[0]["clues"] == facts[1]["clues"]


def test_on_hard_a_search_means_something_only_with_an_interview():
    made = cases(shipped_deck(), "hard", 20)
    glimpses = [clue for _, secret in made for clue in secret.clues if isinstance(clue, Glimpse)]
    assert len(glimpses) > 50
    assert len(remaining(made[0][0].suspects, glimpses)) == 6


def test_ten_cases_in_a_row_have_ten_crimes_and_their_own_words():
    deck, dice, recent, tellings = shipped_deck(), Random(3), [], []
    for _ in range(10):
        case, secret = make_case(deck, "normal", 4, dice, recent_crimes=recent)
        recent.append(case.crime)
        tellings.append({clue["text"] for clue in case_facts(deck, case, secret)["clues"]})
    assert len(set(recent)) == 10
    assert all(len(one & other) < 9 for one, other in combinations(tellings, 2))


def test_each_shipped_suspect_has_a_remark_of_their_own_on_each_crime():
    suspects = [card.name for card in shipped_deck().values() if card.kind is Kind.NPC]
    remarks = {remark_on(crime, suspect) for crime in CRIMES for suspect in suspects}
    assert None not in remarks and len(remarks) == len(CRIMES) * 6


def test_a_stored_case_keeps_its_story():
    assert {key: tuple(crime.motives) for key, crime in CRIMES.items()}.items() >= {
        "pie": ("second", "ring"),
        "band": ("sleep", "solo"),
        "mayor": ("chocolate", "election"),
        "holes": ("treasure", "golf"),
        "clocks": ("monday", "roosters"),
        "wedding": ("invitation", "speech"),
        "books": ("endings", "villains"),
        "ducks": ("bet", "raft"),
        "portrait": ("gold", "cat"),
        "fireworks": ("puppy", "advert"),
        "socks": ("puppets", "shop"),
        "film": ("audition", "tunnel"),
    }.items()


def test_a_lost_game_always_says_what_was_missed():
    deck = shipped_deck()
    for seed, (case, secret) in enumerate(cases(deck, "hard", 15)):
        found = tuple(Random(seed).sample(secret.clues, seed % 7))
        solution = Solution(Story(case, deck), secret, found)
        assert solution.shown_by()
        if len(remaining(case.suspects, found)) > 1:
            assert deck[secret.culprit].name in str(solution.missed()[-1].text)


def test_a_cafes_own_cards_each_get_a_picture_and_a_manner_of_their_own():
    deck = own_deck(12, 9, 9)
    case, _ = make_case(deck, "normal", 4, Random(0))
    story, cards = Story(case, deck), (*case.suspects, case.scene, *case.places, *case.evidence)
    emblems = {picture_of(story, card).emblem for card in cards}
    assert len(emblems) == len(cards) == 20 and emblems <= set(emblem_names())
    assert len({story.manner(one).alibi for one in case.suspects}) == 8


def test_a_deck_that_is_too_small_says_what_it_lacks():
    assert [str(why) for why in unfit(own_deck(3, 3, 2))] == [
        "A mystery needs 4 NPCs as suspects.",
        "A mystery needs 4 Accusations as evidence.",
    ]
    with pytest.raises(Refusal, match="3 Locations"):
        make_case(own_deck(4, 2, 4), "easy", 2, Random(0))
