import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cafe import access
from mystery_table.cafe.sound_and_motion import MUTE, REDUCED_MOTION
from mystery_table.games.dominoes.playing import PlayingDominoes
from mystery_table.store.games import Origin, State
from mystery_table.store.status import Status, StatusPublisher, read_status
from mystery_table.table import idleness
from mystery_table.table.attract import LOOK_FOR_LINK
from mystery_table.views import Attract, Board, Result
from mystery_table.virtual.demo import play_to_the_end
from mystery_table.virtual.headless import HeadlessTable
from tests.examples import DOMINOES
from tests.table.monkey import rampage

STRANGER = SimulatedTag("04010203040506")


def title(party):
    return Translator()(party.screen.view.title)


@pytest.fixture
def playing(party):
    party.sit_down(DOMINOES)
    party.make("2 play shaggy-shaggy")
    return party


def test_an_idle_table_invites_then_dims_and_any_button_wakes_it(party):
    party.wait(idleness.HOME)
    assert isinstance(party.screen.view, Attract) and party.devices.level == 1
    party.wait(idleness.DIM)
    assert party.screen.dim and party.devices.level < 0.5
    party.press(Button.LEFT)
    assert (title(party), party.devices.level) == ("What shall we play?", 1)


def test_an_unknown_tag_only_wakes_and_a_piece_chooses_its_game(party):
    party.wait(idleness.DIM)
    party.do(party.fingers.tap_tag(STRANGER))
    assert (title(party), party.note) == ("What shall we play?", None)
    party.wait(idleness.HOME)
    party.tap("shaggy-shaggy")
    assert title(party) == "How many are playing?"


def test_a_touch_anywhere_wakes_the_invitation(party):
    party.wait(idleness.HOME)
    party.devices.touched.append((160, 100))
    party.wait(0.1)
    assert title(party) == "What shall we play?"


def test_a_set_up_that_was_walked_away_from_is_dropped(party):
    party.choose("dominoes", "2")
    party.wait(idleness.SETTING_UP)
    party.press(Button.OK)
    assert title(party) == "What shall we play?"


def test_nothing_counts_on_a_dimmed_game_until_somebody_carries_on(playing):
    playing.wait(idleness.DIM)
    assert title(playing) == "Paused" and "Ana" not in repr(playing.screen.view)
    playing.press(Button.OK)
    assert "did not count" in playing.note and not playing.screen.dim
    playing.wait(idleness.DIM)
    playing.do(playing.fingers.tap_tag(STRANGER))
    playing.wait(idleness.DIM)
    playing.tap("shaggy-velma", "shaggy-velma", "shaggy-fred")
    playing.press(Button.UNDO)
    assert playing.lines == ["2 play shaggy-shaggy"] and not playing.screen.dim
    playing.choose("resume")
    assert "was not played" in playing.note
    playing.tap("shaggy-velma")
    assert len(playing.lines) == 2 and playing.lines[1].startswith("1 play")


def test_a_stranger_can_clear_a_dimmed_game_but_is_asked_first(playing):
    playing.wait(idleness.DIM)
    playing.tap("shaggy-velma")
    playing.choose("clear")
    assert title(playing) == "Put it away?"
    playing.choose("put-away")
    assert title(playing) == "What shall we play?"


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_parked_game_shows_no_names_and_resumes_without_its_idle_time(playing, power_cut):
    position, played = playing.position, playing.table.game.played
    playing.wait(idleness.GAME)
    assert isinstance(playing.screen.view, Attract) and not playing.table.status.playing
    if power_cut:
        playing.reboot()
    else:
        playing.tap("shaggy-velma")
    assert title(playing) == "Is this your game?" and "Ana" not in repr(playing.screen)
    playing.choose("resume")
    assert playing.position.summary() == position.summary()
    assert playing.table.game.played < played + 5
    playing.reboot()
    assert playing.lines == ["2 play shaggy-shaggy"] and playing.table.status.playing


def test_a_cleared_game_is_not_offered_again(playing):
    playing.wait(idleness.GAME)
    playing.choose("wake", "clear")
    playing.reboot()
    assert title(playing) == "What shall we play?"


def test_a_result_gives_way_to_house_records_without_names(party):
    party.sit_down(DOMINOES)
    play_to_the_end(party.headless, "1", lambda *_: None)
    assert isinstance(party.screen.view, Result)
    minutes, seconds = divmod(party.screen.view.seconds, 60)
    party.wait(idleness.RESULT)
    assert [str(one.detail) for one in party.screen.view.records] == [f"{minutes} min {seconds} s"]
    party.choose("wake", "clear")
    assert title(party) == "What shall we play?"


def broken(*_):
    raise ZeroDivisionError


