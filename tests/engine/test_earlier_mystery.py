from functools import partial

import pytest

from mystery_engine.dooing.earlier_mystery.clues import Cleared, Interview, Search, Trace
from mystery_engine.dooing.earlier_mystery.phases import Conference
from mystery_engine.game import Malformed
from mystery_engine.record import read_record, replay, write_record
from tests.engine import referee
from tests.examples import DOOING
from tests.published import public_record

CASE = (
    "case scene:place-1 places:place-2,place-3 suspects:npc-1,npc-2,npc-3,npc-4"
    " evidence:accuse-a,accuse-b,accuse-c,accuse-d rounds:3 meter:3 searches:1"
)
SECRET = (
    "secret culprit:npc-2 motive:ring"
    " interview:npc-1:place-2:accuse-a,accuse-b interview:npc-2:place-2:accuse-a,accuse-c"
    " interview:npc-3:place-3:accuse-b,accuse-d interview:npc-4:place-3:accuse-c,accuse-d"
    " search:place-2:npc-1 glimpse:place-3:accuse-d:yes"
    " trace:accuse-a:yes trace:accuse-b:no trace:accuse-c:yes trace:accuse-d:no"
)
MYSTERY = DOOING + "rule ending mystery\n"
OPENED = f"{MYSTERY}{CASE}\n{SECRET}\n"
COUPLE = """game dooing
rule ending mystery
player Ann: velma, scooby, guest-1, guest-2, guest-3
player Ben: shaggy, daphne, fred, guest-4, guest-5
"""
after, refused = partial(referee.after, OPENED), partial(referee.refused, OPENED)

ROUND = "1 end; 2 end; 3 end; 4 end;"
TRAPPED = "1 play npc-1; 1 play npc-2; 1 play npc-3; 1 trap trap-2 bribe-7 2; 2 stop;"
WRONG = TRAPPED + "1 accuse accuse-a npc-1;"
MUD = Trace("accuse-a", True)


def match_after(moves):
    return replay(referee.record(OPENED, moves)).match


def test_m1_the_case_comes_first_once_and_cannot_be_taken_back():
    assert referee.refused(MYSTERY, "1 end") == "M1"
    assert refused(CASE) == refused(SECRET) == "M1"
    assert referee.refused(MYSTERY, f"{CASE}; 1 end; {SECRET}") == "M1"
    assert referee.refused(MYSTERY, f"{CASE}; secret culprit:npc-5") == "M1"
    assert refused("1 end; undo; undo") == "undo"
    assert referee.refused(DOOING, CASE) == "C3"


@pytest.mark.parametrize(
    "line",
    [
        "case",
        CASE + " colour:red",
        CASE + " rounds:0",
        CASE + " first:5",
        CASE + " scene:npc-1",
        CASE + " suspects:npc-1,npc-1",
        "secret",
        "secret culprit:npc-1 trace:accuse-a:maybe",
        "secret culprit:npc-1 rumour:npc-2",
    ],
)
def test_m1_a_bad_case_is_malformed(line):
    with pytest.raises(Malformed):
        referee.record(MYSTERY, line)


def test_m1_a_case_is_written_as_it_was_read():
    match = match_after(WRONG)
    again = replay(read_record(write_record(match.setup, match.entries))).match
    assert again.position == match.position and str(again.entries[1]) == SECRET


def test_m2_the_case_says_who_starts_each_round():
    moves = f"{CASE} first:3; {SECRET}; 3 end; 4 end; 1 end"
    assert referee.after(MYSTERY, moves).inquiry.round == 1
    assert referee.after(MYSTERY, moves + "; 2 end").inquiry.round == 2


def test_m3_an_npc_is_interviewed():
    found = after("1 play npc-3").happened
    assert found == (Interview("npc-3", "place-3", ("accuse-b", "accuse-d")),)


def test_m4_a_location_is_searched_but_only_one_a_round():
    position = after("1 location place-2; 1 location place-3")
    assert position.inquiry.found == (Search("place-2", ("npc-1",)),)
    assert (position.scores[0], position.inquiry.meter) == (6, 1)
    assert len(after(f"1 location place-2; {ROUND} 1 location place-3").inquiry.found) == 2


def test_m4_the_scene_of_the_crime_gives_one_trace():
    moves = f"1 location place-1; {ROUND} reshuffle; 1 location place-1"
    assert after(moves).inquiry.found == (MUD,)


def test_m5_a_full_meter_drops_the_next_trace():
    chase = "1 play npc-1; 1 monster place-2; 2 chase chase-1;"
    assert after(chase).inquiry.meter == 2
    position = after(chase + "3 chase chase-5")
    assert (position.happened[-1], position.inquiry.meter) == (MUD, 0)


