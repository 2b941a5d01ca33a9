from functools import partial
from itertools import product

import pytest

from mystery_engine.dooing.mystery.case import Rename, Wording
from mystery_engine.dooing.mystery.clues import Innocent, Trace
from mystery_engine.game import Malformed
from mystery_engine.record import read_entry, read_record, replay, write_record
from tests.engine import referee
from tests.examples import DECK
from tests.published import public_record

SUSPECTS = ",".join(f"npc-{n}" for n in range(1, 7))
PLACES = ",".join(f"place-{n}" for n in range(1, 7))
THINGS = ",".join(f"accuse-{letter}" for letter in "abcdef")
MYSTERY = "game dooing\nrule ending mystery\nrule plot any\nplayer Ann\nplayer Ben\nplayer Cy\n"
CASE = (
    f"case plot:trail suspects:{SUSPECTS} places:{PLACES} things:{THINGS}"
    f" chased:{THINGS},{PLACES} turns:12 bribes:2 par:9 monster:place-1 crime:pie"
)
# The trail runs from the third place to the fifth, where the second suspect went.
SECRET = (
    "secret culprits:npc-2 thing:accuse-c place:place-5"
    " went:place-2,place-5,place-1,place-3,place-6,place-4"
    " kept:place-1,place-1,place-3,place-2,place-6,place-5"
    " traces:accuse-c,place-3,place-4,place-5 cleared:npc-4,npc-6"
)
OPENED = f"{MYSTERY}{CASE}\n{SECRET}\n"
RIGHT = "unmask npc-2 accuse-c place-5"
after, refused = partial(referee.after, OPENED), partial(referee.refused, OPENED)


def heard(moves, opened=OPENED):
    answer = referee.after(opened, moves).heard[-1]
    return answer.there, "".join(place[-1] for place in answer.places)


def test_m1_the_case_comes_first_and_once():
    assert referee.refused(MYSTERY, "1 trap trap-1") == "M1"
    assert refused(CASE) == refused(SECRET) == refused('rename npc-1 "Zoe"') == "M1"
    assert referee.refused(MYSTERY, f"{CASE}; 1 trap trap-1; {SECRET}") == "M1"


@pytest.mark.parametrize(
    "change",
    [
        *("plot:heist", "turns:0", "turns:100", "first:4", "guilty:3", "monster:npc-1"),
        *("suspects:npc-1,npc-2", f"things:{PLACES}", "chased:npc-1", "before:place-1"),
        "known:not-used:accuse-a:trap-1",
    ],
)
def test_m1_a_case_that_cannot_be_refereed_is_refused(change):
    assert referee.refused(MYSTERY, f"{CASE} {change}") == "M1"


@pytest.mark.parametrize(
    "change",
    ["culprits:npc-1,npc-2", "thing:place-1", "went:place-1", "kept:place-1", "liar:trap-1"],
)
def test_m1_so_is_a_secret_that_does_not_fit_it(change):
    assert referee.refused(MYSTERY, f"{CASE}; {SECRET} {change}") == "M1"


@pytest.mark.parametrize(
    ("line", "cause"),
    [("case", "needs"), (f"{CASE} colour:red", "colour"), (f"{CASE} par:x", "not a number")],
)
def test_a_misspelt_case_names_the_cause(line, cause):
    with pytest.raises(Malformed, match=cause):
        referee.record(MYSTERY, line)


def test_m2_each_question_trap_and_run_is_a_turn_and_play_goes_left():
    position = after("1 ask npc-1 npc-2; 2 trap trap-1; 3 run chase-1 accuse-a; 1 stop")
    assert (position.turn, position.turns_left, position.questions) == (1, 9, 2)
    assert refused("2 ask npc-1 npc-2") == "M2"


def test_m2_at_midnight_only_the_answer_is_left():
    late = OPENED.replace("turns:12", "turns:1")
    assert referee.refused(late, "1 ask npc-1 npc-2; 2 ask npc-1 npc-3") == "M2"
    assert referee.after(late, f"1 ask npc-1 npc-2; {RIGHT}; reveal").winners == (1, 2, 3)


def test_m3_a_witness_sees_the_two_places_beside_home():
    assert heard("1 ask npc-2 accuse-c") == (True, "23")
    assert heard("1 ask npc-6 accuse-c") == (False, "61")
    assert heard("1 ask npc-4 npc-2") == (True, "45")


def test_m3_asked_about_a_place_they_speak_of_it_and_its_neighbours():
    assert heard("1 ask npc-1 place-1") == (True, "612")
    assert heard("1 ask npc-1 place-4") == (False, "345")


@pytest.mark.parametrize(
    "moves",
    [
        *("1 ask place-1 npc-1", "1 ask npc-1 npc-1", "1 ask npc-1 trap-1"),
        "1 ask npc-1 npc-2; 2 ask npc-1 npc-2",
        "1 ask npc-1 npc-2 bribe-1; 2 ask npc-1 npc-2",
    ],
)
def test_m3_a_question_that_could_teach_nothing_costs_no_turn(moves):
    assert refused(moves) == "M3"


