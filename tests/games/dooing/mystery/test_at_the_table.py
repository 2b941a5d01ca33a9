from dataclasses import replace

import pytest

from mystery_engine.dooing.mystery.clues import Trace
from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.draw.painter import Painter
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.mystery import weekly
from mystery_table.games.dooing.mystery.codes import SYMBOLS, CaseCode
from mystery_table.games.dooing.mystery.detective import move_for
from mystery_table.games.dooing.mystery.hints import best_question
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES
from mystery_table.games.dooing.mystery.plots import is_proved
from mystery_table.store.errors import NotSaved
from mystery_table.views import Board, Result
from mystery_table.virtual.demo import play_to_the_end
from tests.engine.test_mystery import MYSTERY, RIGHT
from tests.games.dooing.mystery.cases import PILES, open_case, slide

CODE = CaseCode("normal", "frame", 11)


def play_out(party):
    return play_to_the_end(party.headless, "1", lambda *_: None).position


def hear_the_answer(party):
    for _ in range(10):
        party.wait(1)


def solve(party):
    secret = party.position.secret
    party.make(f"unmask {' '.join(secret.culprits)} {secret.thing} {secret.place}")
    party.do(party.fingers.read_on())


def to_ready(party, players=2):
    party.choose("dooing", str(players))
    while not party.fingers.offers("code"):
        party.press(Button.OK)


@pytest.mark.parametrize("players", [1, 10])
def test_a_new_party_that_only_presses_ok_gets_a_mystery_and_plays_it_out(party, players):
    party.do(party.fingers.set_up("dooing", players))
    end = play_out(party)
    assert len(end.seated) == players and end.named and isinstance(party.screen.view, Result)


def test_the_frame_that_stays_after_a_tap_is_sharp(party):
    open_case(party)
    shown = party.devices.surface
    for card in "bribe-1", "npc-2", "accuse-c":
        party.tap(card)
        party.wait(1)
        unhurried = Painter(wanted := shown.copy(), party.data, GAMES)
        unhurried.paint(replace(party.screen, calm=True), Translator(), 0)
        assert shown.get_buffer().raw == wanted.get_buffer().raw


def test_two_taps_ask_a_question_and_the_next_tap_needs_no_press(party):
    open_case(party)
    party.tap("npc-2", "accuse-c")
    hear_the_answer(party)
    assert str(slide(party).fact).startswith("I saw Torn Sheet at")
    party.tap("bribe-1", "npc-1", "npc-2")
    party.press(Button.OK)
    assert party.lines[-2:] == ["1 ask npc-2 accuse-c", "2 ask npc-1 npc-2 bribe-1"]


def test_a_slip_can_be_cancelled_until_it_is_answered_and_never_after(party):
    open_case(party)
    party.tap("npc-2", "accuse-c")
    party.press(Button.UNDO)
    hear_the_answer(party)
    assert not party.position.turns
    party.tap("accuse-a")
    hear_the_answer(party)
    for _ in range(4):
        party.press(Button.UNDO)
    party.press(Button.OK)
    party.press(Button.UNDO)
    assert "cannot be unheard" in party.note
    party.reboot()
    assert party.position.turns_left == 11 and isinstance(party.screen.view, Board)


def test_no_run_of_presses_on_one_button_spends_a_turn_or_the_answer(party):
    open_case(party)
    for button in Button:
        for _ in range(8):
            party.press(button)
        party.reboot()
        assert not (party.position.turns or party.position.named or party.position.hints)
        party.do(party.fingers.read_on())


def test_each_runner_acts_and_finds_something_and_a_question_ends_the_chase(party):
    open_case(party)
    party.make("1 trap trap-1", "2 run chase-1 accuse-a", "3 run chase-2 place-4")
    assert party.position.heard[1:] == (Trace("accuse-a", False), Trace("place-4", True))
    party.tap("npc-1", "npc-2")
    hear_the_answer(party)
    assert party.lines[-2:] == ["1 stop", "1 ask npc-1 npc-2"]


