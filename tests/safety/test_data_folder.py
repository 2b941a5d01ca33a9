import errno
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from mystery_table.cafe.languages import LANGUAGE
from mystery_table.cli import main
from mystery_table.files import DRAFT
from mystery_table.games.catalog import GAMES
from mystery_table.service.copying import BACKUP, FIRST_BACKUP, RETRY
from mystery_table.service.data_folder import open_table
from mystery_table.store import database, recovery
from mystery_table.store.database import FILE
from mystery_table.store.disk import drafts
from mystery_table.store.errors import Damaged, InUse, NotSaved, TooNew
from mystery_table.store.games import Line, Origin, State
from mystery_table.store.recent import recent_of
from mystery_table.store.store import Store
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from tests.safety.conftest import OPENING, files_in, save_game, started
from tests.web.cafe import play

DAMAGED = "The saved games were damaged."


def spoil(data, table):
    with closing(sqlite3.connect(data / FILE)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with (data / FILE).open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def maintain(opened, *times):
    asked = []
    for now in times:
        asked.append(opened.maintain(now))
        for thread in threading.enumerate():
            if thread.name == "backup":
                thread.join()
    return asked


def backups(data):
    return sorted(path.name for path in (data / "backups").glob("*.sqlite3"))


def test_a_second_table_is_refused_until_the_first_has_gone(data):
    with closing(open_table(data)), pytest.raises(InUse):
        open_table(data)
    assert started(data) == (None, [OPENING])


@pytest.mark.parametrize("command", ["run --real", "demo dominoes --fast"])
def test_commands_that_play_are_refused_beside_a_table(data, capsys, command):
    with closing(open_table(data)):
        assert main([*command.split(), "--data", str(data)]) == 1
    assert "another Mystery Table is running" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["export", "box list"])
def test_other_commands_work_beside_a_table_even_as_it_writes(data, command):
    with closing(open_table(data)) as opened, opened.store.database.writing():
        assert main([*command.split(), "--data", str(data)]) == 0


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_database_is_refused_untouched(data, tmp_path, crashed):
    recovery.back_up(data)
    with closing(sqlite3.connect(data / FILE)) as db:
        db.execute(f"PRAGMA user_version = {database.VERSION + 1}")
        if crashed:
            data = shutil.copytree(data, tmp_path / "crashed")
    before = files_in(data)
    for way in open_table, Store, lambda data: Store(data, read_only=True):
        with pytest.raises(TooNew, match="newer Mystery Table"):
            way(data)
    # The -shm file is only an index to the journal, which every reader rebuilds.
    index = {f"{FILE}-shm": None} if crashed else {}
    assert files_in(data) | index == before | index


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: spoil(data, "entries"),
        lambda data: spoil(data, "preferences"),
        lambda data: (data / FILE).write_bytes(b"not a database" * 99),
        lambda data: (data / FILE).write_bytes((data / FILE).read_bytes()[:9000]),
        lambda data: (data / FILE).write_bytes(b""),
    ],
)
def test_a_damaged_database_is_kept_aside_and_the_latest_backup_takes_over(data, damage):
    recovery.back_up(data)
    save_game(data, OPENING, "1 draw")
    recovery.back_up(data)
    damage(data)
    damaged = (data / FILE).read_bytes()
    assert started(data) == (DAMAGED, [OPENING, "1 draw"])
    assert (data / "damaged/database-1" / FILE).read_bytes() == damaged
    assert started(data) == (None, [OPENING, "1 draw"])


@pytest.mark.parametrize("backed_up", [True, False])
def test_a_database_cut_anywhere_is_damage(data, capsys, backed_up):
    if backed_up:
        recovery.back_up(data)
    whole = (data / FILE).read_bytes()
    for length in 0, 1, 50, 63, 100, 4096, len(whole) - 4096, len(whole) - 1:
        (data / FILE).write_bytes(whole[:length])
        assert main(["box", "list", "--data", str(data)]) == 1
        assert "is damaged" in capsys.readouterr().err
        assert started(data) == (DAMAGED, [OPENING] if backed_up else None), length


def test_programs_that_start_together_make_one_database(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: save_game(tmp_path, OPENING), range(4)))
    with closing(Store(tmp_path)) as store:
        assert store.games.latest().id == 4


def test_a_damaged_backup_is_passed_over_and_a_missing_database_is_replaced(data):
    recovery.back_up(data)
    (data / "backups/automatic-2.sqlite3").write_bytes(b"")
    (data / "backups/automatic-10.sqlite3").write_bytes(b"x" * 5000)
    (data / FILE).unlink()
    assert started(data) == (DAMAGED, [OPENING])


@pytest.mark.parametrize("litter", ["-wal", "-shm"])
def test_what_sqlite_leaves_beside_a_backup_does_not_hide_it(data, litter):
    recovery.back_up(data)
    (data / f"backups/automatic-1.sqlite3{litter}").touch()
    spoil(data, "entries")
    assert started(data) == (DAMAGED, [OPENING])


def test_without_a_backup_the_table_starts_afresh_and_keeps_the_remains(data):
    spoil(data, "entries")
    assert started(data) == (DAMAGED, None)
    assert (data / "damaged/database-1" / FILE).exists()