def test_m6_an_acquittal_alone_is_a_red_herring():
    position = after("1 play acquit-a")
    assert (position.scores[0], position.inquiry.meter) == (2, 1)
    assert refused("1 play acquit-a; 1 play acquit-a") == "C3"


def test_m7_a_right_accusation_wins_for_everybody_at_once():
    before, position = after(TRAPPED), after(TRAPPED + "1 accuse accuse-a npc-2")
    assert position.scores[0] == before.scores[0] + 10
    assert (position.ending, position.winners) == ("caught", (1, 2, 3, 4))
    assert position.best_detectives == (1,)


def test_m7_an_accusation_still_needs_a_trap_and_a_suspect_in_play():
    assert refused("1 play npc-2; 1 accuse accuse-a npc-2") == "C13"
    assert refused(TRAPPED + "1 accuse accuse-a npc-4") == "C13"


def test_m8_a_wrong_accusation_clears_the_suspect_and_costs_a_round():
    position = after(WRONG)
    assert (position.happened, position.inquiry.rounds) == ((Cleared("npc-1"),), 2)
    assert after(WRONG + "3 acquit acquit-a").scores[2] == 5
    assert after(WRONG + "1 stop; 1 end").turn == 2
    assert refused(WRONG + "1 unmask") == "C14"
    assert refused(WRONG + "1 stop; confer; vote npc-1") == "M8"


def test_m8_in_the_last_round_it_brings_midnight_with_the_end_of_the_turn():
    assert after(ROUND * 2 + WRONG + "1 stop; 1 end").phase == Conference(1)


def test_m8_a_second_wrong_accusation_loses():
    again = f"{WRONG} 1 stop; {ROUND} reshuffle; 1 trap trap-2 bribe-7 2; 2 stop;"
    position = after(again + "1 accuse accuse-b npc-3")
    assert (position.ending, position.winners, position.phase.culprit) == ("escaped", (), "npc-2")


def test_m9_at_midnight_the_gang_names_one_suspect():
    assert refused("vote npc-2") == refused(ROUND * 3 + "1 play npc-1") == "M9"
    assert refused(ROUND * 3 + "vote npc-5") == "M9"
    assert str(after(ROUND * 3).readings("npc-4")[0][0]) == "vote npc-4"
    assert after(ROUND * 3 + "vote npc-2").winners == (1, 2, 3, 4)
    assert after("confer; vote npc-1").winners == ()


def test_m10_the_last_player_plays_two_hands():
    opened = f"{COUPLE}{CASE}\n{SECRET}\n"
    position = referee.after(opened, "1 leave; 1 end; 2 end")
    assert (position.inquiry.spare_hand, position.inquiry.round) == (1, 2)
    assert referee.after(opened, "1 leave; 2 leave").ending == "called_off"
    assert referee.after(COUPLE, f"{CASE} alone:yes").inquiry.spare_hand == 2


def test_m12_the_gang_keeps_its_turns_when_the_table_changes():
    assert after("2 leave; 3 leave").inquiry.rounds == 6
    joiners = 'join "E" extra-3; join "F" extra-4; join "G" extra-5'
    assert referee.after(MYSTERY, f"{CASE} rounds:5; {joiners}").inquiry.rounds == 4
    assert after("1 leave; 2 end; 3 end; 4 end").inquiry.round == 2


def test_m12_the_table_finds_a_missing_cards_clue_and_its_suspect_can_be_accused():
    lost = "missing npc-2; missing place-2; missing place-3;"
    assert [clue.suspect for clue in after(lost + ROUND).inquiry.found] == ["npc-2"]
    assert len(after(lost + "confer").inquiry.found) == 3
    accused = "1 trap trap-2 bribe-7 2; 2 stop; 1 accuse accuse-a npc-2"
    assert after(lost + ROUND + accused).solved


def test_a_suspect_is_crossed_off_and_back_on_by_hand():
    crossed = after("cross-off npc-1; cross-off npc-2; cross-off npc-1").inquiry.crossed_off
    assert crossed == {"npc-2"}


def test_an_undo_gives_the_same_clue_and_marks_only_what_cannot_be_unseen():
    again = match_after("1 location place-1; undo; 1 location place-1")
    assert again.position.inquiry.found == (MUD,) and not again.corrected
    assert match_after(WRONG + "undo").corrected
    assert match_after("confer; vote npc-1; undo; vote npc-2").corrected


def test_the_public_view_has_the_clues_found_and_no_secret():
    match = match_after(WRONG + "1 stop; 1 location place-2; undo")
    public = match.public()
    assert all(step.after.inquiry.secret is None for step in public.steps)
    assert public.position.inquiry.found == match.position.inquiry.found
    text = public_record(match)
    assert "secret" not in text.split("player Di")[1] and "1 location" not in text
    assert replay(read_record(text)).match.position.scores == match.position.scores
    assert SECRET in public_record(match_after("confer; vote npc-1"))
