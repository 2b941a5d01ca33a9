"""Two tables have found the same clues but have different culprits. Nothing may tell them apart."""

import re
from contextlib import closing

import pygame
import pytest

from mystery_hardware.events import Button
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.web.app import make_app
from tests.engine.test_mystery import SECRET
from tests.fleet.test_facts import said
from tests.games.dooing.mystery.test_at_the_table import open_case
from tests.table.conftest import Party

# It differs in the motive and in every clue that the moves below leave unfound.
OTHER = (
    "secret culprit:npc-1 motive:second"
    " interview:npc-1:place-2:accuse-a,accuse-b interview:npc-2:place-2:accuse-a,accuse-c"
    " interview:npc-3:place-2:accuse-b,accuse-c interview:npc-4:place-3:accuse-a,accuse-d"
    " search:place-2:npc-2,npc-3 search:place-3:npc-4"
    " trace:accuse-a:yes trace:accuse-c:no trace:accuse-b:yes trace:accuse-d:no"
)
MOVES = ("1 play npc-1", "1 play npc-2", "1 location place-1", "1 end", "confer")


def pages(party, *paths):
    uuid, guest = party.store.games.latest().uuid, make_app(party.data, Link(party.data), GAMES)
    texts = [guest.test_client().get(path.format(uuid), buffered=True).text for path in paths]
    return [re.sub(r"\d\d:\d\d|data-age=\S+", "", text.replace(uuid, "")) for text in texts]


def all_that_shows(folder, secret):
    with closing(Party(folder)) as party:
        open_case(party, secret)
        shown = []

        def watch():
            picture = pygame.image.tobytes(party.devices.surface, "RGB")
            speech = party.table.host.seconds_left(party.clock.now())
            shown.append((hash(picture), party.devices.last_tune, speech))

        party.headless.watcher = watch
        party.loop.on_outcome = lambda outcome: shown.append(list(map(str, outcome.said)))
        party.make(*MOVES[:-1])
        for button in Button.LEFT, Button.RIGHT, Button.RIGHT, Button.UNDO:
            party.press(button)
        party.table.game.apply([party.entry(MOVES[-1])])
        party.reboot()
        party.wait(5)
        watch()
        assert party.position.past_midnight and len(party.position.inquiry.found) == 3
        return {
            "the screen and the voice": shown,
            "the pages": pages(party, "/", "/games/{}", "/rules"),
            "the record for guests": pages(party, "/games/{}/record"),
            "the broker": [mail for mail in said(party) if "result" in mail[0]],
        }


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    return [all_that_shows(tmp_path_factory.mktemp("table"), one) for one in (SECRET, OTHER)]


@pytest.mark.parametrize("way", ["the screen and the voice", "the pages", "the record for guests"])
def test_it_is_the_same_whoever_is_guilty(both, way):
    assert both[0][way] and both[0][way] == both[1][way]


def test_other_tables_hear_nothing_before_the_end(both):
    assert both[0]["the broker"] == both[1]["the broker"] == []


def test_the_page_keeps_the_notebook_and_the_record_keeps_the_moves(both):
    page, [record] = both[0]["the pages"][0], both[0]["the record for guests"]
    assert "Alibi: Foggy Pier. Has: Muddy Boots and Glowing Paint." in page
    assert "The monster has Muddy Boots." in page
    assert "1 play npc-2" in record and "secret" not in record


def test_the_finished_page_tells_the_whole_case(party):
    open_case(party)
    party.make(*MOVES[:2])
    party.table.game.apply([party.entry("confer"), party.entry("vote npc-1")])
    page, record = pages(party, "/games/{}", "/games/{}/record")
    for words in "The monster wins!", "It was The Land Agent!", "What you missed":
        assert words in page
    assert "The monster has no Hidden Projector." in page.partition("left unfound")[2]
    assert SECRET in record
