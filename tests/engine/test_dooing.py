from functools import partial

import pytest

from mystery_engine.dooing.cards import Scoring
from mystery_engine.dooing.phases import Scored
from mystery_engine.game import Refusal
from mystery_engine.record import replay
from tests.engine import referee
from tests.examples import DOOING, RECORDS

after, refused = partial(referee.after, DOOING), partial(referee.refused, DOOING)

ROUND = "1 end; 2 end; 3 end; 4 end;"
MONSTER = "1 play npc-2; 1 monster place-1;"
TRAP = "1 play npc-2; 1 trap trap-2 bribe-7 2;"
ACCUSED = TRAP + "2 stop; 1 accuse accuse-a npc-2;"
CAST = ["scooby", "shaggy", "velma", "daphne", "fred"]
CAST += [f"guest-{n}" for n in range(1, 6)] + [f"extra-{n}" for n in range(1, 9)]


def table(*hands):
    return "game dooing\n" + "".join(f"player P: {', '.join(hand)}\n" for hand in hands)


def dealt(cards, players):
    return table(*(cards[seat::players] for seat in range(players)))


def test_the_worked_example():
    position = referee.after((RECORDS / "worked-example.game").read_text())
    assert (position.scores, position.turn) == ((11, 10, 3, 5), 1)


@pytest.mark.parametrize("players, each", [(2, 5), (3, 3), (4, 3), (5, 2), (9, 2), (10, 1)])
def test_c1_characters_each(players, each):
    assert referee.after(dealt(CAST[: players * each], players)).turn == 1
    assert replay(referee.record(dealt(CAST[: players * each - 1], players))).refusal.rule == "C1"


@pytest.mark.parametrize(
    "header",
    [
        dealt(CAST[1:10], 3),
        dealt([*CAST[:8], "extra-1"], 3),
        dealt([*CAST[:9], *CAST[10:13]], 4),
        dealt([*CAST[:9], "scooby"], 2),
        dealt([*CAST[:9], "npc-1"], 2),
        dealt(CAST[:5], 1),
        dealt(CAST[:11], 11),
    ],
    ids=["no Scooby", "3 guests", "4 guests at 4", "dealt twice", "an NPC", "alone", "eleven"],
)
def test_c1_a_bad_deal_cannot_start(header):
    assert replay(referee.record(header)).refusal.rule == "C1"


def test_c1_a_copy_counts_as_its_character():
    assert after("1 end; 2 end; 3 play bribe-2").scores == (0, 0, 3, 0)


def test_c2_turns_run_left_from_seat_1():
    assert [after(ROUND[: 7 * n]).turn for n in range(5)] == [1, 2, 3, 4, 1]
    assert refused("2 location place-1") == "C2"
    assert refused(MONSTER + "3 chase chase-1") == "C2"


def test_c3_a_reshuffle_frees_only_earlier_turns():
    assert refused("1 location place-1; 1 end; 2 location place-1") == "C3"
    assert refused("1 location place-1; reshuffle; 1 location place-1") == "C3"
    assert refused("1 play npc-1; 1 end; reshuffle; 2 play npc-1") == "C3"
    assert after("1 location place-1; 1 end; reshuffle; 2 location place-1").scores[:2] == (3, 3)


def test_c3_a_reshuffle_changes_nothing_else():
    moves = TRAP + "reshuffle; 2 stop; reshuffle; 1 accuse accuse-a npc-2; reshuffle; 1 unmask"
    assert after(moves).over


def test_c4_effects_reach_everyone_and_add_up():
    assert after("1 play npc-2").scores == (0, 0, 0, 0)
    assert after("1 play npc-2; 1 end; 2 location place-1").scores == (0, 4, 0, 0)
    assert after("1 play npc-3; 1 play npc-4; 1 trap trap-2 bribe-7 2").scores == (6, 3, 0, 0)
    [score] = after("1 play npc-5; 1 play npc-6; 1 monster place-1; 2 chase chase-1").happened
    assert score == Scored(2, "chase-1", Scoring.CHASE, 2, 1, (("npc-5", -1), ("npc-6", 1)))
    assert score.points == 3


def test_c4_a_card_never_scores_below_0():
    assert Scored(1, "bribe-3", Scoring.BRIBE, 1, 0, (("npc", -2),)).points == 0


def test_c5_a_location_scores_3_outside_a_chase():
    assert after("1 location place-1").scores == (3, 0, 0, 0)
    assert refused("1 location bribe-2") == "C5"
    assert refused(MONSTER + "2 location place-2") == "C12"


def test_c6_a_monster_needs_an_npc_and_starts_a_chase():
    assert refused("1 monster place-1") == "C6"
    position = after(MONSTER)
    assert (position.scores, position.turn, position.phase.count) == ((6, 0, 0, 0), 2, 1)


def test_c7_a_bribe_alone_must_name_you():
    assert after("1 play bribe-2").scores == (3, 0, 0, 0)
    assert refused("1 play bribe-1") == "C7"


def test_c8_a_trap_scores_for_both_and_starts_at_the_bribed():
    position = after("1 trap trap-2 bribe-1 4")
    assert (position.scores, position.turn, position.phase.count) == ((5, 0, 0, 2), 4, 2)


@pytest.mark.parametrize(
    "move",
    [
        "trap trap-1 bribe-7 2",
        "trap trap-2 bribe-7 3",
        "trap trap-2 bribe-2 1",
        "trap trap-2 chase-1 2",
        "play trap-2",
    ],
)
def test_c8_refusals(move):
    assert refused(f"1 {move}") == "C8"


