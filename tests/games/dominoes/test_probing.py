"""Nobody finds out what a hidden hand holds and keeps an unmarked result."""

from contextlib import closing
from random import Random

import pytest

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.phrase import Translator
from mystery_hardware.events import Button, Hold, Press, Shown, Tap
from mystery_table.decks.codes import code_of
from mystery_table.games.catalog import GAMES
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.views import Menu, Pick
from mystery_table.virtual.box import tag_box, tag_on
from tests.games.dominoes.deals import FIRST, HAUNTED, KNOWN, holds, save

# In each record, seat 2 holds either the tile that is tried or this one in its place.
OTHER = "scooby-daphne"
FOUR = holds(2, ("fred-van", "{}", "shaggy-velma", "scooby-shaggy"))
DEALT = HAUNTED + FOUR + "2 hold velma-daphne\n"
BOO_IS_UP = DEALT + "1 play van-van\n"
ANA_IS_UP = BOO_IS_UP + "2 play fred-van\n"
BOO_DRAWS = ANA_IS_UP + "1 play fred-ghost\n"
KNOWN_DEAL = KNOWN + FOUR + "2 hold velma-daphne\n"
KNOWN_DEALT = KNOWN_DEAL + holds(1, FIRST)
KNOWN_UP = KNOWN_DEALT + "1 play van-van\n2 play fred-van\n"
KNOWN_GHOST_DEALT = KNOWN_DEALT.replace("Ben\n", "Boo\nghost 2 easy\n")


class Prober:
    def __init__(self, store, record):
        save(store, record)
        self.table, self.now = Table(Flow(store, Origin.VIRTUAL, Random(1), GAMES), 0), 0
        self.game, self.told = self.table.game, []

    def do(self, *events):
        for event in events:
            self.now += 3
            self.table.tick(self.now)
            self.table.handle(Pick(event) if isinstance(event, str) else event)
            screen, say = self.table.screen, Translator()
            words = [screen.note.text, screen.note.detail] if screen.note else []
            words += [getattr(screen.view, name, "") for name in ("title", "prompt")]
            self.told.append([*map(say, words), *(one.key for one in screen.buttons.values())])

    def name(self, tile):
        self.do(Hold(Button.UNDO), "choose-piece", TILES[tile].pictures[0], tile)

    def name_and_cancel(self, tile):
        self.name(tile)
        if isinstance(self.table.screen.view, Menu):
            self.do(Press(Button.UNDO))

    def name_and_answer(self, tile):
        self.name(tile)
        self.do(Press(Button.LEFT))

    def claim(self, tile):
        self.name(tile)
        self.do(Press(Button.OK), Press(Button.RIGHT))

    def click(self, tile):
        self.do(Shown(code_of("dominoes", GAMES["dominoes"].piece_set, tile)))

    def check_table(self, tile):
        self.do(Hold(Button.UNDO), "check")
        self.name_and_cancel(tile)

    def report(self, tile):
        self.do(Hold(Button.UNDO), "missing", TILES[tile].pictures[0], tile, "mark")

    def tap(self, tile):
        self.do(Tap(tag_on("dominoes", tile).uid))


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.database.skip_syncs()
        tag_box(store)
        yield store


def tried(store, record, way, tile, held):
    with store.database.writing() as db:
        # An earlier try may have reported the tile missing.
        db.execute("DELETE FROM preferences")
    prober = Prober(store, record.format(tile if held else OTHER))
    getattr(prober, way)(tile)
    return prober


@pytest.mark.parametrize(
    "record, way, tile",
    [
        (ANA_IS_UP, "name", "shaggy-daphne"),
        (BOO_IS_UP, "name", "shaggy-daphne"),
        (BOO_IS_UP, "click", "shaggy-daphne"),
        (HAUNTED + "player Cy\n" + DEALT.removeprefix(HAUNTED), "name_and_cancel", "fred-fred"),
        (KNOWN_DEALT, "name", "shaggy-ghost"),
        (KNOWN_GHOST_DEALT, "name", "fred-fred"),
        (KNOWN_UP, "name", "shaggy-ghost"),
        (ANA_IS_UP, "check_table", "daphne-daphne"),
    ],
    ids=range(8),
)
def test_a_tile_that_is_only_named_gets_the_same_answer_wherever_it_is(store, record, way, tile):
    held, not_held = (tried(store, record, way, tile, held) for held in (True, False))
    assert held.told == not_held.told
    assert not held.game.match.spoiled and not not_held.game.match.spoiled


