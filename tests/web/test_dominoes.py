"""The match on phones and Leaders, and hands that no page gives away."""

import re

from mystery_engine.moves import Adjust
from mystery_engine.record import read_record
from mystery_table.fleet.leaderboard import GhostRecord, leaderboards
from mystery_table.fleet.results import Results
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.games import Origin
from mystery_table.virtual.bot_games import play_out
from tests.games.dominoes.deals import FIRST, HAUNTED, KNOWN_OPENED, SECOND
from tests.web.cafe import begin

SETUP = read_record(HAUNTED.replace("hard", "easy"), catalog=GAMES).setup


def games_won_by(store, *winners, corrected=None):
    """A run of rematches. `corrected` is the number of a game whose count is corrected."""
    deals, game = (list(play_out(SETUP, str(seed))) for seed in range(99)), None
    for number, winner in enumerate(winners, 1):
        played = next(deal for deal in deals if deal[-1][1].winners == (winner,))
        game = LiveGame.begin(store.games, SETUP, Origin.TABLE, game and game.id)
        game.apply([Adjust(1, 0)] * (number == corrected) + [move for move, _ in played])
    return game


def test_a_phone_shows_how_the_match_stands_and_who_took_it(store, guest):
    game = games_won_by(store, 1, 2, 1)
    LiveGame.begin(store.games, SETUP, Origin.TABLE, game.id)
    page = guest.get("/").text
    assert re.findall(r"Games won: (\d)", page) == ["2", "1"] and "First to 3 wins" in page
    games_won_by(store, 2, 2, 2)
    assert "The match goes to Boo!" in guest.get("/").text


def test_leaders_counts_matches_and_the_record_against_the_ghost(store, staff):
    games_won_by(store, 1, 2, 1, 1, 2, 2, 2, 1)
    for _ in "as saved", "as other tables are told":
        board = leaderboards(store)["dominoes"]
        assert [(one.name, one.wins, one.matches) for one in board.standings] == [("Ana", 4, 1)]
        assert board.ghosts == {"easy": GhostRecord(4, 4, 1, 1)}
        Results(store).notice()
    assert "4 won, 4 lost" in staff.get("/staff/leaders").text


def test_a_match_with_a_corrected_game_stays_off_leaders_and_the_next_counts(store):
    games_won_by(store, 1, 1, 1, 2, 2, 2, corrected=1)
    for _ in "as saved", "as other tables are told":
        board = leaderboards(store)["dominoes"]
        assert [(one.name, one.wins, one.matches) for one in board.standings] == [("Ana", 2, 0)]
        assert board.ghosts == {"easy": GhostRecord(2, 3, 0, 1)}
        Results(store).notice()


def test_the_pages_say_why_a_match_is_marked(store, staff):
    games_won_by(store, 1, 1, 1, corrected=1)
    page = staff.get("/").text
    assert "The match goes to Ana!" in page and "keeps this match off Leaders" in page
    game = begin(store, KNOWN_OPENED + "peek\n2 play fred-van\nundo\nfinish\n")
    for path in "/", f"/staff/games/{game.uuid}":
        assert "A secret was seen during play." in staff.get(path).text
    assert "\npeek\n" in staff.get(f"/games/{game.uuid}/record").text


def test_no_page_names_a_held_tile(store, staff):
    game = begin(store, KNOWN_OPENED)
    pages = "/", f"/games/{game.uuid}/record", f"/staff/games/{game.uuid}"
    answers = [staff.get(page) for page in (*pages, f"/staff/games/{game.uuid}?step=10")]
    assert {answer.status_code for answer in answers} == {200}
    text = " ".join(answer.text for answer in answers).lower()
    assert [tile for tile in (*FIRST, *SECOND) if tile in text] == ["van-van"]
