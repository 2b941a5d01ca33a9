"""Check the table, and a child's burst of draws."""

import pytest

from mystery_hardware.events import Button
from tests.examples import DOMINOES
from tests.games.dominoes.deals import resume


def test_an_untapped_tile_goes_in_where_it_was_laid(party):
    # Ben laid Fred-Van without a tap, so Ana's next tile was counted as his.
    resume(party, DOMINOES + "1 play van-van\n2 play van-ghost\n")
    party.choose("check")
    party.tap("fred-van")
    [bens] = [one for one in party.screen.view.items if str(one.text).startswith("Ben, before")]
    party.choose(bens.key)
    assert [str(step.move) for step in party.table.game.match.steps] == [
        "1 play van-van",
        "2 play fred-van",
        "1 play van-ghost",
    ]
    party.choose("undo")
    assert party.position.tiles == (4, 4)


def test_a_counted_or_impossible_tile_changes_nothing(party):
    resume(party, DOMINOES + "1 play van-van\n")
    party.choose("check")
    party.tap("van-van")
    assert party.note.startswith("That one is counted.")
    party.tap("velma-fred")
    assert party.note.startswith("That tile cannot") and len(party.lines) == 1


@pytest.mark.parametrize("gap", [0.2, 0.8], ids=["draws", "draws, then passes to the end"])
def test_a_burst_of_presses_is_noticed_and_taken_back_with_one(party, gap):
    resume(party, DOMINOES + "1 play van-van\n")
    notes = set()
    for _ in range(24):
        party.wait(gap)
        party.do(party.fingers.press(Button.OK))
        notes.add(party.note)
    assert "That is a lot of presses! UNDO takes them all back at once." in notes
    party.choose("undo")
    assert (party.position.tiles, party.position.turn) == ((4, 5), 2)
