"""A game, a tag or a total that changes on the disk is mended, or else never used."""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from mystery_engine.game import Malformed
from mystery_table.cli import main
from mystery_table.fleet.leaderboard import leaderboards
from mystery_table.store import recovery
from mystery_table.store.database import FILE
from mystery_table.store.errors import Damaged
from mystery_table.store.games import Line, State
from mystery_table.store.seals import changed_games
from mystery_table.store.store import Store
from mystery_table.store.tags import Row
from tests.safety.conftest import OPENING, started
from tests.web.cafe import play


def flip(data, sound, changed):
    whole = (data / FILE).read_bytes()
    assert sound in whole
    (data / FILE).write_bytes(whole.replace(sound, changed))


def change(data, statement):
    with closing(sqlite3.connect(data / FILE)) as db, db:
        assert db.execute(statement).rowcount


def test_any_change_to_a_game_is_noticed(tmp_path):
    with closing(Store(tmp_path)) as store:
        play(store, "dominoes")
        dice, count = Random(1), len(store.games.latest().lines)
        assert changed_games(store.database) == []
        for statement in (
            "UPDATE entries SET line = replace(line, substr(line, 1, 1), '9') WHERE number = {}",
            "UPDATE entries SET joined = NOT joined WHERE number = {}",
            "UPDATE entries SET played = played + 1 WHERE number = {}",
            "DELETE FROM entries WHERE number >= {}",
            "UPDATE games SET header = header || ' '",
            "UPDATE decks SET cards = 'card'",
            "UPDATE games SET outcome = json_set(outcome, '$.scores[0]', 99)",
        ):
            with pytest.raises(ZeroDivisionError), store.database.writing() as db:
                db.execute(statement.format(dice.randint(1, count)))
                assert changed_games(store.database) == [1], statement
                raise ZeroDivisionError


def test_a_line_that_changed_to_another_legal_move_is_never_replayed(data, capsys):
    flip(data, b"2 play shaggy-shaggy", b"2 play scooby-scooby")
    with closing(Store(data)) as store:
        # A later move must not seal the change in.
        store.games.append(1, 1, [Line("1 draw", False, 0)], None, None)
        with pytest.raises(Malformed, match="damaged on the memory card"):
            _ = store.games.latest().record
    assert main(["export", "--data", str(data)]) != 0
    assert not capsys.readouterr().out


def test_a_game_under_way_is_mended_from_a_copy_that_has_only_its_beginning(data):
    recovery.back_up(data)
    with closing(Store(data)) as store:
        store.games.append(1, 1, [Line("1 draw", False, 0)], None, None)
    flip(data, b"2 play shaggy-shaggy", b"2 play scooby-scooby")
    assert started(data) == (None, [OPENING, "1 draw"])
    with closing(Store(data)) as store:
        assert changed_games(store.database) == []


@pytest.mark.parametrize("backed_up", [True, False])
def test_an_old_game_is_mended_or_set_aside_before_the_next_backup(tmp_path, backed_up):
    with closing(Store(tmp_path)) as store:
        play(store, "dominoes")
        store.games.set_state(1, State.CLOSED)
        before = store.games.latest(), leaderboards(store)
        if backed_up:
            recovery.back_up(tmp_path)
        change(tmp_path, "UPDATE entries SET line = '1 pass' WHERE number = 3")
        change(tmp_path, "UPDATE games SET outcome = json_set(outcome, '$.scores[0]', 99)")
        recovery.back_up(tmp_path)
        after = store.games.latest(), leaderboards(store)
    if backed_up:
        assert after == before and before[1]["dominoes"].games == 1
    else:
        assert (after[0].state, after[1]["dominoes"].games) == (State.SET_ASIDE, 0)


def with_one_copy_changed(data, sound, changed):
    """Changes each place in the file that holds those bytes, one at a time."""
    whole = (data / FILE).read_bytes()
    places = [found.start() for found in re.finditer(re.escape(sound), whole)]
    assert places
    for at in places:
        copy = shutil.copytree(data, data.with_name(f"changed-{at}"))
        (copy / FILE).write_bytes(whole[:at] + changed + whole[at + len(changed) :])
        yield copy


@pytest.fixture
def tagged(data, monkeypatch):
    """It is checked as a large database is, which is not read whole at each start."""
    monkeypatch.setattr(recovery, "SMALL", 0)
    with closing(Store(data)) as store:
        store.tags.apply(Row("Red", "dooing", f"trap-{n}", f"04AA0{n}") for n in (1, 3))
        return store.tags.rows(), recovery.back_up(data)


def test_a_changed_tag_is_never_taken_for_another_piece(data, tagged):
    for copy in with_one_copy_changed(data, b"trap-1", b"trap-3"):
        with closing(Store(copy)) as store, suppress(Damaged):
            assert store.tags.tapped("04AA01") in (tagged[0][0].tagged, None)
        started(copy)
        with closing(Store(copy)) as store:
            assert store.tags.rows() == tagged[0]


def test_a_piece_that_a_changed_bit_marks_missing_spoils_no_backup_and_is_mended(data, tagged):
    # A row's header ends with 8 for the number 0, and with 9 for 1.
    [copy] = with_one_copy_changed(data, b"\x08Reddooingtrap-3", b"\x09")
    with closing(Store(copy)) as store:
        assert store.tags.row(tagged[0][1].tagged).missing
    with pytest.raises(Damaged):
        recovery.back_up_changes(copy, copy / tagged[1].relative_to(data))
    assert started(copy)[0] == "The saved games were damaged."
    with closing(Store(copy)) as store:
        assert store.tags.rows() == tagged[0]


def test_a_changed_total_spoils_no_backup_and_leaders_is_mended(data):
    with closing(Store(data)) as store:
        play(store, "dominoes")
        before, full = leaderboards(store), recovery.back_up(data)
        play(store, "dominoes")
        after = leaderboards(store)
        recovery.back_up_changes(data, full)
    for copy in with_one_copy_changed(
        data, b"all results dominoesgames\x02", b"all results dominoesgames\x06"
    ):
        with pytest.raises(Damaged):
            recovery.back_up(copy)
        started(copy)
        with closing(Store(copy)) as store:
            assert leaderboards(store) == after != before