def test_a_wrong_card_is_explained_and_costs_nothing(party):
    open_case(party)
    for card, words in ("place-1", "starts with a suspect"), ("chase-1", "Spring a Trap first"):
        party.tap(card)
        assert words in party.note
    assert not party.position.turns


def test_hints_climb_are_counted_and_survive_a_power_cut(party):
    open_case(party)
    party.make("1 trap trap-1", "2 run chase-1 accuse-c")
    party.make("3 ask npc-2 accuse-c", "1 ask npc-3 accuse-c")
    party.do(party.fingers.read_on())
    party.choose("help")
    names = []
    for _ in range(3):
        party.choose("hint")
        names.append(slide(party).name)
    assert names == ["hint-clues", "deduction", "hint-ask"]
    party.reboot()
    assert party.position.summary()["hints"] == 3


def test_a_pencil_mark_is_saved_with_the_game(party):
    open_case(party)
    party.choose("notebook")
    party.tap("npc-3")
    party.reboot()
    assert party.position.crossed_off == {"npc-3"} and not party.position.turns


@pytest.mark.parametrize(("move", "solved"), [(RIGHT, True), (RIGHT.replace("-2", "-4"), False)])
def test_the_ending_confesses_and_explains(party, move, solved):
    open_case(party)
    party.make(move)
    seen = []
    while party.fingers.offers("go-on"):
        seen.append(slide(party))
        party.press(Button.OK)
    names = ["unmasking", *["wrong", "protest"] * (not solved), "confession"]
    names += ["deduction", "deduction", "on-the-map", "deduction", "deduction"]
    assert [one.name for one in seen] == names and bool(party.position.winners) is solved
    assert str(seen[-1].title) == "What you missed"


def test_a_power_cut_at_the_unmasking_keeps_the_answer(party):
    open_case(party)
    party.table.game.apply([party.entry(RIGHT)])
    party.reboot()
    party.wait(5)
    assert party.position.winners


def test_a_party_meets_every_plot_before_it_meets_one_again(party):
    party.do(party.fingers.set_up("dooing", 1))
    cases = [party.position.case]
    for _ in range(5):
        solve(party)
        while party.position.over:
            party.press(Button.OK)
        cases.append(party.position.case)
    assert len({one.plot for one in cases}) == len({one.crime for one in cases}) == 6


def test_a_code_is_tapped_in_with_the_cards_and_a_slip_is_noticed(party):
    to_ready(party)
    party.choose("code")
    *cards, last = (SYMBOLS[word].card for word in str(CODE).split("-"))
    party.tap(*cards, "place-1" if last != "place-1" else "place-2")
    assert "mistake" in party.note
    party.press(Button.UNDO)
    party.tap(last)
    assert party.position.secret.code == str(CODE)


@pytest.mark.parametrize(
    ("answer", "extra", "proved", "counts"),
    [
        ("new", (), True, True),
        ("new", (), False, False),
        ("replay", (), True, False),
        ("new", ("hint",), True, False),
        ("new", ("finish", "undo"), True, False),
    ],
)
def test_only_an_unaided_first_proof_counts_for_the_week(party, answer, extra, proved, counts):
    party.store.preferences.set(weekly.WEEKLY, {"code": str(CODE), "results": {}})
    to_ready(party)
    party.choose("weekly", answer)
    party.table.game.apply([*map(party.entry, extra)])
    while proved and not is_proved(at := party.position):
        party.table.game.apply(at.reading_of(move_for(best_question(at), at, PILES)))
    party.reboot()
    solve(party)
    [best] = weekly.best_results(party.store.preferences)
    assert party.position.winners
    assert (f"{party.position.questions} questions" in str(best.detail)) == counts


