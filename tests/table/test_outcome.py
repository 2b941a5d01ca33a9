from mystery_hardware.events import Button, Press, Tap
from mystery_table.virtual.box import tag_on
from tests.examples import DOOING


def tap(party, card):
    return party.table.handle(Tap(tag_on("dooing", card).uid))


def test_one_tap_has_one_outcome_with_all_that_it_implied(party):
    party.sit_down(DOOING)
    party.tap("npc-1", "place-1")
    outcome = tap(party, "bribe-2")
    assert list(map(str, outcome.entries)) == party.lines[-2:] == ["2 stop", "1 play bribe-2"]
    assert [step.move for step in outcome.steps] == list(outcome.entries)
    assert outcome.match is party.table.game.match and not outcome.took_back

    undo = party.table.handle(Press(Button.UNDO))
    assert (undo.took_back, undo.steps, undo.undone) == (True, (), outcome.entries[::-1])


def test_a_refusal_commits_nothing(party):
    party.sit_down(DOOING)
    outcome = tap(party, "chase-1")
    assert (outcome.entries, outcome.match, outcome.note.rule) == ((), None, "C12")
