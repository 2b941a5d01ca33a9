"""Leaders and Usage."""

import json
import re
from random import Random

from mystery_engine.game import Player
from mystery_engine.moves import Finish
from mystery_table.backups.elsewhere import safety
from mystery_table.cafe.usage_report import usage_csv
from mystery_table.fleet.leaderboard import Standing, ghost_records, leaderboards
from mystery_table.fleet.messages import checked_fact, results_topic
from mystery_table.fleet.results import Results
from mystery_table.fleet.settings import LinkSettings, save_settings
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.fleet import Facts
from mystery_table.store.games import FinalScore, Line, Origin, State, Wanted
from mystery_table.store.results import TOGETHER, Scope
from mystery_table.store.usage import Usage
from tests.web.cafe import play

SETUP = GAMES["dominoes"].set_up(map(Player, "AB"))
UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7"


def final(players, winners, **more):
    scores = list(range(len(players)))
    return FinalScore("dominoes", players, scores, winners, "out", False, 9, 600, **more)


def save(store, score, origin=Origin.TABLE):
    game = store.games.begin(SETUP, origin)
    store.games.append(game.id, 0, [Line("finish", False, 0)], score, None)
    return game.id


def listed(page):
    return re.findall(r"<td><bdi>(.*?)</bdi>", page.text)


def test_a_name_that_the_table_offers_is_nobodys(store, staff):
    save(store, final(["Owl", "Búho", "MUM", "Ann"], [1]))
    assert listed(staff.get("/staff/leaders")) == ["Ann"]


def test_a_table_that_has_left_the_cafe_counts_only_its_own_games(store, staff):
    save(store, final(["Ann", "Ben"], [1]))
    theirs = vars(final(["Zoe", "Owl"], [1]))
    Facts(store.database).merge([checked_fact(results_topic(UUID), UUID, 1, theirs)])
    save_settings(store.preferences, LinkSettings(broker="127.0.0.1:1"))
    assert listed(staff.get("/staff/leaders")) == ["Ann", "Zoe", "Ben"]
    save_settings(store.preferences, LinkSettings())
    assert listed(staff.get("/staff/leaders")) == ["Ann", "Ben"]


def test_a_ghost_is_no_person_here_or_at_other_tables(store):
    save(store, final(["Boo", "Ann"], [1], ghosts=["hard", ""]))
    save(store, final(["Boo", "Ann"], [2], ghosts=["hard", ""]))
    assert leaderboards(store)["dominoes"].standings == [Standing(1, "Ann", 1, 2, 1)]
    Results(store).notice()
    shared = [json.loads(fact.body) for fact in Facts(store.database).under("results/*")]
    assert sorted((one["players"], one["winners"]) for one in shared) == [
        (["Ann"], []),
        (["Ann"], [1]),
    ]
    assert Usage(store.database, Origin.TABLE).figures()["dominoes"].by_players == {1: 2}


def test_a_mystery_is_won_together_on_a_board_of_its_own(store, staff):
    parties = [("Ann",), ("Ann", "Ben", "Cy"), ("Ann", "Ben")]
    ends = [play(store, "dooing", names, ending="mystery")[1].position for names in parties]
    solved = sum(bool(end.winners) for end in ends)
    for _ in "as saved", "as shared":
        board = leaderboards(store)["dooing" + TOGETHER]
        assert (board.games, board.won) == (3, solved) and solved
        assert {one.name: one.games for one in board.standings} == {"Ann": 3, "Ben": 2, "Cy": 1}
        assert leaderboards(store)["dooing"].games == 0
        Results(store).notice()
    assert "Solve the mystery" in staff.get("/staff/leaders").text
    assert f"<b>{solved}/3</b> won together" in staff.get("/staff/usage").text
    figures = usage_csv(store, Origin.TABLE, GAMES).decode()
    assert "dooing,players,,,6" in figures and f"games won,,,{solved}" in figures
    assert Usage(store.database, Origin.TABLE).records("dooing").best_score is None


def test_counting_only_what_changed_gives_the_same_as_counting_all(store):
    dice, lengths = Random(1), {}
    store.database.skip_syncs()
    for _ in range(60):
        score = final(dice.sample(["Ann", "ANN", "Ben", "Cy"], 2), [dice.randint(1, 2)])
        if lengths and dice.random() < 0.4:
            game = dice.choice([*lengths])
            store.games.set_state(game, State.PARKED)
            undo = [Line("undo", False, 0)]
            store.games.append(game, lengths[game], undo, dice.choice([score, None]), None)
            lengths[game] += 1
        else:
            game = store.games.begin(SETUP, Origin.TABLE).id
            store.games.append(game, 0, [Line("finish", False, 0)], score, None)
            lengths[game] = 1
        if dice.random() < 0.3:
            Results(store).notice()
        standing = [one.final for one in store.games.listed_of(uuids(store)) if one.final]
        wins = sum(one.players[one.winners[0] - 1] == "Ben" for one in standing)
        for scope in Scope.TABLE, Scope.CAFE:
            board = leaderboards(store, scope)["dominoes"]
            assert board == leaderboards(store, Scope.TABLE)["dominoes"]
            assert board.games == len(standing)
            assert sum(one.wins for one in board.standings if one.name == "Ben") == wins


def test_no_figure_takes_more_steps_as_games_pile_up(store):
    def steps_with(more):
        for _ in range(more):
            save(store, final(["Ann", "Ben"], [1]))
        with store.database.writing() as db:
            db.execute("UPDATE games SET started_at = datetime('2026-01-01', id || ' days')")
        steps, usage = [], Usage(store.database, Origin.TABLE)
        db.set_progress_handler(lambda: steps.append(1), 1)
        leaderboards(store), ghost_records(store, "dominoes"), safety(store)
        usage.figures(), usage.by_day(5), usage.uncounted(), usage.records("dominoes")
        for wanted in Wanted(), Wanted("dooing"), Wanted(day="2026-01-03"), Wanted(player="ann"):
            store.games.listed(wanted, 10**9, 5)
        db.set_progress_handler(None, 1)
        return len(steps)

    store.database.skip_syncs()
    assert steps_with(10) + 30 > steps_with(100)


def uuids(store):
    return [uuid for (uuid,) in store.database.read("SELECT uuid FROM games")]


def test_usage_owns_up_to_the_games_that_it_leaves_out(store, staff):
    save(store, final(["A", "B"], [1]), Origin.DEMO)
    page = staff.get("/staff/usage").text
    assert "which are not counted: 1" in page and "No game has been played" not in page
    for _ in range(16):
        LiveGame.begin(store.games, SETUP, Origin.TABLE).apply([Finish()])
    with store.database.writing() as db:
        db.execute("UPDATE games SET started_at = datetime('2026-01-01 12:00', id || ' days')")
    assert "last 14 days of play. Games before them: 2." in staff.get("/staff/usage").text
    assert staff.get("/staff/usage?all").text.count("2026-01-") == 16