def test_a_party_that_has_played_the_weeks_case_by_its_code_cannot_call_it_new(party):
    party.store.preferences.set(weekly.WEEKLY, {"code": str(CODE), "results": {}})
    to_ready(party)
    party.choose("code")
    party.tap(*(SYMBOLS[word].card for word in str(CODE).split("-")))
    solve(party)
    party.choose("done")
    to_ready(party)
    party.choose("weekly")
    assert party.position.secret.code == str(CODE) and not party.position.case.weekly


def test_ending_early_can_be_undone_at_once_and_marks_the_result(party):
    open_case(party)
    party.open_menu()
    party.choose("finish")
    assert "UNDO takes it back" in party.note
    party.press(Button.UNDO)
    assert not party.position.over and party.table.game.match.corrected


def test_a_player_s_leaving_marks_the_result_although_no_undo_can_reach_it(party):
    open_case(party)
    party.open_menu()
    party.choose("leave", "2")
    party.make(RIGHT)
    assert not [*party.table.game.match.undoable()] and party.table.game.match.corrected


def test_an_end_that_cannot_be_saved_is_not_tried_again_in_every_frame(party, monkeypatch):
    open_case(party)
    party.make(RIGHT)
    tries = []

    def refuse(*_):
        tries.append(1)
        raise NotSaved("full")

    with monkeypatch.context() as patch:
        patch.setattr(party.store.games, "append", refuse)
        hear_the_answer(party)
    hear_the_answer(party)
    assert len(tries) == 2 and party.position.winners


def test_a_missing_card_that_is_tapped_has_turned_up(party):
    open_case(party)
    party.tap("npc-1")
    party.table.game.apply([party.entry("missing npc-2")])
    party.tap("npc-2")
    assert not party.position.missing


def test_a_partys_names_are_used_throughout(party):
    to_ready(party)
    party.table.flow.party_preferences.set(SUSPECT_NAMES, {"npc-1": "Zoe Ann"})
    party.choose("mystery")
    party.tap("npc-2", "npc-1")
    assert str(slide(party).fact).endswith("did you see Zoe Ann?")
    assert 'rename npc-1 "Zoe Ann"' in party.lines


def test_somebody_alone_hears_no_talk_of_others(party):
    said = []
    party.loop.on_outcome = lambda outcome: said.extend(map(str, outcome.said))
    party.do(party.fingers.set_up("dooing", 1))
    play_out(party)
    heard = " ".join(said).lower()
    assert len(said) > 30 and not any(word in heard for word in ("everybody", "npc", "meter"))


def test_on_easy_the_table_draws_the_conclusion(party):
    open_case(party, header=MYSTERY.replace("rule plot", "rule level easy\nrule plot"))
    party.make("1 trap trap-1", "2 run chase-1 accuse-b", "3 run chase-1 accuse-a")
    party.choose("go-on")
    assert str(slide(party).fact) == "So the monster used Torn Sheet."


def test_ok_and_then_left_cannot_give_an_answer_by_accident(party):
    open_case(party)
    party.make("1 trap trap-1")
    party.tap("chase-1")
    assert not party.fingers.offers("unmask")
    party.press(Button.UNDO)
    for button in (*[Button.OK] * 5, Button.LEFT) * 2:
        party.press(button)
    assert not party.position.named


def test_skip_stops_at_the_town_and_at_the_rule(party):
    to_ready(party)
    party.choose("mystery", "skip")
    assert slide(party).name == "town"
    party.choose("skip")
    assert slide(party).name == "rule" and party.position.case.plot == "trail"
    assert party.position.case.turns == 16


def test_a_lost_case_is_followed_by_the_same_plot(party):
    open_case(party)
    party.make(RIGHT.replace("-2", "-4"))
    while party.position.named:
        party.press(Button.OK)
    assert party.position.case.plot == "trail"


def test_a_piece_without_its_tag_is_chosen_from_those_that_a_mystery_uses(party):
    open_case(party)
    kinds = {card.kind.value for card in party.table.scene.awaited.pieces}
    assert kinds == {"npc", "location", "accusation", "bribe", "trap", "chase"}