def test_an_unexpected_error_is_logged_and_returns_to_the_saved_game(playing, monkeypatch, caplog):
    monkeypatch.setattr(playing.table.scene, "on_time", broken)
    playing.loop.turn()
    playing.loop.turn()
    assert "Nothing is lost" in playing.note and "ZeroDivisionError" in caplog.text
    playing.tap("shaggy-velma")
    assert len(playing.lines) == 2


def test_a_game_that_keeps_failing_is_set_aside(playing, monkeypatch):
    monkeypatch.setattr(PlayingDominoes, "on_time", broken)
    for _ in range(10):
        playing.loop.turn()
    assert title(playing) == "What shall we play?" and "put aside" in playing.note
    assert playing.store.games.latest_in(Origin.VIRTUAL, State.SET_ASIDE)


@pytest.mark.parametrize("line", ["1 fly", "1 pass", ""])
def test_a_save_that_cannot_be_replayed_is_set_aside_once(playing, line):
    with playing.store.database.writing() as db:
        db.execute("UPDATE entries SET line = ?", (line,))
    playing.reboot()
    assert title(playing) == "What shall we play?" and "put aside" in playing.note
    playing.reboot()
    assert playing.note is None and playing.lines == [line]


def test_a_disk_that_refuses_to_park_still_clears_the_screen_and_keeps_the_game(playing):
    playing.store.database.read("PRAGMA query_only = ON")
    playing.wait(idleness.GAME)
    assert isinstance(playing.screen.view, Attract)
    playing.store.database.read("PRAGMA query_only = OFF")
    playing.choose("wake", "resume")
    assert isinstance(playing.screen.view, Board)


def test_a_wall_clock_that_jumps_changes_no_game(tmp_path, monkeypatch):
    """Python's clock and SQLite's both leap by up to thirty years, each time that they are read."""
    dice, connect = Random(1), sqlite3.connect

    def jumping(*args, **options):
        db = connect(*args, **options)
        db.create_function("current_timestamp", 0, lambda: f"{dice.randint(1970, 2030)}-01-01")
        return db

    def evening(data):
        with closing(HeadlessTable(data, Origin.VIRTUAL, Random(1))) as table:
            table.do(table.fingers.set_up("dominoes", 2))
            play_to_the_end(table, "1", lambda *_: None)
            table.wait(2)
            table.do(table.fingers.choose("rematch"))
            table.wait(2)
            table.do(table.fingers.choose("start"))
        with closing(HeadlessTable(data, Origin.VIRTUAL, Random(1))) as table:
            assert table.table.game.id == 2
            play_to_the_end(table, "2", lambda *_: None)
            read = table.store.database.read
            games = (
                read("SELECT id, state, header, outcome FROM games"),
                read("SELECT * FROM entries"),
            )
            return games, {day[:4] for (day,) in read("SELECT ended_at FROM games")}

    steady, _ = evening(tmp_path / "steady")
    monkeypatch.setattr(sqlite3, "connect", jumping)
    monkeypatch.setattr(time, "time", lambda: dice.uniform(0, 2e9))
    jumpy, years = evening(tmp_path / "jumpy")
    assert jumpy == steady and len(years) == 2


def test_the_table_follows_preferences_that_another_process_sets(playing):
    playing.store.preferences.set(MUTE, True)
    playing.store.preferences.set(REDUCED_MOTION, True)
    playing.wait(3)
    playing.tap("shaggy-velma")
    assert playing.screen.calm and playing.devices.last_tune == ()


def test_a_waiting_game_paints_and_writes_nothing(playing):
    playing.wait(100)
    playing.wait(10)
    before = playing.devices.frames, playing.store.database.read("SELECT total_changes()")
    for _ in range(15):
        playing.wait(10)
    assert (
        playing.devices.frames,
        playing.store.database.read("SELECT total_changes()"),
    ) == before


def test_the_status_is_seen_only_while_its_table_runs(playing):
    with closing(StatusPublisher(playing.data)) as publisher:
        assert read_status(playing.data) is None
        publisher.publish(playing.table.status)
        assert read_status(playing.data) == Status("virtual", True, 1, "dominoes")
        (playing.data / "status.json").unlink()
        publisher.publish(playing.table.status)
        assert not (playing.data / "status.json").exists()
        publisher.publish(Status("virtual"))
    assert read_status(playing.data) is None


def test_random_input_finds_no_crash_and_no_screen_without_a_way_out():
    screens, failures = rampage(330, "test")
    assert not failures and len(screens) >= 15


def test_the_invitation_s_code_follows_the_pages_and_the_network(party, monkeypatch):
    party.table.scene = party.table.flow.attract()
    assert party.table.screen.view.qr == ""
    party.store.preferences.set(access.PASSWORD_HASH, "set")
    access.open_pages(party.store.preferences)
    for address, link in ("127.0.0.2", "http://127.0.0.2:8080/"), (None, ""):
        monkeypatch.setattr(access, "own_address", lambda address=address: address)
        party.wait(LOOK_FOR_LINK + 1)
        assert party.table.screen.view.qr == link
