"""What a party changes ends when it has gone, and the next party sees nothing of it."""

import pytest

from mystery_hardware.events import Button
from mystery_table.cafe.languages import LANGUAGE
from mystery_table.cafe.sound_and_motion import VOLUME
from mystery_table.table import idleness
from tests.examples import DOMINOES


def title(party):
    return party.table.flow.translator(party.screen.view.title)


def chosen(party):
    table = party.table
    return table.flow.language, table.volume, party.screen.calm


def make_it_ours(party):
    party.open_menu()
    party.choose("sound", "mute", "motion", "back", "language es")


OURS, THE_TABLES = ("es", 0, True), ("en", 0.7, False)


def test_a_partys_choices_last_from_game_to_game_and_end_when_it_has_gone(party):
    party.sit_down(DOMINOES + "finish\n")
    make_it_ours(party)
    party.reboot()
    party.choose("done")
    assert (chosen(party), title(party)) == (OURS, "¿A qué jugamos?")
    party.wait(idleness.HOME)
    assert chosen(party) == THE_TABLES and party.store.preferences.get(LANGUAGE) == "en"


@pytest.mark.parametrize("answer, wanted", [("resume", OURS), ("clear", THE_TABLES)])
def test_a_parked_games_choices_come_back_only_with_its_party(party, answer, wanted):
    party.sit_down(DOMINOES + "1 play van-van\n")
    make_it_ours(party)
    party.wait(idleness.GAME)
    assert chosen(party) == THE_TABLES
    party.reboot()
    party.choose(answer)
    assert chosen(party) == wanted


def test_the_first_screen_offers_the_other_language_in_its_own_words(party):
    assert party.screen.view.items[-1].text == "Español"
    party.choose("language es")
    assert party.screen.view.items[-1].text == "English"
    party.choose("dominoes", "2")
    party.press(Button.OK)
    assert party.table.game.setup.name(1) == "Búho"


@pytest.mark.parametrize("leaving", ["invitation", "switched off", "disk full"])
def test_choices_made_with_no_game_end_too(party, leaving):
    if leaving == "invitation":
        party.wait(idleness.HOME)
    make_it_ours(party)
    assert chosen(party) == OURS
    party.store.database.read(f"PRAGMA query_only = {leaving == 'disk full'}")
    party.reboot() if leaving == "switched off" else party.wait(idleness.HOME)
    party.wait(3)
    assert chosen(party) == THE_TABLES


def test_staff_keep_their_language_and_can_overrule_a_partys_sound(party):
    party.sit_down(DOMINOES)
    make_it_ours(party)
    party.open_menu()
    party.choose("staff")
    assert chosen(party) == THE_TABLES
    party.press(Button.UNDO)
    assert chosen(party) == OURS
    party.store.preferences.set(VOLUME, 20)
    party.wait(3)
    assert chosen(party) == ("es", 0.2, True)


@pytest.mark.parametrize("leaving", ["done", "walked away", "match cleared"])
def test_last_result_goes_with_its_party(party, leaving):
    party.sit_down(DOMINOES + "1 adjust -4\n1 play van-van\n" * (leaving == "match cleared"))
    if not party.position.over:
        party.open_menu()
        party.choose("finish")
    if leaving == "done":
        party.choose("done", "last-result")
        assert party.screen.view.match.setup.name(1) == "Ana"
        party.choose("back")
    party.wait(idleness.RESULT)
    party.choose("wake", *["clear"] * (leaving == "match cleared"))
    assert title(party) == "What shall we play?" and not party.fingers.offers("last-result")
    party.open_menu()
    assert not party.fingers.offers("last-result")


@pytest.mark.parametrize("by_the_menu", [False, True])
def test_whoever_clears_a_paused_game_is_a_new_party(party, by_the_menu):
    party.sit_down(DOMINOES + "finish\n")
    make_it_ours(party)
    party.choose("rematch", "start")
    party.wait(idleness.DIM)
    party.press(Button.OK)
    if by_the_menu:
        party.open_menu()
    party.choose("put-away" if by_the_menu else "clear")
    assert chosen(party) == THE_TABLES and not party.fingers.offers("last-result")
    assert party.screen.view.items[-1].text == "Español"
