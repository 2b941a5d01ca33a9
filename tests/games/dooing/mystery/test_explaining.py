"""The explanations argue without the solver, so the solver checks each argument."""

from collections import Counter
from functools import cache
from random import Random

import pygame
import pytest

from mystery_engine.dooing.cards import Kind, of_kind
from mystery_engine.dooing.mystery.clues import Answer
from mystery_engine.dooing.mystery.moves import Reveal, Unmask
from mystery_engine.game import Player
from mystery_engine.phrase import Translator
from mystery_table.cafe.languages import translator_in
from mystery_table.draw.painter import Painter
from mystery_table.gallery.faults import faults_of
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery import ending
from mystery_table.games.dooing.mystery.codes import LEVELS
from mystery_table.games.dooing.mystery.detective import choose
from mystery_table.games.dooing.mystery.explaining.arguments import Remark, clues_in
from mystery_table.games.dooing.mystery.explaining.lies import about_lies
from mystery_table.games.dooing.mystery.explaining.parts import Explanation
from mystery_table.games.dooing.mystery.explaining.proofs import ALL_TOGETHER, BY_THE_SOLVER
from mystery_table.games.dooing.mystery.explaining.whereabouts import Whereabouts
from mystery_table.games.dooing.mystery.hints import hints
from mystery_table.games.dooing.mystery.maker import all_clues
from mystery_table.games.dooing.mystery.pictures import Mark
from mystery_table.games.dooing.mystery.plots import PLOTS, plots_for, solver_of
from mystery_table.games.dooing.mystery.reasoning.shortest import shortest_proof
from mystery_table.games.dooing.mystery.reasoning.steps import steps
from mystery_table.games.dooing.mystery.slides import of_step
from mystery_table.games.dooing.mystery.story import story_of
from mystery_table.sound.speech import parts_of
from mystery_table.views import GameView, Screen
from tests.games.dooing.mystery.cases import PILES, after_all, opened

every_plot = pytest.mark.parametrize("plot", PLOTS)
every_level = pytest.mark.parametrize("level", LEVELS)
SEEDS = range(6)


@cache
def about_to_unmask(plot, level, seed):
    """Of three gangs, one is careful, one asks at random, and one gives up early."""
    dice, position = Random(seed), opened(plot, level, seed)
    bot = ("careful", "random-questions", "careful")[seed % 3]
    while not isinstance((moves := choose(position, bot, PILES, dice))[-1], Unmask):
        if seed % 3 == 2 and len(position.turns) > seed:
            break
        position = after_all(position, moves)
    return position


def ended(plot, level, seed):
    position = about_to_unmask(plot, level, seed)
    return position.after(Unmask(position.secret.solution)).after(Reveal())


@cache
def explained(plot, level, seed):
    position = ended(plot, level, seed)
    return [why for why, _ in ending.explanations(position, position.secret)]


@every_plot
@every_level
def test_every_step_of_an_ending_follows_from_the_clues_that_it_tells(plot, level):
    for seed in SEEDS:
        position, told, own = ended(plot, level, seed), [], []
        solver = solver_of(position)
        for why, missed in ending.explanations(position, position.secret):
            told += why.clues
            assert not solver.live(why.clues, why.step.wrong)
            if not missed:
                # "How you knew" rests on nothing that they missed.
                own += why.clues
                assert set(own) <= set(position.clues)
                assert why.situation.rivals(solver.live(own)) == {why.step.answer}
        [solution] = solver.solutions(solver.live(told))
        assert solution.matches(position.secret.solution)


@every_plot
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_no_argument_crosses_off_more_than_its_own_clues_allow(plot, level):
    checked = 0
    for why in (why for seed in SEEDS[:3] for why in explained(plot, level, seed)):
        at, lead = why.situation, why.step.lead
        solver, where = at.solver, Whereabouts(at)
        for card in {one.subject for one in why.clues if isinstance(one, Answer)}:
            for argument in where.of(card):
                seen = solver.knows(clues_in(argument.lines), at.live).seen[solver.number[card]]
                possible = {place for place, some in zip(at.case.places, seen, strict=True) if some}
                assert possible and possible <= argument.leaves
                checked += 1
        for argument in about_lies(at, where) if lead.catches_a_lie else ():
            assert at.rivals(solver.live(clues_in(argument.lines), at.live)) <= argument.leaves
    assert checked > 10


def test_nearly_every_step_has_a_reason_for_each_card_that_it_crosses_off():
    cases = ((plot, level, seed) for plot in PLOTS for level in LEVELS for seed in SEEDS)
    proofs = [why.lines for case in cases for why in explained(*case)]
    assert (
        sum(BY_THE_SOLVER in lines or ALL_TOGETHER in lines for lines in proofs) < len(proofs) / 20
    )


@pytest.mark.parametrize("plot", ["liar", "two-in-the-suit"])
def test_an_answer_is_called_false_or_true_only_if_it_is(plot):
    verdicts = {"That cannot be true.": False, "That is a lie": False, "So that answer is": True}
    given = Counter()
    for seed in range(18):
        position = ended(plot, "normal", seed)
        secret = position.secret
        where = dict(zip(position.case.face_up, secret.went + secret.kept, strict=False))
        for why in explained(plot, "normal", seed):
            for answer, after in zip(why.lines, why.lines[1:], strict=False):
                for words, is_true in verdicts.items():
                    if str(getattr(after, "words", "")).startswith(words):
                        assert ((where[answer.subject] in answer.places) == answer.there) == is_true
                        given[is_true] += 1
    assert given[False] > 3