@pytest.mark.parametrize("met_by", ["a read", "the backup"])
def test_damage_deep_in_a_large_database_is_mended_when_it_is_met(data, monkeypatch, met_by):
    monkeypatch.setattr(recovery, "SMALL", 0)
    recovery.back_up(data)
    spoil(data, "preferences")
    with closing(open_table(data)) as opened:
        assert opened.message is None
        assert maintain(opened, 0) == [False]
        if met_by == "a read":
            with pytest.raises(Damaged):
                opened.store.database.read("SELECT * FROM preferences")
        else:
            maintain(opened, FIRST_BACKUP)
        assert opened.maintain(FIRST_BACKUP + 1)
    assert backups(data) == ["automatic-1.sqlite3"]
    assert started(data) == (DAMAGED, [OPENING])


@pytest.mark.parametrize("backed_up", [True, False])
@pytest.mark.parametrize("small", [recovery.SMALL, 0])
def test_a_damaged_table_on_a_worn_out_card_starts_says_so_and_waits(
    data, monkeypatch, backed_up, small
):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    if backed_up:
        recovery.back_up(data)
    spoil(data, "preferences")
    monkeypatch.setattr(recovery, "SMALL", small)
    with monkeypatch.context() as card:
        card.setattr("tempfile.mkdtemp", refuse)
        card.setattr(database, "_writer", refuse)
        with closing(open_table(data)) as opened:
            assert opened.message.text.template == DAMAGED
            assert opened.store.database.read("SELECT * FROM preferences") == []
            assert bool(opened.store.games.latest()) == backed_up
            database.suspect(data / FILE)
            assert not any(maintain(opened, 0, 1, RETRY, 2 * RETRY))
            card.undo()
            assert maintain(opened, 2 * RETRY + 1, 3 * RETRY) == [False, True]
    assert started(data) == (DAMAGED, [OPENING] if backed_up else None)


def test_a_program_that_starts_before_the_table_does_not_hide_a_lost_database(data):
    recovery.back_up(data)
    (data / FILE).unlink()
    assert main(["web", "close", "--data", str(data)]) == 1
    assert started(data) == (DAMAGED, [OPENING])


def test_a_database_that_is_lost_under_a_running_table_displaces_no_backup(data):
    recovery.back_up(data)
    with closing(open_table(data)) as opened:
        (data / FILE).unlink()
        assert maintain(opened, 0, FIRST_BACKUP, FIRST_BACKUP + 1)[-1]
    assert started(data) == (DAMAGED, [OPENING])


def test_one_garbled_line_costs_no_other_game(data):
    with closing(Store(data)) as store, store.database.writing() as db:
        db.execute("UPDATE entries SET line = CAST(x'32ff' AS TEXT)")
    assert started(data) == (None, ["2\ufffd"])


@pytest.mark.parametrize("sound", [b'{"game":', b'"es-pref"'])
def test_one_flipped_byte_in_a_result_or_a_choice_lets_the_table_start(data, sound):
    with closing(Store(data)) as store:
        play(store, "dominoes")
        store.preferences.set(LANGUAGE, "es-pref")
    recovery.back_up(data)
    whole = (data / FILE).read_bytes()
    assert sound in whole
    (data / FILE).write_bytes(whole.replace(sound, b"?" + sound[1:]))
    with closing(open_table(data)) as opened:
        assert opened.message.text.template == DAMAGED
        flow = Flow(opened.store, Origin.TABLE, Random(1), GAMES)
        assert Table(flow, 0).screen.buttons and flow.attract().view().title


def test_backups_follow_changes_and_the_latest_three_are_kept(data):
    with closing(open_table(data)) as opened:
        assert not any(maintain(opened, 0, FIRST_BACKUP, 2 * BACKUP, 4 * BACKUP))
        assert backups(data) == ["automatic-1.sqlite3"]
        for turn in range(5, 9):
            opened.store.games.append(1, turn, [Line("1 draw", False, 0)], None, None)
            maintain(opened, turn * 2 * BACKUP)
    assert backups(data) == [f"automatic-{number}.sqlite3" for number in (3, 4, 5)]


def test_another_table_s_changes_are_never_added_to_a_backup(data, tmp_path):
    save_game(other := tmp_path / "other", OPENING, "1 draw")
    recovery.back_up_changes(other, theirs := recovery.back_up(other))
    shutil.copy(recent_of(theirs), recent_of(recovery.back_up(data)))
    (data / FILE).write_bytes(b"")
    assert started(data) == (DAMAGED, [OPENING])


def test_abandoned_drafts_are_swept_and_those_in_use_are_not(data):
    (abandoned := data / f"{DRAFT}old").mkdir()
    with drafts(data) as in_use:
        started(data)
        assert in_use.exists() and not abandoned.exists()


def test_a_write_waits_only_so_long_for_another_program(data, monkeypatch):
    monkeypatch.setattr(database, "BUSY", 0.01)
    with closing(Store(data)) as table, closing(Store(data)) as other:
        with other.database.writing(), pytest.raises(NotSaved, match="locked"):
            table.games.set_state(1, State.CLOSED)
        table.games.set_state(1, State.CLOSED)


def test_reading_creates_and_changes_nothing(data, tmp_path):
    before = files_in(tmp_path)
    with closing(Store(tmp_path / "none", read_only=True)) as store:
        assert store.games.latest() is None
    with closing(Store(data, read_only=True)) as store, pytest.raises(NotSaved):
        store.games.set_state(1, State.CLOSED)
    assert files_in(tmp_path) == before and not (tmp_path / "none").exists()
