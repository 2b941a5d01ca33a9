"""A data folder as version 1 wrote it. Every later release must open it whole; never edit it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Timer

import pytest

from mystery_table.cafe.sound_and_motion import VOLUME
from mystery_table.cafe.staff_lock import Lock
from mystery_table.cli import main
from mystery_table.computer.settings_file import load_settings
from mystery_table.decks.installed import picture_terms
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.play.live_game import LiveGame
from mystery_table.service.data_folder import open_table
from mystery_table.store.counting import AT_ONCE
from mystery_table.store.database import FILE
from mystery_table.store.games import Origin, State
from mystery_table.store.seals import changed_games
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged
from mystery_table.store.usage import Usage
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table


@pytest.fixture
def data(tmp_path):
    data = shutil.copytree(Path(__file__).with_name("version-1"), tmp_path / "data")
    with closing(sqlite3.connect(data / FILE)) as db:
        db.executescript((data / "table.sql").read_text(encoding="utf-8"))
    return data


@pytest.fixture
def store(data):
    with closing(open_table(data)) as opened:
        assert opened.message is None
        yield opened.store


def resumed(store, saved):
    return LiveGame(store.games, saved, GAMES[saved.game])


def test_its_games_replay_and_the_open_one_goes_on(store):
    finished = resumed(store, store.games.load(1))
    assert finished.position.over and list(finished.position.scores) == [1, -2]
    assert store.games.series(1)[0].scores == [1, -2]
    game = resumed(store, store.games.latest_in(Origin.TABLE, State.OPEN))
    assert (game.box, game.played, len(game.match.entries)) == ("Red", 64, 9)
    game.undo()
    assert [line.text for line in store.games.latest().lines[8:]] == ["undo", "undo"]


def test_its_tags_and_the_staff_s_choices_are_there(store):
    assert store.tags.find("04A1B2FFEEDD80") == Tagged("Red", "dooing", "npc-1")
    assert store.tags.missing("Red", "dooing") == {"trap-2"}
    assert store.tags.is_staff_card("E0020755") and Lock(store).try_pin("1234")
    assert store.preferences.get(VOLUME) == 40
    assert Usage(store.database, Origin.TABLE).figures()["dominoes"].refusals == {"D4": 2}


def test_its_files_are_read(store):
    assert load_settings(store.data).screen.rotate == 180
    assert list(installed_deck(store.data)) == ["velma", "npc-1", "trap-2"]
    assert picture_terms(store.data) == {"shaggy": "The Cook"}


def test_it_ends_up_with_every_column_and_index_that_a_new_table_has(store, tmp_path):
    """If this fails, a SCHEMA has changed: raise the database's VERSION, and add a migration."""
    query = "SELECT m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
    with closing(Store(tmp_path / "new")) as new:
        assert set(store.database.read(query)) == set(new.database.read(query))


def test_its_games_are_sealed_and_counted(store):
    assert Usage(store.database, Origin.TABLE).figures()["dominoes"].started >= 1
    assert store.database.read("SELECT count(*) FROM counted") == [(store.games.latest().id,)]
    with store.database.writing() as db:
        db.execute("UPDATE entries SET line = 'undo' WHERE game = 1 AND number = 1")
    assert changed_games(store.database) == [1]


def test_it_is_read_untouched_and_backed_up_and_restored_before_any_table_has_upgraded_it(
    data, tmp_path, capsys
):
    before = (data / FILE).read_bytes()
    assert main(["export", "--data", str(data)]) == 0
    record = capsys.readouterr().out
    assert main(["backup", str(tmp_path / "old.zip"), "--data", str(data)]) == 0
    assert (data / FILE).read_bytes() == before
    with closing(Store(tmp_path / "new")) as open_meanwhile:
        assert main(["restore", str(tmp_path / "old.zip"), "--data", str(tmp_path / "new")]) == 0
        assert open_meanwhile.games.latest().record == record
        assert Usage(open_meanwhile.database, Origin.TABLE).figures()["dominoes"].started >= 1


def test_many_games_are_converted_behind_a_screen_and_a_restart_goes_on_with_them(data):
    with closing(sqlite3.connect(data / FILE)) as db, db:
        [(before,)] = db.execute("SELECT count(*) FROM games WHERE origin = 'table'")
        db.executemany(
            "INSERT INTO games (uuid, game, origin, state, header, deck, outcome)"
            " SELECT ?, game, origin, 'closed', header, deck, outcome FROM games WHERE id = 1",
            zip(map(str, range(2 * AT_ONCE))),
        )
    for steps in 1, 2:
        with closing(open_table(data)) as opened:
            table = Table(Flow(opened.store, Origin.TABLE, Random(1), GAMES), 0)
            for step in range(steps):
                done, total = table.screen.view.progress
                assert done == step * AT_ONCE < total
                # However slow it is, the table does not take itself to be idle.
                table.tick(3600 * (step + 1))
            figures = Usage(opened.store.database, Origin.TABLE).figures().values()
            [(unsealed,)] = opened.store.database.read(
                "SELECT count(*) FROM games WHERE id NOT IN (SELECT game FROM seals)"
            )
    assert table.game and not unsealed
    assert sum(one.started for one in figures) == before + 2 * AT_ONCE


def test_a_program_waits_for_another_that_is_upgrading_the_database(data, monkeypatch):
    monkeypatch.setattr("mystery_table.store.database.BUSY", 0.01)
    with closing(sqlite3.connect(data / FILE, check_same_thread=False)) as other:
        other.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE")
        Timer(0.2, other.commit).start()
        with closing(open_table(data)) as opened:
            assert opened.message is None


def test_version_2_opens_too_and_no_game_is_counted_twice(data):
    with closing(Store(data)) as store:
        before = Usage(store.database, Origin.TABLE).figures()
    with closing(sqlite3.connect(data / FILE)) as db:
        db.executescript("DROP TABLE unconverted; DROP INDEX totals_again; PRAGMA user_version = 2")
    with closing(open_table(data)) as opened:
        assert opened.message is None
        assert Usage(opened.store.database, Origin.TABLE).figures() == before
