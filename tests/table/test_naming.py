import json
import random

import pytest

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Player
from mystery_engine.record import read_record, write_record
from mystery_hardware.events import Button, Typed
from mystery_table.games.catalog import GAMES
from mystery_table.table.spelling import Spelling


def type_in(party, keys):
    for key in keys:
        party.table.handle(Typed(key))


@pytest.mark.parametrize(
    "keys, name",
    [
        ("zoe", "Zoe"),
        (" 4mary  ann ", "Mary Ann"),
        ("jean-luc", "Jean-Luc"),
        ("McKay#{", "McKay"),
        ("íñigo", "Íñigo"),
        ("o'Neil jr.", "O'Neil Jr."),
        ("wolfeschlegelstein", "Wolfeschlege"),
    ],
)
def test_a_typed_name_takes_its_letters_and_enter(party, keys, name):
    party.choose("dominoes", "2", "names")
    type_in(party, keys)
    party.press(Button.OK)
    party.choose("dad", "as-written")
    party.reboot()
    assert party.table.game.setup.name(1) == name


def test_backspace_rubs_out_and_the_buttons_carry_on(party):
    party.choose("dominoes", "2", "names", "spell")
    type_in(party, "McX")
    party.press(Button.UNDO)
    party.choose("A")
    assert party.screen.view.title == "Mca"
    party.choose("done")
    type_in(party, "MCA")
    party.press(Button.OK)
    assert "already" in party.note


def test_a_name_is_sent_to_be_recorded_as_soon_as_it_is_given(party):
    (requests := party.data / "speech" / "requests").mkdir(parents=True)
    party.choose("dominoes", "2", "names")
    type_in(party, "zoe")
    party.press(Button.OK)
    assert [json.loads(one.read_text()) for one in requests.iterdir()] == [["Zoe.", "Zoe's"]]


def test_whatever_is_typed_gives_a_name_that_a_record_can_hold(party):
    dice, names = random.Random(1), []
    for _ in range(200):
        scene = Spelling(party.table.flow, names.append).start(party.table.scene)
        for key in "a", *dice.choices("aßŉ李 -'.7#\"\\={,", k=dice.randrange(11)):
            after = scene.on_typed(key)
            scene = after if hasattr(after, "actions") else scene
        scene.actions()[Button.OK].do()
    for name in names:
        setup = GAMES["dominoes"].set_up([Player(name), Player("Other")], {}, TILES)
        assert read_record(write_record(setup, []), catalog=GAMES).setup.name(1) == name