def test_which_end_is_asked_before_the_table_says_whose_the_tile_is(store):
    record = HAUNTED + holds(2, ("fred-ghost", "{}", "fred-fred", "velma-velma", "shaggy-velma"))
    record += "1 play ghost-ghost\n2 play fred-ghost\n1 play velma-fred\n2 play velma-velma\n"
    held, not_held = (tried(store, record, "name", "velma-ghost", held) for held in (True, False))
    assert held.told == not_held.told and "Which picture joins the row?" in held.told[-1]
    assert not held.game.match.spoiled
    assert tried(store, record, "name_and_answer", "velma-ghost", True).game.match.spoiled


@pytest.mark.parametrize(
    "record, way, tile",
    [
        (ANA_IS_UP, "name", "daphne-van"),
        (ANA_IS_UP, "click", "daphne-van"),
        (DEALT, "name", "fred-fred"),
        (HAUNTED + FOUR, "name", "fred-fred"),
        (BOO_DRAWS, "name", "shaggy-daphne"),
        (KNOWN_DEAL, "name", "shaggy-ghost"),
        (KNOWN_UP, "claim", "shaggy-ghost"),
        (ANA_IS_UP, "report", "shaggy-daphne"),
    ],
    ids=range(8),
)
def test_being_told_that_a_hidden_hand_has_a_tile_marks_the_result_for_good(
    store, record, way, tile
):
    assert not tried(store, record, way, tile, held=False).game.match.spoiled
    prober = tried(store, record, way, tile, held=True)
    assert "the result will be marked" in str(prober.told[-1])
    prober.do(Press(Button.UNDO), Press(Button.UNDO))
    assert Flow(store, Origin.VIRTUAL, Random(1), GAMES).first().game.match.spoiled


def test_undo_takes_back_only_the_correction_that_showed_a_secret(store):
    before = Prober(store, KNOWN_UP.format("shaggy-ghost")).game.position
    prober = tried(store, KNOWN_UP, "claim", "shaggy-ghost", held=True)
    prober.do(Press(Button.UNDO))
    assert prober.game.position.hands == before.hands


def test_checking_the_table_for_a_tile_that_is_only_named_marks_the_result(store):
    assert tried(store, ANA_IS_UP, "check_table", "daphne-van", held=True).game.match.spoiled


@pytest.mark.parametrize("record, marked", [(ANA_IS_UP, True), (HAUNTED, False)], ids=range(2))
def test_taking_back_a_missing_tile_marks_the_result_once_a_tile_is_hidden(store, record, marked):
    prober = tried(store, record, "report", "shaggy-daphne", held=False)
    prober.do(Press(Button.UNDO))
    assert not prober.game.position.missing and prober.game.match.spoiled == marked


@pytest.mark.parametrize("held", [True, False])
def test_taking_back_no_double_marks_the_result(store, held):
    prober = Prober(store, DEALT.format("fred-fred" if held else OTHER))
    prober.do(Press(Button.OK), Press(Button.UNDO))
    assert prober.game.match.spoiled


def test_a_ghosts_tile_that_is_tapped_face_down_does_not_show_whether_it_fits(store):
    one, other = (tried(store, ANA_IS_UP, "tap", t, True) for t in ("daphne-van", "shaggy-daphne"))
    assert one.told == other.told and not one.game.match.spoiled


@pytest.mark.parametrize(
    "record, events",
    [
        (DEALT, [Press(Button.UNDO)]),
        (BOO_IS_UP, [Tap(tag_on("dominoes", "shaggy-velma").uid)]),
        (ANA_IS_UP, [Tap(tag_on("dominoes", "shaggy-velma").uid), Press(Button.RIGHT)]),
        (
            KNOWN_DEALT.replace("hold van-van", "hold daphne-van"),
            [Press(Button.OK), Press(Button.UNDO)],
        ),
    ],
    ids=range(4),
)
def test_a_slip_that_shows_no_secret_is_not_marked(store, record, events):
    prober = Prober(store, record.format(OTHER))
    prober.do(*events)
    assert not prober.game.match.corrected
