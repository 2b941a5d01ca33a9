import io
import os
import sqlite3
from contextlib import closing
from zipfile import ZipFile, ZipInfo

import pytest

from mystery_table.cli import main
from mystery_table.service.data_folder import open_table
from mystery_table.store import backups
from mystery_table.store.backups import MANIFEST, stage_restore
from mystery_table.store.store import FILE, Store
from tests.hardware.panels import put
from tests.safety.conftest import OPENING, files_in, save_game, started

FILES = {"settings.toml": "version = 1\n", "decks/art/é.png": "art", "notes/.menu": "soup"}
RESTORED = "The backup has been restored."


def command(name, file, data):
    return main([name, str(file), "--data", str(data)])


def dump(data):
    with closing(sqlite3.connect(data / FILE)) as db:
        return list(db.iterdump())


@pytest.fixture
def backup(data, tmp_path):
    put(data, FILES)
    assert command("backup", tmp_path / "table.zip", data) == 0
    return tmp_path / "table.zip"


@pytest.fixture
def other(tmp_path):
    save_game(tmp_path / "other", OPENING, "1 draw")
    put(tmp_path / "other", {"decks/deck.json": "theirs", "settings.toml": "# theirs"})
    return tmp_path / "other"


def repacked(path, changes=None, top=""):
    with ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()} | (changes or {})
    with ZipFile(path, "w") as new:
        for name, content in members.items():
            if content is not None:
                new.writestr(ZipInfo(top + name), content)


def test_everything_moves_to_a_new_card(data, tmp_path):
    put(data, {**FILES, "backups/staff.zip": "", "status.json": "{}", "secret": "key"})
    (data / "secret").chmod(0o600)
    os.utime(data / "settings.toml", (0, 0))
    os.mkfifo(data / ".lgd-nfy0")
    with closing(open_table(data)) as opened:
        save_game(data, OPENING, "1 draw")
        assert command("backup", tmp_path / "table.zip", opened.store.data) == 0
    assert command("restore", tmp_path / "table.zip", new := tmp_path / "new") == 0
    moved = {name: text.encode() for name, text in {**FILES, "secret": "key"}.items()}
    assert files_in(new) | {FILE: b""} == moved | {FILE: b""}
    assert dump(new) == dump(data)
    assert (new / "secret").stat().st_mode & 0o777 == 0o600


def test_a_restore_replaces_everything_and_can_itself_be_undone(backup, other):
    before = dump(other)
    assert command("restore", backup, other) == 0
    assert started(other) == (None, [OPENING]) and not (other / "decks/deck.json").exists()
    assert command("restore", other / "backups/before-restore-1.zip", other) == 0
    assert dump(other) == before and (other / "decks/deck.json").read_text() == "theirs"


def test_a_running_table_takes_up_a_restore_and_other_readers_follow(backup, other):
    with closing(Store(other)) as web:
        with closing(open_table(other)) as opened:
            assert not opened.tend(0)
            assert command("restore", backup, other) == 0
            assert len(opened.store.games.latest().lines) == 2
            assert opened.tend(1)
        assert started(other) == (RESTORED, [OPENING])
        assert len(web.games.latest().lines) == 1
    assert started(other) == (None, [OPENING])


def test_a_restore_mends_a_damaged_table(backup, other):
    (other / FILE).write_bytes(b"x" * 5000)
    assert command("restore", backup, other) == 0
    assert started(other) == (None, [OPENING])


def test_nothing_is_saved_on_top_of_half_a_restore(backup, other, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    stage_restore(other, io.BytesIO(backup.read_bytes()))
    with monkeypatch.context() as broken:
        broken.setattr(backups, "_move_in", refuse)
        with closing(open_table(other)) as opened:
            assert opened.store.database.read_only
    assert started(other) == (RESTORED, [OPENING])


def test_a_backup_that_was_unpacked_and_packed_again_still_restores(backup, other):
    repacked(backup, top="table/")
    with ZipFile(backup, "a") as archive:
        archive.writestr(f"__MACOSX/table/._{MANIFEST}", "")
    assert command("restore", backup, other) == 0
    assert started(other) == (None, [OPENING]) and (other / "notes/.menu").exists()


@pytest.mark.parametrize(
    ("spoil", "status", "cause"),
    [
        (lambda path: path.unlink(), 2, "cannot be read"),
        (lambda path: path.write_bytes(b""), 2, "not a whole"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), 2, "not a whole"),
        (lambda path: repacked(path, {MANIFEST: None}), 2, "not a Mystery Table backup"),
        (lambda path: repacked(path, {MANIFEST: "[]"}), 2, "names no format"),
        (lambda path: repacked(path, {MANIFEST: '{"format": 2}'}), 1, "newer Mystery Table"),
        (lambda path: repacked(path, {FILE: None}), 2, "no database"),
        (lambda path: repacked(path, {FILE: ""}), 2, "damaged"),
        (lambda path: repacked(path, {FILE: "x" * 5000}), 2, "damaged"),
        (lambda path: repacked(path, {"../stray": "x"}), 2, "outside the data folder"),
        (lambda path: repacked(path, {"": "x"}), 2, "outside the data folder"),
        (lambda path: repacked(path, {"large": bytes(2**20)}), 2, "at most"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, other, capsys, monkeypatch, spoil, status, cause):
    monkeypatch.setattr(backups, "SIZE_LIMIT", 2**20)
    spoil(backup)
    before = files_in(other.parent)
    assert command("restore", backup, other) == status
    assert cause in capsys.readouterr().err
    assert files_in(other.parent) == before


def test_backup_refuses_a_mistyped_folder_and_a_file_that_is_no_backup(data, tmp_path):
    before = files_in(tmp_path)
    assert command("backup", tmp_path / "table.zip", tmp_path / "typo") == 1
    assert command("backup", data / FILE, data) == 1
    assert command("backup", tmp_path / "no/such/table.zip", data) == 1
    assert files_in(tmp_path) == before
