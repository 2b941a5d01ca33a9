import json
from collections import Counter
from random import Random

import pygame
import pytest

from mystery_engine.dooing.cards import Kind, of_kind
from mystery_engine.dooing.mystery.clues import Answer
from mystery_engine.dooing.mystery.moves import Reveal, Unmask
from mystery_engine.game import Player, Refusal
from mystery_engine.phrase import Translator
from mystery_table.cli import main
from mystery_table.draw.painter import Painter
from mystery_table.gallery.faults import faults_of
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery import ending
from mystery_table.games.dooing.mystery.codes import LEVELS
from mystery_table.games.dooing.mystery.detective import choose, move_for
from mystery_table.games.dooing.mystery.hints import best_question, hints
from mystery_table.games.dooing.mystery.maker import all_clues, town_size
from mystery_table.games.dooing.mystery.notebook import marks
from mystery_table.games.dooing.mystery.pictures import Mark
from mystery_table.games.dooing.mystery.plots import PLOTS, is_proved, plots_for, solver_of
from mystery_table.games.dooing.mystery.reasoning.shortest import shortest_proof
from mystery_table.games.dooing.mystery.reasoning.stages import AT_ONCE, stages
from mystery_table.games.dooing.mystery.reasoning.steps import steps
from mystery_table.games.dooing.mystery.slides import of_step
from mystery_table.views import GameView, Screen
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
        used = {step.deduction.name for step in steps(solver, proof)}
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
@every_level
def test_every_step_of_an_ending_follows_from_its_clues(plot, level):
    """It is tried on a gang that asked at random, and stopped at any time."""
    dice, position = Random(plot + level), opened(plot, level, 7)
    for _ in range(dice.randrange(9)):
        position = after_all(position, choose(position, "random-questions", PILES, dice))
    secret, solver, clues = position.secret, solver_of(position), []
    for step, missed in ending.explanation(position, secret):
        clues += step.clues
        assert missed or set(step.clues) <= set(position.clues)
    assert next(iter(solver.solutions(solver.live(clues)))).matches(secret.solution)
    assert solver.proves(solver.live(clues))


@every_plot
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_long_step_crosses_off_each_rival_by_the_clues_that_it_has_told(plot, level):
    staged = 0
    for seed in range(8):
        dice, position = Random(seed), opened(plot, level, seed)
        while not isinstance((moves := choose(position, "careful", PILES, dice))[-1], Unmask):
            position = after_all(position, moves)
        solver = solver_of(position)
        for step, _ in ending.explanation(position, position.secret):
            told, values = [], solver.logic.leads[step.lead]
            for stage in (found := stages(solver, step)):
                told += stage.clues
                left = solver.live(told, step.wrong)
                rivals = [[solver.cards[at] for at in one] for one in values if values[one] & left]
                assert not {one[0] for one in rivals} & set(stage.out)
                assert list(stage.supposed) not in rivals
                assert len(stage.clues) <= AT_ONCE or stage.builds_on or not stage.out
            if found:
                staged += 1
                assert set(told) <= set(step.clues) and not left
                *earlier, last = of_step(position, step, "")
                assert sum(not one.town for one in earlier) == len(found) - 1
                crossed = [one.card.id for at in earlier for one in at.row if one.mark]
                assert last.picture.card.id not in crossed
    assert staged or plot == "frame" or (plot, level) == ("trail", "hard")


@every_plot
def test_the_ending_of_a_careless_game_fits_the_smallest_screen(plot, tmp_path):
    painter = Painter(pygame.Surface((320, 240), 0, 32), tmp_path, GAMES)
    game = GAMES["dooing"].set_up([Player("Ann")], {"ending": "mystery"}, shipped_deck()).game
    for seed in range(0, 10, 2):
        dice, position = Random(seed), opened(plot, seed=seed)
        while not position.named:
            position = after_all(position, choose(position, "random-questions", PILES, dice))
        for slide in ending.aftermath(position.after(Reveal()), position.secret):
            screen = Screen(GameView(game, slide.name, slide), {})
            assert not [*faults_of(painter, screen, Translator())]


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


@pytest.mark.parametrize("plot", ["liar", "two-in-the-suit"])
def test_an_explanation_speaks_of_a_lie_only_if_one_of_its_clues_is_false(plot):
    named = Counter()
    for seed in range(25):
        dice, position = Random(seed), opened(plot, seed=seed)
        while not isinstance((moves := choose(position, "careful", PILES, dice))[-1], Unmask):
            position = after_all(position, moves)
        case, secret = position.case, position.secret
        where = dict(zip(case.face_up, secret.went + secret.kept, strict=False))
        for step, _ in ending.explanation(position, secret):
            answers = [one for one in step.clues if isinstance(one, Answer)]
            false = [one for one in answers if (where[one.subject] in one.places) != one.there]
            assert list(step.lies) == false
            assert false or step.deduction.name not in ("clash", "cover-up", "reverse-the-lie")
            assert not false or step.deduction.name != "all-honest"
            named[step.deduction.name] += 1
    assert named["all-honest"] and (named["clash"] or named["cover-up"])
