import pytest

from mystery_engine.dooing.mystery.clues import Interview
from mystery_hardware.events import Button
from mystery_table.views import Board, Result
from mystery_table.virtual.demo import play_to_the_end
from tests.engine.test_mystery import CASE, MYSTERY, SECRET


def open_case(party, secret=SECRET):
    party.sit_down(f"{MYSTERY}{CASE}\n{secret}\n")
    party.choose("skip")


def slide(party):
    return party.screen.view.content


def to_midnight(party):
    party.make(*[f"{seat} end" for seat in (1, 2, 3, 4)] * 3)


@pytest.mark.parametrize("players", [1, 5])
def test_a_new_party_that_only_presses_ok_gets_a_mystery_and_plays_it_out(party, players):
    party.do(party.fingers.set_up("dooing", players))
    assert party.position.setup.rules["ending"] == "mystery"
    end = play_to_the_end(party.headless, "1", lambda *_: None).position
    assert len(end.people) == players and len(end.seated) == max(2, players)
    assert end.phase.culprit in end.inquiry.case.suspects
    assert isinstance(party.screen.view, Result)


def test_an_interview_is_told_and_a_tap_goes_on_without_a_press(party):
    open_case(party)
    party.tap("npc-1")
    assert str(slide(party).fact) == "You spot Muddy Boots and Glowing Paint."
    assert "the Foggy Pier" in str(slide(party).aside)
    party.tap("npc-3")
    assert party.lines[-2:] == ["1 play npc-1", "1 play npc-3"]


def test_an_undo_and_a_power_cut_keep_the_case_and_its_words(party):
    open_case(party)
    party.tap("npc-2")
    first = slide(party)
    party.press(Button.UNDO)
    assert party.position.inquiry.found == ()
    party.reboot()
    party.tap("npc-2")
    assert slide(party) == first
    party.reboot()
    assert [type(clue) for clue in party.position.inquiry.found] == [Interview]


def test_a_pencil_mark_is_saved_with_the_game(party):
    open_case(party)
    party.press(Button.LEFT)
    party.press(Button.RIGHT)
    party.press(Button.OK)
    party.reboot()
    assert party.position.inquiry.crossed_off == {"npc-2"}
    assert isinstance(party.screen.view, Board)


@pytest.mark.parametrize(("named", "solved"), [("npc-2", True), ("npc-4", False)])
def test_at_midnight_a_card_names_the_suspect_and_the_ending_explains(party, named, solved):
    open_case(party)
    to_midnight(party)
    party.tap(named)
    assert not party.position.over
    party.choose(f"vote {named}")
    assert party.position.solved is solved
    seen = []
    while party.fingers.offers("go-on"):
        seen.append(slide(party))
        party.press(Button.OK)
    names = [one.name for one in seen]
    assert names[not solved :][:2] == ["unmasking", "confession"]
    assert "The Land Agent" in str(seen[not solved].fact)
    assert str(seen[-1].title) == "What you missed"


def test_the_buttons_alone_can_answer_and_a_stream_of_presses_cannot(party):
    open_case(party)
    to_midnight(party)
    party.wait(2)
    for _ in range(6):
        party.do(party.fingers.press(Button.OK))
    assert not party.position.over
    party.reboot()
    for button in Button.RIGHT, Button.OK, Button.LEFT:
        party.press(button)
    assert party.lines[-1] == "vote npc-2"


def test_a_rematch_is_a_new_case(party):
    party.do(party.fingers.set_up("dooing", 1))
    first = play_to_the_end(party.headless, "1", lambda *_: None).position.inquiry.case
    for _ in range(20):
        party.press(Button.OK)
        if party.table.game and not party.position.over:
            break
    second = party.position.inquiry.case
    assert second.crime != first.crime and second.alone


def test_a_card_can_be_asked_about_without_giving_its_clue(party):
    open_case(party)
    party.press(Button.RIGHT)
    party.tap("npc-2")
    assert "Playing it is an interview." in map(str, party.screen.view.lines)
    assert party.position.inquiry.found == ()


def test_an_undo_or_a_mend_leads_back_to_the_board_and_not_to_the_opening(party):
    open_case(party)
    party.make("1 end", "2 end")
    for _ in range(2):
        party.press(Button.UNDO)
        assert isinstance(party.screen.view, Board)
    party.make("1 play acquit-a")
    party.table.game.apply([party.entry("1 end before 1")])
    party.reboot()
    assert isinstance(party.screen.view, Board)
