"""Two tables have heard the same clues but have different culprits. Nothing may tell them apart."""

import re
from contextlib import closing

import pygame
import pytest

from mystery_hardware.events import Button
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.mystery.slide_scenes import MASK_COMES_OFF
from mystery_table.web.app import make_app
from tests.engine.test_mystery import MYSTERY, RIGHT, SECRET
from tests.fleet.test_facts import said
from tests.games.dooing.mystery.cases import open_case
from tests.table.conftest import Party

# The trail runs the other way here, and the code differs too.
OTHER = (
    "secret culprits:npc-3 thing:accuse-c place:place-1"
    " went:place-2,place-4,place-1,place-6,place-3,place-5"
    " kept:place-4,place-2,place-3,place-5,place-1,place-1"
    " traces:accuse-c,place-3,place-2,place-1 cleared:npc-4,npc-1 motive:other code:mill-mill"
)
MOVES = ("1 trap trap-1", "2 run chase-1 accuse-c", "3 ask npc-2 accuse-c bribe-1")


def pages(party, *paths):
    uuid, guest = party.store.games.latest().uuid, make_app(party.data, Link(party.data), GAMES)
    texts = [guest.test_client().get(path.format(uuid), buffered=True).text for path in paths]
    return [re.sub(r"\d\d:\d\d|data-age=\S+", "", text.replace(uuid, "")) for text in texts]


def all_that_shows(folder, secret, level):
    with closing(Party(folder)) as party:
        open_case(party, secret, MYSTERY.replace("rule plot", f"rule level {level}\nrule plot"))
        shown = []

        def watch():
            picture = pygame.image.tobytes(party.devices.surface, "RGB")
            speech = party.table.host.seconds_left(party.clock.now())
            shown.append((hash(picture), party.devices.last_tune, speech))

        party.headless.watcher = watch
        party.loop.on_outcome = lambda outcome: shown.append(list(map(str, outcome.said)))
        party.make(*MOVES)
        party.do(party.fingers.read_on())
        for button in Button.LEFT, Button.RIGHT, Button.RIGHT, Button.UNDO, Button.OK, Button.RIGHT:
            party.press(button)
        assert len(party.position.heard) == 3
        return {
            "the screen and the voice": shown,
            "the pages": pages(party, "/", "/games/{}", "/rules"),
            "the record for guests": pages(party, "/games/{}/record"),
            "the broker": [mail for mail in said(party) if "result" in mail[0]],
        }


@pytest.fixture(scope="module", params=["normal", "easy"])
def both(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp
    return [all_that_shows(folder("table"), one, request.param) for one in (SECRET, OTHER)]


@pytest.mark.parametrize("way", ["the screen and the voice", "the pages", "the record for guests"])
def test_it_is_the_same_whoever_is_guilty(both, way):
    assert both[0][way] and both[0][way] == both[1][way]


def test_other_tables_hear_nothing_before_the_end(both):
    assert both[0]["the broker"] == both[1]["the broker"] == []


def test_the_page_keeps_the_notebook_and_the_record_keeps_the_moves(both):
    page, [record] = both[0]["the pages"][0], both[0]["the record for guests"]
    assert "Where could it be?" in page and "hideout" in page
    assert MOVES[-1] in record and "secret" not in record


def test_the_tv_shows_the_culprit_only_after_the_table_has(party):
    open_case(party)
    party.make(*MOVES[:2], RIGHT)
    assert "It was The" not in "".join(pages(party, "/", "/games/{}"))
    party.wait(MASK_COMES_OFF)
    page, record = pages(party, "/games/{}", "/games/{}/record")
    for words in (
        "It was The Land Agent",
        "A lucky guess!",
        "would have said:",
        "1 question, par 9",
    ):
        assert words in page
    assert SECRET in record
