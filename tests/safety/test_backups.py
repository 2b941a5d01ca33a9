import io
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from zipfile import ZipFile, ZipInfo

import pytest

from mystery_table.backups import archive, replacing
from mystery_table.backups.archive import MANIFEST
from mystery_table.backups.contents import is_backed_up
from mystery_table.backups.on_sticks import copy_file
from mystery_table.backups.restoring import stage_restore
from mystery_table.cafe import hotspot
from mystery_table.cli import main
from mystery_table.fleet.settings import LinkSettings, read_settings, save_settings
from mystery_table.service.data_folder import open_table
from mystery_table.sound import ahead, piper
from mystery_table.store import recovery
from mystery_table.store.database import FILE
from mystery_table.store.store import Store
from tests.hardware.panels import put
from tests.safety.conftest import OPENING, files_in, save_game, started

FILES = {"settings.toml": "version = 1\n", "decks/art/é.png": "art", "notes/.menu": "soup"}
DECK = '{"format": 1, "entries": [{"id": "pat", "kind": "npc"}]}'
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
    put(tmp_path / "other", {"decks/deck.json": DECK, "settings.toml": "# theirs"})
    return tmp_path / "other"


def repacked(path, changes=None, top=""):
    with ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()} | (changes or {})
    with ZipFile(path, "w") as new:
        for name, content in members.items():
            if content is not None:
                new.writestr(ZipInfo(top + name), content)


def without_table(path, table):
    with ZipFile(path) as packed, closing(sqlite3.connect(packed.extract(FILE, path.parent))) as db:
        db.execute(f"DROP TABLE {table}")
    repacked(path, {FILE: path.with_name(FILE).read_bytes()})


def test_everything_moves_to_a_new_card(data, tmp_path):
    put(data, {**FILES, "backups/staff.zip": "", "status.json": "{}", "secret": "key"})
    (data / "secret").chmod(0o600)
    os.utime(data / "settings.toml", (0, 0))
    os.mkfifo(data / ".lgd-nfy0")
    with closing(open_table(data)) as opened:
        save_game(data, OPENING, "1 draw")
        assert command("backup", tmp_path / "table.zip", opened.store.data) == 0
    new = tmp_path / "new"
    assert command("restore", tmp_path / "table.zip", new) == 0
    moved = {name: text.encode() for name, text in {**FILES, "secret": "key"}.items()}
    (new / "backups/last-restore").unlink()
    assert files_in(new) | {FILE: b""} == moved | {FILE: b""}
    assert dump(new) == dump(data)
    assert (new / "secret").stat().st_mode & 0o777 == 0o600


def test_a_restore_replaces_everything_and_can_itself_be_undone(backup, other):
    before = dump(other)
    assert command("restore", backup, other) == 0
    assert started(other) == (None, [OPENING]) and not (other / "decks/deck.json").exists()
    assert command("restore", other / "backups/before-restore-1.zip", other) == 0
    assert dump(other) == before and (other / "decks/deck.json").read_text() == DECK


def test_a_table_keeps_its_own_wiring_unless_that_is_damaged(data, other, tmp_path, capsys):
    put(data, {"settings.toml": "[screen]\nrotate = 90\n"})
    assert command("backup", backup := tmp_path / "table.zip", data) == 0
    assert command("restore", backup, other) == 0
    assert (other / "settings.toml").read_text() == "# theirs"
    assert "keeps its own wiring" in capsys.readouterr().err
    put(other, {"settings.toml": "[screen"})
    assert command("restore", backup, other) == 0
    assert "rotate = 90" in (other / "settings.toml").read_text()


def test_a_backup_that_is_told_to_stop_leaves_no_draft(data, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "pack", lambda *_: signal.raise_signal(signal.SIGTERM))
    assert command("backup", tmp_path / "table.zip", data) == 130
    assert [*tmp_path.iterdir()] == [data]


def test_a_running_table_takes_up_a_restore_and_other_readers_follow(backup, other):
    with closing(Store(other)) as web:
        with closing(open_table(other)) as opened:
            assert not opened.maintain(0)
            assert command("restore", backup, other) == 0
            assert len(opened.store.games.latest().lines) == 2
            assert opened.maintain(1)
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
        broken.setattr(replacing, "replace_files", refuse)
        with closing(open_table(other)) as opened:
            assert opened.store.database.read_only
    assert started(other) == (RESTORED, [OPENING])


