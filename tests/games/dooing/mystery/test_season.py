import json
from random import Random

import pytest

from mystery_table.cli import main
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.codes import SeasonCode, read_code
from mystery_table.games.dooing.mystery.plots import PLOTS
from mystery_table.games.dooing.mystery.season import season_case


def season(seed, results):
    code = SeasonCode("normal", seed)
    for solved in results:
        case, secret = season_case(shipped_deck(), code)
        yield case, secret
        if onward := secret.next_if_solved if solved else secret.next_if_not:
            code = read_code(onward)


@pytest.mark.parametrize("seed", range(12))
def test_a_season_has_every_plot_and_one_mastermind_whose_facts_are_true(seed):
    results = Random(seed).choices((True, False), k=6)
    *earlier, (last, secret) = cases = [*season(seed, results)]
    assert sorted(case.plot for case, _ in cases) == sorted(PLOTS)
    assert len({case.crime for case, _ in cases}) == 6
    assert all(secret.culprits[0] not in one.culprits for _, one in earlier)
    rewards = [one.reward[0] for (_, one), won in zip(earlier, results, strict=False) if won]
    assert list(last.known) == rewards and not secret.next_if_solved
    ruled_out = {card for fact in last.known for card in fact.ruled_out}
    assert ruled_out.isdisjoint({*secret.culprits, secret.thing, secret.place})


@pytest.mark.parametrize("seed", range(6))
def test_five_solved_cases_leave_one_suspect_and_four_need_not(seed):
    *_, (last, secret) = season(seed, [True] * 6)
    left = set(last.suspects) - {card for fact in last.known for card in fact.ruled_out}
    assert left == set(secret.culprits)
    assert len(set(last.suspects) - {c for fact in last.known[:4] for c in fact.ruled_out}) > 1


@pytest.mark.parametrize("seed", range(6))
def test_a_culprit_who_escaped_comes_back(seed):
    (_, first), *later = season(seed, [False, True, True])
    assert later[0][0].at_large == first.culprits
    assert any(first.culprits[0] in secret.culprits for _, secret in later)


def test_a_second_season_is_new():
    seasons = {tuple(secret.solution for _, secret in season(n, [True] * 6)) for n in range(10)}
    assert len(seasons) == 10


def test_a_season_is_played_through_on_six_fresh_tables_by_its_codes_alone(tmp_path, capsys):
    start, plots = ["--season"], []
    for table in range(6):
        words = ["demo", "dooing", "--json", "--seed", "3", "--data", str(tmp_path / str(table))]
        assert main([*words, "--fast", *start]) == 0
        first, *_, last = map(json.loads, capsys.readouterr().out.splitlines())
        plots.append(first["plot"])
        start = ["--code", last["next"]]
    assert last["next"] is None and sorted(plots) == sorted(PLOTS)


def test_the_season_remembers_who_was_caught_last_and_never_repeats_a_monster():
    for seed in range(6):
        cases = [case for case, _ in season(seed, [False, True, True, True, True, True])]
        assert len({case.monster for case in cases}) == 6
        assert all(case.last_culprit not in case.at_large for case in cases[2:])
        assert cases[1].at_large and not cases[3].at_large
