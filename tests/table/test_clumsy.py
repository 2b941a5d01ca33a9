"""A family that presses twice, taps in the wrong order and does not look at the screen."""

import pytest

from mystery_engine.phrase import Translator
from mystery_engine.record import read_entry
from mystery_hardware.events import Button
from mystery_table.views import Result
from tests.examples import DOMINOES, DOOING

say = Translator()


def ana_goes_out(party):
    party.sit_down(DOMINOES)
    party.make("1 play scooby-scooby")
    # Each special tile earns a bonus.
    party.tap("scooby-van", "scooby-fred", "scooby-ghost", "van-van")
    assert isinstance(party.screen.view, Result)


def recount(party, seat, way):
    party.open_menu()
    party.choose("adjust", seat, way, "save")


def test_a_doubled_press_does_not_draw_for_the_next_player(party):
    party.sit_down(DOMINOES)
    party.make("1 play scooby-scooby", "1 return")
    party.do(party.fingers.press(Button.OK))
    assert party.position.tiles == (3, 5)


def test_tiles_are_drawn_as_fast_as_ok_is_pressed(party):
    party.sit_down(DOMINOES)
    party.make("1 play van-van", "2 draw")
    party.do(party.fingers.press(Button.OK))
    assert party.position.tiles == (4, 7)


def test_a_game_that_ended_too_soon_survives_a_press_that_was_meant_as_a_draw(party):
    ana_goes_out(party)
    party.press(Button.OK)
    party.tap("fred-van")
    assert party.screen.note.rule == "D2"
    party.press(Button.UNDO)
    recount(party, "1", "more")
    assert (party.position.tiles, party.position.turn) == ((1, 5), 2)


def test_the_opening_double_starts_a_rematch(party):
    ana_goes_out(party)
    party.choose("rematch")
    party.make("2 play van-van")
    assert party.lines == ["2 play van-van"]


def test_a_player_who_was_given_a_draw_too_many_can_still_go_out(party):
    party.sit_down(DOMINOES)
    party.make("2 play van-van", "1 draw")
    party.tap("scooby-van")
    party.make("1 play scooby-scooby", "1 play scooby-fred", "1 play scooby-ghost")
    party.tap("velma-van")
    assert party.position.tiles == (1, 4)
    recount(party, "1", "less")
    assert (party.position.winners, party.position.scores) == ((1,), (-2, 4))


def test_a_bribe_for_somebody_else_is_told_to_wait_for_its_trap(party):
    party.sit_down(DOOING)
    party.tap("bribe-1")
    assert "tap the Trap first" in party.note


def test_a_bribe_that_came_before_its_trap_is_asked_for_again(party):
    party.sit_down(DOOING)
    party.tap("bribe-7", "trap-2")
    assert "Tall Sandwich, tap it again" in say(party.screen.view.lines[-1])


def test_a_question_that_nobody_noticed_does_not_lose_its_tile(party):
    party.sit_down(DOMINOES)
    party.make("1 play van-van", "2 play fred-van", "1 play van-ghost")
    party.tap("fred-ghost", "velma-van")
    assert party.note == "Answer this first. Or press UNDO to take Fred-Ghost back."
    party.choose("2 play fred-ghost on fred")
    party.tap("velma-van")
    assert party.position.tiles == (2, 3)


def test_a_chase_card_after_a_hasty_ok_points_to_undo(party):
    party.sit_down(DOOING)
    party.make("1 play npc-2", "1 monster place-1", "2 stop")
    party.tap("chase-5")
    assert party.note.endswith("press UNDO.")


@pytest.mark.parametrize(
    ("tapped", "meant"),
    [("place-2", "1 location place-2"), ("bribe-7", "1 trap trap-2 bribe-7 2")],
)
def test_one_undo_takes_back_a_mended_tap_with_all_that_it_implied(party, tapped, meant):
    party.sit_down(DOOING)
    party.make("1 play npc-2", "1 monster place-1")
    in_the_chase = party.position
    party.tap(tapped)
    party.choose("chase-is-over")
    party.make(meant)
    assert party.lines[-2:] == ["2 stop", meant]
    party.choose("undo")
    assert party.position == in_the_chase


def test_a_count_is_corrected_after_everybody_has_passed(party):
    """With a tile lost unnoticed, somebody presses for a draw that is not there."""
    party.sit_down(DOMINOES)
    game = party.table.game
    game.apply([read_entry(line, game.setup) for line in ["1 play van-van", *["2 draw"] * 18]])
    party.make("2 pass", "1 pass")
    recount(party, "2", "less")
    assert (party.position.over, party.position.scores) == (True, (4, 22))
    recount(party, "1", "more")
    assert (party.position.over, party.position.scores) == (True, (5, 22))


def test_a_name_with_its_own_punctuation_gets_no_full_stop(party):
    party.sit_down(DOOING)
    party.make("1 play npc-2", "1 monster place-1", "2 chase chase-5")
    party.choose("undo")
    assert party.note.endswith("Run! Ben, pick up Run!")


def test_mum_and_dad_are_told_apart_in_the_list_of_names(party):
    party.choose("dominoes", "2", "names")
    family = {"mum", "dad", "grandma", "grandpa"}
    assert len({item.emblem for item in party.screen.view.items if item.key in family}) == 4