@pytest.mark.parametrize("top", ["", "table\\"])
def test_a_backup_packed_again_on_windows_still_restores(backup, other, top):
    deck = DECK.replace("pat", "sam")
    moved = {"notes/.menu": None, "notes\\.menu": "soup", "decks\\": "", "decks\\deck.json": deck}
    repacked(backup, moved, top)
    assert command("restore", backup, other) == 0
    assert started(other) == (None, [OPENING]) and (other / "notes/.menu").exists()
    assert (other / "decks/deck.json").read_text() == deck


def test_a_backup_that_was_unpacked_and_packed_again_still_restores(backup, other):
    repacked(backup, top="table/")
    with ZipFile(backup, "a") as packed:
        packed.writestr(f"__MACOSX/table/._{MANIFEST}", "")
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
        (lambda path: repacked(path, {"a\\..\\..\\stray": "x"}), 2, "outside the data folder"),
        (lambda path: repacked(path, {"\\stray": "x"}), 2, "outside the data folder"),
        (lambda path: repacked(path, {"": "x"}), 2, "outside the data folder"),
        (lambda path: repacked(path, {"large": bytes(2**20)}), 2, "at most"),
        (lambda path: repacked(path, {f"{n:0200}": "" for n in range(99)}), 2, "at most"),
        (lambda path: repacked(path, {"settings.toml": bytes(99)}), 2, "settings.toml in this"),
        (lambda path: repacked(path, {"settings.toml": "[reder]"}), 2, "did you mean reader"),
        (lambda path: repacked(path, {"decks/deck.json": DECK[:-9]}), 2, "deck.json in this"),
        (lambda path: repacked(path, {"decks/deck.json": DECK.replace("npc", "?")}), 2, "kind"),
        (lambda path: repacked(path, {"decks/pictures.json": "[" * 9999}), 2, "pictures.json"),
        (lambda path: repacked(path, {"settings.toml/x": ""}), 2, "not a whole"),
        (lambda path: repacked(path, {"decks/deck.json/x": ""}), 2, "deck.json in this"),
        (lambda path: without_table(path, "pieces"), 2, "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, other, capsys, monkeypatch, spoil, status, cause):
    monkeypatch.setattr(archive, "SIZE_LIMIT", 2**20)
    monkeypatch.setattr(archive, "LIST_LIMIT", 2**14 if cause == "at most" else 2**20)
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


def test_a_restore_touches_only_what_the_table_owns(backup, tmp_path, capsys):
    theirs = {"thesis.txt": "a", "decks/talk.ppt": "b", "decks/art/1.png": "c", "notes/.menu": "d"}
    theirs |= {"backups/photos.zip": "e", f"{FILE}.txt": "f"}
    put(home := tmp_path / "home", theirs)
    for _ in range(2):
        assert command("restore", backup, home) == 0
        assert {name: (home / name).read_text() for name in theirs} == theirs
        assert "stay as they are: notes/.menu\n" in capsys.readouterr().err
        assert started(home) == (None, [OPENING])
        (home / FILE).write_bytes(b"")
    with ZipFile(home / "backups/before-restore-1.zip") as before:
        assert set(before.namelist()) == {MANIFEST, FILE, "settings.toml"}


@pytest.mark.parametrize("name", ["settings.toml", "decks", "decks/deck.json/mine"])
def test_somebody_elses_file_in_the_tables_place_stops_a_restore(backup, tmp_path, capsys, name):
    put(home := tmp_path / "home", {name: "port = 80"})
    assert command("restore", backup, home) == 1
    assert "nothing was restored" in capsys.readouterr().err
    assert files_in(home) == {name: b"port = 80"}


def test_a_restore_follows_no_link_out_of_the_folder(backup, other, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (other / "notes").symlink_to(tmp_path / "elsewhere")
    assert command("restore", backup, other) == 0
    assert not files_in(tmp_path / "elsewhere")


def test_an_automatic_backup_brings_back_the_database_and_leaves_the_files(other):
    recovery.back_up(other)
    save_game(other, OPENING)
    assert command("restore", other / "backups/automatic-1.sqlite3", other) == 0
    assert (other / "decks/deck.json").read_text() == DECK
    assert started(other) == (None, [OPENING, "1 draw"])


def test_damage_just_after_a_restore_does_not_undo_it(backup, other):
    recovery.back_up(other)
    assert command("restore", backup, other) == 0
    (other / FILE).write_bytes(b"")
    assert started(other)[1] == [OPENING]


def test_a_database_in_use_is_not_taken_for_a_backup(data, other, capsys):
    with closing(Store(other)):
        save_game(other, OPENING)
        assert command("restore", other / FILE, data) == 2
    assert "-wal" in capsys.readouterr().err


@pytest.mark.parametrize("files", [{}, {"settings.toml": "version = 1"}])
def test_a_table_is_backed_up_before_its_first_game(tmp_path, other, files):
    (new := tmp_path / "new").mkdir()
    put(new, files)
    assert command("backup", tmp_path / "new.zip", new) == 0
    assert command("restore", tmp_path / "new.zip", other) == 0
    assert started(other) == (None, None)


@pytest.mark.parametrize("name", ["settings.toml", "decks/deck.json", "decks/pictures.json"])
def test_a_damaged_file_does_not_cost_a_backup_its_games(other, tmp_path, capsys, name):
    (other / name).write_bytes(bytes(40))
    assert command("backup", tmp_path / "table.zip", other) == 0
    assert f"{name} is damaged" in capsys.readouterr().err
    assert command("restore", tmp_path / "table.zip", other) == 0
    assert command("restore", other / "backups/before-restore-1.zip", other) == 0
    assert started(other) == (None, [OPENING, "1 draw"]) and not (other / name).exists()


@pytest.mark.parametrize(
    ("names", "status", "said"),
    [
        ([f"decks/art/{n:032x}.png" for n in range(9)], 0, "backed up"),
        ([f"decks/art/{n:032x}.png" for n in range(10)], 1, "at most 2 GB in 10 files"),
        ([f"photos/{n}" for n in range(10)], 0, "cannot hold them: photos/0, photos/1"),
        (["a\\b", os.fsdecode(b"caf\xe9"), MANIFEST], 0, "cannot hold them: a\\b, caf?, myst"),
    ],
)
def test_whatever_is_written_can_be_read(data, tmp_path, monkeypatch, capsys, names, status, said):
    assert archive.FILE_LIMIT > 20_001
    monkeypatch.setattr(archive, "FILE_LIMIT", 10)
    put(data, dict.fromkeys(names, "x"))
    assert command("backup", path := tmp_path / "table.zip", data) == status
    assert said in capsys.readouterr().err
    assert not path.exists() if status else command("restore", path, tmp_path / "new") == 0


@pytest.mark.parametrize(("broker", "password"), [("bar.local", "ours"), ("pub.local", "")])
def test_passwords_stay_on_their_table(data, other, tmp_path, capsys, broker, password):
    with closing(Store(data)) as store, closing(Store(other)) as ours:
        store.database.read("PRAGMA secure_delete = OFF")
        for secret in "sandwich-one" * 9, "sandwich-two":
            save_settings(store.preferences, LinkSettings("Bar", "bar.local", "table", secret))
        theirs, own = hotspot.password(store.preferences), hotspot.password(ours.preferences)
        save_settings(ours.preferences, LinkSettings("Nook", broker, "table", "ours"))
        assert command("backup", tmp_path / "table.zip", data) == 0
        with ZipFile(tmp_path / "table.zip") as packed:
            assert b"sandwich" not in packed.read(FILE) and theirs.encode() not in packed.read(FILE)
        assert command("restore", tmp_path / "table.zip", other) == 0
        assert read_settings(ours.preferences) == LinkSettings(
            "Bar", "bar.local", "table", password
        )
        assert hotspot.password(ours.preferences) == own
        assert read_settings(store.preferences).password == "sandwich-two"
    assert ("keeps the one" if password else "Type it again") in capsys.readouterr().err


def test_a_backup_of_release_1_opens_whole_with_its_password(data, tmp_path):
    with closing(Store(data)) as store:
        save_settings(store.preferences, LinkSettings("Bar", "bar.local", password="snack"))
    put(data, {MANIFEST: '{"format": 1}', **FILES})
    path = shutil.make_archive(tmp_path / "old", "zip", data)
    assert command("restore", path, new := tmp_path / "new") == 0
    assert dump(new) == dump(data) and set(files_in(new)) == {FILE, *FILES, "backups/last-restore"}


@pytest.mark.parametrize("folder", [piper.FOLDER, ahead.FOLDER])
def test_voices_and_recordings_of_guests_names_stay_out_of_a_backup(folder):
    assert not is_backed_up(f"{folder}/zoe.wav") and is_backed_up(f"notes/{folder}")


def test_a_copy_on_a_stick_is_flushed_under_its_own_name(tmp_path, monkeypatch):
    """FAT keeps a file's size beside its name, and writes it only when the file is flushed."""
    (backup := tmp_path / "backup.zip").write_bytes(b"games")
    copy, flushed = tmp_path / "stick/backups/backup.zip", []
    monkeypatch.setattr(
        os,
        "fsync",
        lambda handle: flushed.append(
            copy.exists() and os.path.samestat(os.fstat(handle), copy.stat())
        ),
    )
    copy_file(backup, copy)
    assert any(flushed)
