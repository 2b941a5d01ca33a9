import json
from collections import Counter
from random import Random

import pytest

from mystery_engine.dooing.cards import Kind, of_kind
from mystery_engine.dooing.mystery.moves import Reveal, Unmask
from mystery_engine.game import Refusal
from mystery_table.cli import main
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.codes import LEVELS
from mystery_table.games.dooing.mystery.detective import choose, move_for
from mystery_table.games.dooing.mystery.hints import best_question, hints
from mystery_table.games.dooing.mystery.maker import all_clues, town_size
from mystery_table.games.dooing.mystery.notebook import marks
from mystery_table.games.dooing.mystery.pictures import Mark
from mystery_table.games.dooing.mystery.plots import PLOTS, is_proved, plots_for, solver_of
from mystery_table.games.dooing.mystery.reasoning.shortest import shortest_proof
from mystery_table.games.dooing.mystery.reasoning.steps import steps
from tests.engine import referee
from tests.examples import DOOING
from tests.games.dooing.mystery.brute_force import compare
from tests.games.dooing.mystery.cases import PILES, after_all, opened

every_plot = pytest.mark.parametrize("plot", PLOTS)
every_level = pytest.mark.parametrize("level", LEVELS)


def hinted(position):
    return after_all(
        position, position.reading_of(move_for(best_question(position), position, PILES))
    )


def proof_of(position):
    solver, clues = solver_of(position), all_clues(position.case, position.secret)
    return [clues[at] for at in shortest_proof(solver, position.secret, clues)]


def test_a_second_solver_agrees():
    left = [compare(seed, shipped_deck()) for seed in range(54)]
    assert 1 in left and max(left) > 1


@every_plot
@pytest.mark.parametrize(("level", "least"), [("normal", 4), ("hard", 5)])
def test_no_proof_is_shorter_than_its_level_promises(plot, level, least):
    for seed in range(3):
        position = opened(plot, level, seed)
        solver, proof = solver_of(position), proof_of(position)
        assert len(proof) >= least and solver.proves(solver.live(proof))
        used = {step.deduction for step in steps(solver, proof)}
        assert level == "hard" or "whirlwind" not in used


@every_plot
@every_level
def test_hints_alone_finish_a_case_before_midnight(plot, level):
    for seed in range(4):
        position = opened(plot, level, seed)
        while not is_proved(position):
            assert [*hints(position)][-1].name == "hint-ask"
            position = hinted(position)
        named, secret = [one.card.id for one in [*hints(position)][-1].row], position.secret
        assert set(named) == {*secret.culprits, secret.thing, secret.place}


@every_plot
def test_the_table_never_crosses_off_the_answer_on_easy(plot):
    dice, position = Random(plot), opened(plot, "easy")
    answer = {*position.secret.culprits, *position.secret.solution[1:]}
    while not isinstance((moves := choose(position, "careful", PILES, dice))[-1], Unmask):
        position = after_all(position, moves)
        assert answer.isdisjoint(c for c, mark in marks(position).items() if mark is Mark.CROSSED)
    assert after_all(position, (*moves, Reveal())).winners


def test_nothing_that_is_told_at_the_start_depends_on_the_culprit():
    positions = [opened("trail", seed=seed) for seed in range(240)]
    culprits = Counter(one.secret.culprits for one in positions)
    assert len(culprits) == 6 and min(culprits.values()) > 20
    assert len({(one.case.chased, one.case.turns, one.case.par) for one in positions}) == 1


@pytest.mark.parametrize("size", [3, 4, 5])
@every_level
def test_a_smaller_deck_makes_cases_that_can_be_proved(size, level):
    whole = shipped_deck()
    spare = {card.id for card in of_kind(whole, Kind.NPC)[size:]}
    deck = {key: card for key, card in whole.items() if key not in spare}
    assert town_size(deck) == size
    for plot in plots_for(level, size):
        position = opened(plot, level, size, deck)
        while not is_proved(position):
            position = hinted(position)
    assert len(position.case.suspects) == size


def test_a_deck_with_too_few_suspects_says_so():
    deck = {key: card for key, card in shipped_deck().items() if card.kind is not Kind.NPC}
    with pytest.raises(Refusal, match="3 suspects"):
        opened("trail", deck=deck)


def printed(capsys, *words):
    assert main(["case", *words]) == 0
    return capsys.readouterr().out


def test_the_command_gives_a_case_whose_code_gives_it_again(capsys):
    assert printed(capsys, "--plots").split() == [*PLOTS]
    case = json.loads(printed(capsys, "--json", "--seed", "5", "--plot", "frame"))
    again = json.loads(printed(capsys, "--json", "--code", case["code"]))
    assert again == case | {"seed": None} and case["plot"] == "frame"
    assert case["culprit"] in case["suspects"]
    assert all(case["clues"][at]["text"] for step in case["proof"] for at in step["clues"])
    assert case["solution"][:20] in printed(capsys, "--code", case["code"]).partition("ANSWER")[2]


def test_its_record_replays_after_the_header_that_the_last_release_needed(capsys):
    case = json.loads(printed(capsys, "--json", "--plot", "two-in-the-suit"))
    answer = f"unmask {' '.join(case['culprits'])} {case['thing']} {case['hideout']}"
    lines = ";".join((*case["record"], answer, "reveal"))
    assert referee.after(f"{DOOING}rule ending mystery\n", lines).winners


@every_plot
def test_an_early_hint_does_not_depend_on_the_answer(plot):
    """The first turns of these cases differ only in their secrets."""
    positions = [opened(plot, seed=seed) for seed in range(12)]
    assert len({one.secret.thing for one in positions}) > 2
    assert len({best_question(one) for one in positions}) == 1
