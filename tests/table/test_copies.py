"""Copies on the card and on a stick, through the table's own timing and scenes."""

import shutil
from random import Random

import pytest

from mystery_table.backups import on_sticks
from mystery_table.backups.elsewhere import Place, copied_to, progress_of
from mystery_table.backups.on_sticks import FOLDER
from mystery_table.cafe import hotspot
from mystery_table.computer.sticks import MOUNTS
from mystery_table.fleet.leaderboard import leaderboards
from mystery_table.service.copying import BACKUP, LEFT_IN, SHORTEST_GAP
from mystery_table.store.database import FILE
from tests.hardware.panels import put
from tests.table.running import Running


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv(MOUNTS, str(tmp_path / "sticks"))
    monkeypatch.setattr("os.fsync", lambda _: None)
    tables = []
    yield lambda name: tables.append(Running(tmp_path / name)) or tables[-1]
    for table in tables:
        table.switch_off()


@pytest.fixture
def table(start):
    table = start("table")
    table.table.flow.staff_area.lock.set_pin("2580")
    table.wait()
    table.tag("van-van", "04A1B2C3")
    table.play()
    copied(table, Place.CARD)
    return table


@pytest.fixture
def stick(tmp_path):
    (stick := tmp_path / "sticks/sda1").mkdir(parents=True)
    return stick


def copied(table, place, seconds=0.1):
    table.until(lambda: copied_to(table.data, place) == progress_of(table.store), seconds)


def left_in(table):
    table.wait(1)
    table.wait(LEFT_IN)
    copied(table, Place.STICK, 1)


def restored(new, earlier=False):
    new.as_staff("backup", "restore", "stick", "backup 0", "restore")
    if earlier:
        new.sees("The latest copy is damaged")
        new.choose("restore")
    new.sees("The backup has been restored.")
    return new


def test_damage_loses_no_game_that_has_ended_and_no_tag(table, start):
    table.play()
    table.tag("fred-fred", "04A1B2C4")
    table.wait(SHORTEST_GAP)
    table.switch_off()
    assert len([*table.data.glob("backups/*.sqlite3")]) == 1
    (table.data / FILE).write_bytes(b"x" * 9000)
    again = start("table")
    assert "The latest backup has taken over" in again.words
    assert [len(some) for some in again.kept] == [2, 2]
    assert leaderboards(again.store)["dominoes"].games == 2


def test_staff_are_told_until_a_stick_that_is_left_in_has_everything(table, stick):
    table.as_staff()
    assert "All backups are on this table" in table.words
    table.wait(LEFT_IN / 2)
    table.wait(1)
    assert not [*stick.iterdir()]
    left_in(table)
    table.as_staff()
    assert "backup" not in table.words

    away = stick.rename(stick.parent.with_name("pocket"))
    table.play()
    table.as_staff()
    assert "The backup is behind" in table.words
    away.rename(stick)
    copied(table, Place.STICK, 1)
    table.as_staff("backup")
    assert "A USB stick has every game and tag." in table.words


def test_first_boot_offers_what_the_stick_holds_and_keeps_the_new_wiring(table, stick, start):
    secret = hotspot.password(table.store.preferences)
    put(table.data, {"settings.toml": "[screen]\nrotate = 90\n"})
    left_in(table)
    table.play()
    table.tag("fred-fred", "04A1B2C4")
    copied(table, Place.STICK)
    before = table.kept
    table.switch_off()
    held = {path: path.read_bytes() for path in stick.rglob("*.zip")}

    new = start("new")
    put(new.data, {"settings.toml": "# its own"})
    new.choose("start", "en", "yes")
    while "The USB stick has a backup" not in new.words:
        keys = {label.key for label in new.table.screen.buttons.values()}
        keys |= {label.key for label in getattr(new.table.screen.view, "items", ())}
        new.choose(*[key for key in ("skip", "keep", "no") if key in keys][:1])
        new.wait()
        assert new.now < 100, new.words
    new.choose("restore")
    assert "2 games" in new.words
    new.choose("backup 0", "restore")
    new.sees("The backup has been restored.")
    assert new.kept == before and new.table.flow.staff_area.lock.try_pin("2580")
    assert (new.data / "settings.toml").read_text() == "# its own"
    assert new.store.preferences.get(hotspot.PASSWORD) != secret
    copied(new, Place.STICK, 10)
    assert all(path.read_bytes() == content for path, content in held.items())


def test_a_stick_that_is_pulled_in_mid_write_keeps_what_it_had(table, stick, start, monkeypatch):
    left_in(table)
    before, pulled = table.kept, []

    def pull(source, copy):
        if stick not in copy.parents:
            return copyfile(source, copy)
        # At worst the name is there, and only some of the bytes are.
        (copy.parent.parent / source.name).write_bytes(source.read_bytes()[:500])
        pulled.append(source.name)
        raise OSError(5, "Input/output error")

    copyfile = shutil.copyfile
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "copyfile", pull)
        table.play()
        table.until(lambda: pulled)
        assert restored(start("new"), earlier=True).kept == before
    copied(table, Place.STICK, 5)
    assert restored(start("newer")).kept == table.kept != before


def test_whatever_file_of_a_stick_is_spoilt_a_whole_earlier_state_is_restored(table, stick, start):
    left_in(table)
    states, dice = [table.kept], Random(1)
    for seconds in BACKUP, 1:
        table.play()
        table.wait(seconds)
        copied(table, Place.STICK)
        states.append(table.kept)
    table.switch_off()
    [series] = (stick / FOLDER).iterdir()
    for at, name in enumerate(["recent-2-2.zip", "backup-2.zip"]):
        whole = bytearray((series / name).read_bytes())
        whole[dice.randrange(300, 900)] ^= 1
        (series / name).write_bytes(whole)
        new = restored(start(name), earlier=True)
        assert new.kept == states[1 - at]
        new.switch_off()


def test_a_backup_made_by_staff_goes_to_the_stick_and_a_bad_stick_is_named(
    table, stick, start, monkeypatch
):
    with monkeypatch.context() as patched:
        patched.setattr(on_sticks, "_is_same", lambda *_: False)
        table.as_staff("backup", "now")
        table.sees("The USB stick cannot be written")
        assert "All backups are on this table" in table.words and not [*stick.rglob("*.zip")]
    table.choose("now")
    table.sees("It is on the USB stick.")
    table.switch_off()
    for series in (stick / FOLDER).glob("*/"):
        shutil.rmtree(series)
    assert [len(some) for some in restored(start("new")).kept] == [1, 1]