def test_c9_a_chase_card_adds_the_count():
    assert after(MONSTER + "2 chase chase-1; 3 chase chase-13").scores == (6, 3, 4, 0)
    assert after(TRAP + "2 chase chase-1").scores == (5, 6, 0, 0)


def test_c10_names_anyone_and_everyone_but():
    assert refused(MONSTER + "2 chase chase-2") == "C10"
    velma_is_up = MONSTER + "2 chase chase-1; 3 chase chase-4"
    assert after(velma_is_up).turn == 4
    assert refused(velma_is_up, everyone_but="player") == "C10"


def test_c10_velma_and_her_copy_are_nobody_but_velma():
    header = table(CAST[:2], ["velma", "extra-1"], CAST[3:5], CAST[5:7], CAST[7:9])
    assert referee.refused(header, MONSTER + "2 chase chase-4") == "C10"


def test_c11_a_chase_goes_round_until_somebody_stops():
    lap = MONSTER + "2 chase chase-1; 3 chase chase-5; 4 chase chase-9; 1 chase chase-13;"
    assert after(MONSTER + "2 stop").turn == 1
    assert after(lap).turn == 2
    assert after(lap + "1 end", chase_laps="one").turn == 2
    assert refused("1 stop") == refused(MONSTER + "2 end") == "C11"


def test_c12_chase_cards_belong_to_chases():
    assert refused("1 play chase-1") == refused("1 chase chase-1") == "C12"
    assert refused(MONSTER + "2 play bribe-1") == refused(MONSTER + "2 chase bribe-1") == "C12"
    assert after("1 play chase-1", loose_chase="yes").scores == (2, 0, 0, 0)
    assert refused("1 play chase-6", loose_chase="yes") == "C10"


@pytest.mark.parametrize(
    "moves",
    [
        MONSTER + "2 stop; 1 accuse accuse-a npc-2",
        TRAP + "1 accuse accuse-a npc-2",
        TRAP + "2 stop; 2 accuse accuse-a npc-2",
        TRAP + "2 stop; 1 location place-1; 1 accuse accuse-a npc-2",
        TRAP + "2 stop; 1 accuse accuse-a npc-1",
        ACCUSED + "2 acquit acquit-a; 1 accuse accuse-b npc-2",
    ],
)
def test_c13_only_the_trapper_at_once_and_an_npc_in_play(moves):
    assert refused(moves) == "C13"


def test_c14_an_acquittal_scores_5_and_the_turn_goes_on():
    position = after(ACCUSED + "3 acquit acquit-a")
    assert (position.scores, position.turn, position.npcs) == ((5, 2, 5, 0), 1, ())
    assert refused(ACCUSED + "3 acquit acquit-b") == refused(ACCUSED + "1 end") == "C14"
    assert after(ACCUSED + "1 acquit acquit-a").scores[0] == 10
    assert refused(ACCUSED + "1 acquit acquit-a", accuser_acquits="no") == "C14"


def test_c14_the_npc_comes_back_from_the_next_turn():
    assert refused(ACCUSED + "3 acquit acquit-a; reshuffle; 1 play npc-2") == "C14"
    assert after(ACCUSED + "3 acquit acquit-a; 1 end; 2 play npc-2").npcs == ("npc-2",)


def test_c14_a_lost_acquittal_retires_its_accusation():
    assert refused("missing acquit-a;" + ACCUSED[:-1]) == "C14"
    assert after("missing acquit-a; found acquit-a;" + ACCUSED + "1 unmask").over


def test_c15_unmasking_ends_the_game_and_ties_share():
    position = after(ACCUSED + "1 unmask")
    assert (position.scores, position.winners, position.turn) == ((10, 2, 0, 0), (1,), None)
    assert after("3 adjust +10;" + ACCUSED + "1 unmask").winners == (1, 3)
    assert refused(ACCUSED + "1 unmask; reshuffle") == refused("1 unmask") == "C15"
    assert after(ACCUSED + "1 unmask; undo; 2 acquit acquit-a").turn == 1


def test_c16_the_timed_game():
    assert refused(ACCUSED[:-1], ending="timed") == "C16"
    assert after("open-accusations;" + ACCUSED + "1 unmask", ending="timed").over
    assert refused("1 end; open-accusations", ending="timed") == refused("last-round") == "C16"
    assert not after("last-round; 1 end; 2 end; 3 end", ending="timed").over
    assert after("last-round;" + ROUND, ending="timed").ending == "time_up"


def test_a_forgotten_end_of_turn_moves_the_plays_one_seat_on():
    slip = "1 location place-2;" + MONSTER + "2 chase chase-1; 3 stop; 1 end before 4;"
    assert (after(slip).scores, after(slip).turn) == ((3, 6, 3, 0), 2)
    assert after(slip + "undo").scores == (9, 3, 0, 0)
    assert refused("1 play bribe-2; 1 end before 1") == "C7"


def test_a_player_who_leaves_is_skipped_and_cannot_win():
    assert after("2 leave; 1 end").turn == after(MONSTER + "2 leave").turn == 3
    assert after(MONSTER + "1 leave").offers()[0].verb == "end"
    assert after("1 location place-1; 1 leave; finish").winners == (2, 3, 4)
    assert after("1 leave; 2 leave; 3 leave").winners == (4,)
    assert refused("2 leave; 1 trap trap-2 bribe-7 2") == "C8"


def test_a_tap_refused_in_a_chase_advises_the_chaser():
    with pytest.raises(Refusal, match="Ben may play a Chase card, or choose No card"):
        after(MONSTER).readings("bribe-1")