def test_m4_a_bribe_buys_a_more_exact_answer_a_few_times():
    assert heard("1 ask npc-2 accuse-c; 2 ask npc-2 accuse-c bribe-1") == (True, "3")
    assert heard("1 ask npc-1 npc-2 bribe-1") == (True, "56")
    assert heard("1 ask npc-1 place-1 bribe-1") == (True, "26")
    asked = "1 ask npc-1 npc-2 bribe-1; 2 ask npc-1 npc-3 bribe-1; 3 ask npc-1 npc-4 bribe-1"
    assert refused(asked) == refused("1 ask npc-1 npc-2 trap-1") == "M4"


@pytest.mark.parametrize("liars", ["", "liar:npc-2 fib:4", "partners:npc-2,npc-5"])
def test_an_answer_is_false_just_when_the_plot_says_so(liars):
    position = referee.after(MYSTERY, f"{CASE}; {SECRET} {liars}")
    case, secret = position.case, position.secret
    where = dict(zip(case.face_up, secret.went + secret.kept, strict=False))
    for witness, about, bribed in product(case.suspects, case.face_up, (False, True)):
        one = secret.answer(case, witness, about, bribed)
        lies = witness == secret.liar or {witness, one.subject} == set(secret.partners)
        assert ((where[one.subject] in one.places) == one.there) != lies


def test_m5_the_first_traps_each_clear_a_suspect():
    chases = "1 trap trap-1; 2 run chase-1 accuse-a; 3 stop; 3 trap trap-1; 1 run chase-1 place-4"
    found = Innocent("npc-4"), Trace("accuse-a", False), Innocent("npc-6"), Trace("place-4", True)
    assert after(chases).heard == after(f"{chases}; 2 stop; 2 trap trap-1").heard == found
    assert referee.refused(OPENED.replace("turns:12", "turns:1"), "1 trap trap-1") == "M5"


def test_m6_a_runner_who_chooses_a_thing_next_to_the_monsters_is_warm():
    runs = "1 trap trap-1; 2 run chase-1 accuse-a; 3 run chase-1 accuse-d; 1 run chase-1 place-2"
    assert [(one.found, one.warm) for one in after(runs).heard[1:]] == [(0, 0), (0, 1), (0, 0)]


def test_m6_a_chase_has_one_to_three_runs():
    runs = "1 trap trap-1; 2 run chase-1 accuse-a; 3 run chase-2 accuse-b; 1 run chase-1 accuse-c"
    assert after(runs).runners == 0
    for moves in (
        *("1 run chase-1 accuse-a", "1 stop", "1 trap trap-1; 2 stop"),
        *("1 trap trap-1; 2 ask npc-1 npc-2", "1 trap trap-1; 2 run chase-1 npc-1"),
        "1 trap trap-1; 2 run chase-1 accuse-a; 3 run chase-1 accuse-a",
        f"{runs}; 2 run chase-1 accuse-d",
    ):
        assert refused(moves) == "M6", moves


@pytest.mark.parametrize("before", ["", "1 ask npc-1 npc-2;", "1 trap trap-1;"])
def test_m7_the_gang_may_answer_at_any_time_and_once(before):
    assert after(f"{before} {RIGHT}; reveal").summary()["solved"] is True
    assert refused(f"{before} unmask npc-1 accuse-c place-5; {RIGHT}") == "M7"


@pytest.mark.parametrize(
    "named", ["npc-1 accuse-c place-5", "npc-2 accuse-a place-5", "npc-2 accuse-c place-4"]
)
def test_m7_every_part_must_be_right(named):
    position = after(f"unmask {named}; reveal")
    assert (position.over, position.winners, position.summary()["culprit"]) == (True, (), "npc-2")


def test_m7_an_answer_names_one_card_of_each_kind():
    assert refused("unmask npc-2 place-5 accuse-c") == "M7"
    assert refused("unmask npc-2 npc-3 accuse-c place-5") == "M7"


@pytest.mark.parametrize(
    "moves", ["1 ask npc-1 npc-2", "1 trap trap-1", "1 trap trap-1; 2 run chase-1 place-1", "hint"]
)
def test_m8_nothing_that_was_heard_can_be_taken_back(moves):
    assert refused(f"{moves}; undo") == refused(f"{RIGHT}; undo") == "undo"
    assert after(f"{moves}; cross-off npc-1; undo").crossed_off == set()


def test_m10_players_come_and_go_and_the_clock_stays():
    position = after('1 ask npc-1 npc-2; 2 leave; join "Di"; 3 ask npc-1 npc-3')
    assert (position.seated, position.turn, position.turns_left) == ((1, 3, 4), 4, 10)


def test_a_record_reads_back_as_it_was_written_whatever_the_words():
    words = 'She said "no" # twice; \\ señor'
    match = replay(referee.record(MYSTERY, CASE)).match
    for entry in Wording("deed", words), Rename("npc-1", words), read_entry(SECRET, match.setup):
        match = match.then(entry)
    again = replay(read_record(write_record(match.setup, match.entries), lambda _: DECK))
    assert again.match.position == match.position
    assert [one.text for one in match.position.wordings] == [words, words]


def test_guests_get_the_secret_only_once_the_table_has_shown_it():
    opened = f'{MYSTERY}{CASE}\nwording secret.motive "Pie"\n{SECRET}\n'
    match = replay(referee.record(opened, f"1 ask npc-1 npc-2; {RIGHT}")).match
    assert "secret" not in public_record(match) and match.position.summary()["culprit"] is None
    assert SECRET in public_record(match.then(read_entry("reveal", match.setup)))
