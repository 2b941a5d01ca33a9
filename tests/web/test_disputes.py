"""Finding a game, and seeing what really happened in it."""

import re

import pytest

from mystery_engine.dooing.mystery.moves import CrossOff
from mystery_engine.match import Late, Undo
from mystery_engine.moves import Finish
from mystery_engine.record import read_entry
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.games import State
from tests.web.cafe import begin, play


def found(staff, query):
    return re.findall(r'"/staff/games/([^"]+)"', staff.get(f"/staff/games?{query}").text)


def test_games_are_found_by_day_and_by_player(store, staff):
    jose, _ = play(store, "dominoes", ("José", "Ben"))
    unfinished = begin(store).uuid
    with store.database.writing() as db:
        db.execute("UPDATE games SET started_at = datetime('2026-03-01 12:00', 'utc') WHERE id = 1")
    assert found(staff, "player=JOSE") == found(staff, "day=2026-03-01") == [jose]
    assert found(staff, "player=ben") == [unfinished, jose]
    assert found(staff, "player=velma") == found(staff, "player=Di&day=2026-03-01") == []


def test_a_replay_has_the_date_the_rules_and_what_was_undone_or_reassigned(store, staff):
    game = begin(store, "game dominoes\nrule bonus always\nplayer A\nplayer B\nplayer C\n")
    for line in "1 play van-van", "2 draw", "2 draw":
        game.apply([read_entry(line, game.setup)])
    game.apply([Undo()])
    game.apply([Late(read_entry("2 play fred-van", game.setup), 1)])
    page = staff.get(f"/staff/games/{game.uuid}").text
    assert re.search(r"<time>\d{4}-\d\d-\d\d \d\d:\d\d</time>", page)
    assert str(game.setup.game.words.switches["bonus"].choices["always"]) in page
    assert page.count('class="undone"') == 1 and "Reassigned to C" in page


@pytest.mark.parametrize("state", [State.PARKED, State.CLOSED])
def test_an_abandoned_mystery_keeps_its_undone_moves_and_its_secret(store, staff, state):
    uuid, _ = play(store, "dooing", moves=6, ending="mystery")
    game = LiveGame(store.games, store.games.by_uuid(uuid), GAMES["dooing"])
    game.apply([CrossOff("npc-1")])
    game.apply([Undo()])
    moves = re.compile(r'<a href="\?step=\d+#step" [^>]*>([^<]+)')
    in_play = staff.get(f"/staff/games/{uuid}").text
    assert "Undone moves appear here" in in_play
    store.games.set_state(game.id, state)
    page = staff.get(f"/staff/games/{uuid}").text
    assert page.count('class="undone"') == 1 and "Taken back" in moves.findall(page)[-1]
    assert len(moves.findall(page)[:-2]) == len(moves.findall(in_play))


def test_a_game_that_is_ended_at_once_is_neither_corrected_nor_won(store, staff):
    begin(store, "game dominoes\nplayer A\nplayer B\n").apply([Finish()])
    listing, live = staff.get("/staff/games").text, staff.get("/").text
    assert "Ended early" in listing and "Corrected" not in listing
    assert "no winner" in live and "trophy" not in live + listing
