"""A mystery that was stored under the earlier rules can still be finished, and read."""

import json

import pytest

from mystery_hardware.events import Button
from mystery_table.cli import main
from mystery_table.views import Board, Result
from tests.engine.test_earlier_mystery import CASE, MYSTERY, SECRET
from tests.examples import RECORDS
from tests.games.dooing.mystery.test_secrets import pages

STORED = f"{MYSTERY}{CASE}\n{SECRET}\n"


def test_its_clues_are_told_and_its_secret_is_kept(party):
    party.sit_down(STORED)
    party.tap("npc-1")
    assert "the Muddy Boots and the Glowing Paint" in str(party.screen.view.lines[0])
    party.reboot()
    assert isinstance(party.screen.view, Board)
    page, record = pages(party, "/games/{}", "/games/{}/record")
    assert "the Muddy Boots and the Glowing Paint" in page and "It was" not in page
    assert "1 play npc-1" in record and "secret" not in record


@pytest.mark.parametrize(("named", "solved"), [("npc-2", True), ("npc-4", False)])
def test_it_can_be_finished_and_a_rematch_is_by_todays_rules(party, named, solved):
    party.sit_down(STORED)
    party.make(*[f"{seat} end" for seat in (1, 2, 3, 4)] * 3)
    party.choose("unmask", f"vote {named}")
    assert party.position.solved is solved
    assert "It was The Land Agent" in pages(party, "/games/{}")[0]
    party.press(Button.OK)
    assert isinstance(party.screen.view, Result)
    while party.position.over:
        party.press(Button.OK)
    assert party.position.case.plot and len(party.position.seated) == 4


def test_a_released_record_replays_to_the_same_result(capsys):
    assert main(["replay", "--json", str(RECORDS / "earlier-mystery.game")]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["scores"], result["solved"], result["culprit"]) == ([60, 48], False, "npc-6")
