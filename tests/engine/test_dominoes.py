from functools import partial

import pytest

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.record import replay
from tests.engine import referee
from tests.examples import DOMINOES

after, refused = partial(referee.after, DOMINOES), partial(referee.refused, DOMINOES)

OPENED = "1 play van-van;"
BONUS = OPENED + "2 play scooby-van;"
EMPTY_PILE = OPENED + "2 draw;" * 18
ONLY_SCOOBY_VAN_FITS = "".join(
    f"missing {tile};"
    for tile in TILES
    if ("van" in tile) + ("scooby" in tile) == 1 and tile != "van-van"
)


def table(players):
    return "game dominoes\n" + "player P\n" * players


def test_d1_five_tiles_each_for_two_to_five():
    assert len(TILES) == 28
    assert [referee.after(table(n)).pile for n in (2, 3, 4, 5)] == [18, 13, 8, 3]
    assert [replay(referee.record(table(n))).refusal.rule for n in (1, 6)] == ["D1", "D1"]


def test_d1_a_lost_tile_shrinks_the_pile():
    assert after("missing van-ghost").pile == 17
    assert after("missing van-ghost; found van-ghost").pile == 18


def test_d2_any_seat_opens_with_a_double():
    assert (after().turn, after("2 play van-van").turn) == (None, 1)
    assert refused("1 play van-ghost") == refused("1 draw") == "D2"


def test_d3_one_tile_a_turn_and_none_twice():
    assert refused(OPENED + "1 play van-ghost") == "D3"
    assert refused(OPENED + "2 play van-ghost; 1 play ghost-van") == "D3"


def test_d4_a_tile_joins_an_open_end():
    both = OPENED + "2 play van-ghost; 1 play van-fred; 2 play fred-ghost"
    assert refused(OPENED + "2 play fred-ghost") == refused(both) == "D4"
    assert refused(OPENED + "2 play van-ghost on ghost") == "D4"
    assert after(both + " on fred").open == {"van": 2, "ghost": 2}
    assert after(both + " on ghost").open == {"van": 2, "fred": 2}


@pytest.mark.parametrize("branching, van, ghost", [("all", 3, 3), ("first", 3, 1), ("none", 1, 1)])
def test_d5_doubles_branch(branching, van, ghost):
    position = after(OPENED + "2 play van-ghost; 1 play ghost-ghost", branching=branching)
    assert position.open == {"van": van, "ghost": ghost}


def test_d6_draw_while_there_is_a_pile_then_pass():
    position = after(OPENED + "2 draw; 2 draw")
    assert (position.tiles, position.pile, position.turn) == ((4, 7), 16, 2)
    assert refused(OPENED + "2 pass") == refused(EMPTY_PILE + "2 draw") == "D6"
    assert after(EMPTY_PILE + "2 pass").turn == 1


def test_d7_a_special_tile_takes_the_figure():
    assert after(OPENED).figure is None
    assert after("1 play scooby-scooby").figure == 1
    assert after(BONUS + "2 keep; 1 play scooby-fred").figure == 1


def test_d8_the_bonus():
    assert after(BONUS).turn == 2
    assert after(BONUS + "2 play van-fred").turn == after(BONUS + "2 keep").turn == 1
    assert (after(BONUS + "2 return").tiles, after(BONUS + "2 return").pile) == ((4, 3), 19)
    assert refused(BONUS + "2 draw") == refused(OPENED + "2 return") == "D8"
    assert after(BONUS + "2 play scooby-fred").turn == 2
    assert after(BONUS, bonus="new-holder").turn == 2
    assert after(BONUS + "2 play scooby-fred", bonus="new-holder").turn == 1


def test_d9_going_out_by_playing_or_returning():
    assert after("2 adjust -4;" + BONUS).ending == "out"
    assert after("2 adjust -3;" + BONUS + "2 return").winners == (2,)
    assert refused("2 adjust -4;" + BONUS + "1 draw") == "D9"


def test_d9_blocked_only_at_the_end_of_a_turn():
    assert not after(ONLY_SCOOBY_VAN_FITS + BONUS).over
    assert after(ONLY_SCOOBY_VAN_FITS + BONUS + "2 keep").ending == "blocked"


def test_d9_everybody_passes_in_a_row():
    assert after(EMPTY_PILE + "2 pass; 1 pass").ending == "all_passed"
    assert not after(EMPTY_PILE + "2 pass; 1 play van-fred; 2 pass").over


def test_d10_the_figure_is_worth_2():
    def ana_goes_out(bens_tiles, **rules):
        moves = f"1 adjust -3; 2 adjust {bens_tiles - 4:+};" + BONUS + "2 keep; 1 play van-fred"
        position = after(moves, **rules)
        return position.scores, position.winners

    assert ana_goes_out(1) == ((0, -1), (2,))
    assert ana_goes_out(2) == ((0, 0), (1,))
    assert ana_goes_out(1, winner="out") == ((0, -1), (1,))
    assert after("finish").winners == (1, 2)


def test_a_leavers_tiles_and_figure_go_back():
    position = referee.after(table(3), BONUS + "2 leave")
    assert (position.pile, position.figure, position.turn) == (17, None, 3)


def test_a_count_cannot_be_corrected_past_what_exists():
    assert refused("1 adjust -5") == refused("1 adjust +19") == "D1"
