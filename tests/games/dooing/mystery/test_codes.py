from hashlib import sha256
from itertools import combinations, product
from random import Random

import pytest

from mystery_engine.game import Refusal
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery import codes
from mystery_table.games.dooing.mystery.coded import single_case
from mystery_table.games.dooing.mystery.codes import (
    CASE_SEEDS,
    LEVELS,
    SEASON_SEEDS,
    SYMBOLS,
    CaseCode,
    SeasonCode,
    read_code,
)
from mystery_table.games.dooing.mystery.plots import PLOTS
from mystery_table.games.dooing.mystery.season import season_case


def some_codes(count):
    dice = Random(count)
    for _ in range(count):
        level, solved = dice.choice(LEVELS), dice.choices((True, False), k=dice.randrange(6))
        yield CaseCode(level, dice.choice([*PLOTS]), dice.randrange(CASE_SEEDS))
        yield SeasonCode(level, dice.randrange(SEASON_SEEDS), tuple(solved))


def test_a_code_reads_back_however_it_is_typed():
    last = CaseCode("hard", [*PLOTS][-1], CASE_SEEDS - 1)
    for code in *some_codes(300), last, SeasonCode("hard", SEASON_SEEDS - 1, (True,) * 5):
        assert read_code(str(code)) == read_code(str(code).upper().replace("-", ", ")) == code


def test_one_wrong_picture_or_two_that_changed_places_is_always_noticed():
    for code in some_codes(12):
        words, slips = str(code).split("-"), []
        for at, other in product(range(len(words)), SYMBOLS):
            slips.append([*words[:at], other, *words[at + 1 :]])
        for one, other in combinations(range(len(words)), 2):
            slips.append(swapped := list(words))
            swapped[one], swapped[other] = words[other], words[one]
        for slip in (slip for slip in slips if slip != words):
            with pytest.raises(Refusal, match="mistake"):
                read_code(" ".join(slip))


@pytest.mark.parametrize(
    ("text", "cause"), [("mill pear", "pear"), ("mill", "eight"), ("", "eight")]
)
def test_what_is_no_code_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_code(text)


def test_a_code_from_a_later_edition_says_why_it_does_not_work(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(codes, "EDITION", codes.EDITION + 1)
        text = str(CaseCode("normal", "trail", 1))
    with pytest.raises(Refusal, match="newer table"):
        read_code(text)


def test_a_released_code_keeps_its_case():
    """If this fails, codes that people have copied down have changed. See `codes.EDITION`."""
    facts = []
    for code in some_codes(60):
        make = single_case if isinstance(code, CaseCode) else season_case
        case, secret = make(shipped_deck(), code)
        facts.append(f"{code} {case.plot} {case.before} {case.crime} {case.earned} {secret}")
    assert sha256("\n".join(facts).encode()).hexdigest()[:16] == "8565e8e9fecf55d9"