@every_plot
def test_the_wind_is_measured_on_the_map_and_each_place_is_counted_back(plot):
    for seed in SEEDS:
        position = ended(plot, "hard", seed)
        wind, *later = explained(plot, "hard", seed)
        places, (_, before) = position.case.places, position.case.before
        along = (places.index(wind.step.answer) - places.index(before)) % 6
        *_, last = of_step(position, wind, "")
        way = "along" if along <= 3 else "against"
        assert set(last.town.lit) == {before, wind.step.answer}
        assert f"moved {min(along, 6 - along)} place" in str(last.fact) and way in str(last.fact)
        for why in later:
            if why.step.lead.where_was and ALL_TOGETHER not in why.lines:
                place = why.situation.story.the(why.step.answer)
                assert f" there from {place}." in str(why.words)


def test_the_map_of_the_rule_shows_the_quiet_places_where_they_were_before_the_wind():
    marked = 0
    for seed in SEEDS:
        position = ended("three-sightings", "hard", seed)
        for why in explained("three-sightings", "hard", seed):
            for town in (slide.town for slide in of_step(position, why, "") if why.step.rivals):
                for place in town.ring[::2] if town else ():
                    if place.mark in (Mark.QUIET, Mark.TRACKS):
                        assert (place.card.id in town.lit) == (place.mark is Mark.QUIET)
                        marked += 1
    assert marked


@every_plot
@pytest.mark.parametrize("language", ["en", "es"])
def test_hints_and_endings_fit_the_smallest_screen(plot, language, tmp_path):
    painter = Painter(pygame.Surface((320, 240), 0, 32), tmp_path, GAMES)
    game = GAMES["dooing"].set_up([Player("Ann")], {"ending": "mystery"}, shipped_deck()).game
    for level, seed in ("normal", 1), ("hard", 0), ("hard", 1), ("hard", 2):
        position = ended(plot, level, seed)
        slides = (
            *hints(about_to_unmask(plot, level, seed)),
            *ending.aftermath(position, position.secret),
        )
        for slide in slides:
            screen = Screen(GameView(game, slide.name, slide), {})
            assert not [*faults_of(painter, screen, translator_in(language, tmp_path))], str(
                slide.fact
            )


@every_plot
def test_the_host_has_a_clip_for_every_word_of_an_explanation(plot):
    for why in (why for seed in SEEDS for why in explained(plot, "hard", seed)):
        parts = parts_of(why.words, Translator(), "en")
        assert not [part.words for part in parts if not part.clip]


def every_step_on_the_way(position, seed):
    """Clues come in any order, so a later lead may be settled while an earlier one is open."""
    solver, story = solver_of(position), story_of(position)
    clues = all_clues(position.case, position.secret)
    shortest = [clues[at] for at in shortest_proof(solver, position.secret, clues)]
    shuffled = [*position.case.known, *Random(seed).sample(clues, min(len(clues), 40))]
    for heard in shortest, *(shuffled[:count] for count in range(4, 40, 6)):
        for step in steps(solver, heard):
            yield Explanation(story, solver, step, heard)


@pytest.mark.parametrize("size", [3, 4, 5, 6])
@every_level
def test_any_step_in_any_town_can_be_explained(size, level):
    spare = {card.id for card in of_kind(shipped_deck(), Kind.NPC)[size:]}
    deck = {key: card for key, card in shipped_deck().items() if key not in spare}
    for plot in PLOTS if size == 6 else plots_for(level, size):
        for seed in range(2):
            position = opened(plot, level, seed, deck)
            for why in every_step_on_the_way(position, seed):
                assert not why.situation.solver.live(why.clues, why.step.wrong)
                *_, last = of_step(position, why, "")
                assert str(why.words).endswith(str(why.conclusion))
                assert str(why.conclusion) in str(last.fact)


def test_a_culprit_is_explained_while_it_is_still_open_where_they_went():
    cases = (opened("three-sightings", "easy", seed) for seed in range(100, 120))
    whys = (why for position in cases for why in every_step_on_the_way(position, 0))
    why = next(why for why in whys if why.step.lead.finds.keys() - why.step.found.keys())
    assert str(why.words).endswith("is guilty.")


@pytest.mark.parametrize("plot", ["liar", "two-in-the-suit"])
def test_a_brief_host_never_calls_false_a_clue_that_she_has_not_said(plot):
    verdicts = 0
    for seed in SEEDS:
        for why in explained(plot, "hard", seed):
            for slide in of_step(ended(plot, "hard", seed), why, "", briefly=True):
                verdicts += "be true" in str(why.words)
                assert "be true" not in str(slide.spoken) or slide.spoken == slide.fact
    assert verdicts


@every_plot
@every_level
def test_no_picture_crosses_off_a_suspect_or_thing_that_its_step_finds(plot, level):
    """A row of places may be about some other card, which the proof places on its way."""
    crosses = 0
    for why in (why for seed in SEEDS for why in explained(plot, level, seed)):
        found = {why.step.found.get(name) for name in why.step.lead.finds}
        for row in (line.row for line in why.lines if isinstance(line, Remark)):
            crossed = {one.card.id for one in row if one.mark is Mark.CROSSED}
            crosses += len(crossed)
            assert crossed & found <= set(why.situation.case.places)
    assert crosses
