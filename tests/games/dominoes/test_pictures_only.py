"""Children who cannot read are shown the deal, can get help, and can put a slip right."""

import pytest

from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.draw.pen import Pen
from mystery_table.games.dominoes.stages import Topic
from mystery_table.views import Board
from tests.examples import DOMINOES
from tests.games.dominoes.deals import FIRST


def in_pictures(party, record):
    party.sit_down(record)
    party.open_menu()
    party.choose("pictures")


def pages(party):
    """Turns the pages with OK, and checks that each is spoken and has no letters."""
    said, topics = [], []
    party.loop.on_outcome = lambda outcome: said.extend(outcome.said)
    while not isinstance(view := party.screen.view, Board):
        topics.append(view.content.topic)
        words = "".join(Translator()(one.text) for one in party.loop.painter.written)
        assert not any(map(str.isalpha, words)) and party.table.scene.lines()
        party.press(Button.OK)
    assert said
    return topics


def drawn(party, monkeypatch, method):
    """Lists the name and place of each picture or sign on the screen."""
    found = []
    monkeypatch.setattr(Pen, method, lambda _, name, rect, *__, **___: found.append((name, rect)))
    party.loop.painter.paint(party.screen, Translator(), 0)
    return found


def test_the_deal_is_shown_and_help_opens_at_the_lesson_that_is_needed(party):
    party.choose("dominoes", "3", "pictures")
    assert pages(party) == [Topic.MIX, Topic.DEAL]
    party.choose("help")
    assert pages(party) == list(Topic)[2:]
    party.make("1 play van-van", "2 play scooby-van")
    party.choose("help")
    assert pages(party)[0] is Topic.FIGURE


@pytest.mark.parametrize("first, winner", [((), "out"), (("switches", "use"), "lowest")])
def test_the_first_one_out_wins_unless_the_party_has_chosen_its_rules(party, first, winner):
    party.choose("dominoes", "2", *first, "pictures")
    assert party.table.game.setup.rules["winner"] == winner


def test_a_tile_that_was_tapped_for_the_wrong_seat_can_be_claimed(party):
    party.choose("dominoes", "2", "hands", "known", "pictures")
    party.tap(*FIRST, "ghost-ghost", FIRST[0])
    party.choose("mine")
    assert party.position.holder(FIRST[0]) == 2 and party.screen.view.pictures_only


def test_a_tile_that_went_to_the_wrong_seat_after_an_untapped_one_is_put_right(party):
    in_pictures(party, DOMINOES + "1 play van-van\n")
    party.tap("van-ghost")
    party.choose("check")
    assert party.screen.view.pictures_only
    party.tap("fred-van")
    party.choose("2 play fred-van before 1")
    assert party.position.tiles == (3, 4)


def test_in_a_bonus_the_tick_is_on_ok_and_nowhere_else(party, monkeypatch):
    in_pictures(party, DOMINOES + "1 play van-van\n2 play scooby-van\n")
    [tick] = [rect for name, rect in drawn(party, monkeypatch, "sign") if name == "ok"]
    assert party.loop.painter.touched(tick.center).button is Button.OK


@pytest.mark.parametrize("pictures", [False, True])
def test_the_winners_star_is_large_although_they_hold_the_figure(party, monkeypatch, pictures):
    won = DOMINOES + "1 adjust -4\n1 play scooby-scooby\n"
    in_pictures(party, won) if pictures else party.sit_down(won)
    [star] = [rect for name, rect in drawn(party, monkeypatch, "picture") if name == "star"]
    assert star.w >= 18
