import re
import sys
from contextlib import closing
from random import Random
from subprocess import PIPE, Popen

import pytest

from mystery_engine.match import Undo
from mystery_engine.record import read_record, replay
from mystery_table.cafe.languages import LANGUAGE
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.play.party import Party, keep_party
from mystery_table.store.games import Origin, State
from mystery_table.store.status import StatusPublisher
from mystery_table.web.app import make_app
from mystery_table.web.charts import HEIGHT, WIDTH, line_chart
from tests.table.conftest import party  # noqa: F401
from tests.web.cafe import CHASE, begin, play
from tests.web.conftest import Visitor


def scores(page):
    return [int(score) for score in re.findall(r'class="score">(-?\d+)<', page.text)]


def test_the_live_page_shows_the_score_and_the_chase(store, guest):
    assert "The table is free" in guest.get("/").text
    begin(store)
    page = guest.get("/")
    assert scores(page) == [6, 3, 3, 0]
    assert "Di is up" in page.text and "3 cards in the chase" in page.text


def test_a_phone_is_sent_the_page_again_only_when_it_has_changed(store, guest):
    game = begin(store)
    seen = {"If-None-Match": guest.get("/").headers["ETag"]}
    assert guest.get("/", headers=seen).status_code == 304
    game.apply([Undo()])
    assert scores(guest.get("/", headers=seen)) == [6, 3, 0, 0]


def test_seats_have_the_emblems_that_they_chose(store, guest):
    game = begin(store)
    keep_party(Party(("boot", "star", "owl", "key")), game.uuid, store.preferences)
    assert re.findall(r'<li class="of-(\w+)', guest.get("/").text)[:2] == ["boot", "star"]
    for later in range(25):
        keep_party(Party(), f"game {later}", store.preferences)
    assert 'class="of-boot' in guest.get(f"/games/{game.uuid}").text


def test_a_parked_game_and_a_demonstration_are_not_on_the_table(store, guest):
    game = begin(store)
    store.games.set_state(game.id, State.PARKED)
    assert "Ann" not in guest.get("/").text
    store.games.begin(game.setup, Origin.DEMO)
    assert "Ann" not in guest.get("/").text


@pytest.mark.parametrize("game", ["dooing", "dominoes"])
def test_a_finished_game_keeps_its_episode_chart_and_record(store, guest, game):
    uuid, match = play(store, game)
    assert "The episode" in guest.get("/").text
    begin(store)
    page = guest.get(f"/games/{uuid}")
    assert scores(page) == list(match.position.scores)
    assert page.text.count("<polyline") == 3 and "Last round!" not in page.text
    record = guest.get(f"/games/{uuid}/record").text
    assert replay(read_record(record)).match.position.scores == match.position.scores


def test_the_rules_are_those_of_the_game_in_play(store, guest):
    begin(store, "game dominoes\nrule branching first\nplayer Ana\nplayer Ben\n")
    page = guest.get("/rules").text
    assert str(GAMES["dominoes"].words.switches["branching"].choices["first"]) in page
    assert all(f'id="{rule.id}"' in page for rule in GAMES["dominoes"].words.rules)
    assert 'id="M7"' in guest.get("/rules/dooing").text


def test_guests_read_the_tables_language_and_so_do_staff(store, staff):
    store.preferences.set(LANGUAGE, "es")
    assert '<html lang="es"' in staff.get("/").text
    assert '<html lang="es"' in staff.get("/staff").text


@pytest.mark.parametrize(
    "path", ["/games/1", "/rules/chess", "/look/nobody.svg", "/look/art/..", "/look/art/deck.json"]
)
def test_what_is_not_there_is_a_404(store, guest, path):
    begin(store)
    page = guest.get(path)
    assert page.status_code == 404 and "There is no such page." in page.text


def test_damaged_data_is_an_apology_that_names_no_file(store, guest):
    store.close()
    store.database.path.write_bytes(b"not a database" * 100)
    for path in "/", "/staff":
        page = guest.get(path)
        assert page.status_code == 503 and str(store.data) not in page.text


def test_reading_needs_no_lock_while_the_table_writes(store, staff):
    begin(store)
    with store.database.writing() as db:
        db.execute("DELETE FROM entries")
        assert scores(staff.get("/")) == [6, 3, 3, 0]
        assert staff.get("/staff/games").status_code == 200


def test_every_score_is_inside_its_chart():
    dice = Random(1)
    for _ in range(200):
        low, high = dice.choice([0, -2, -9999]), dice.choice([0, 1, 7, 130, 99999])
        series = [(dice.randint(low, high), high) for _ in range(dice.randint(1, 9))]
        chart = line_chart(series)
        points = [point.split(",") for line in chart.lines for point in line.split()]
        assert all(0 <= float(x) <= WIDTH and 0 <= float(y) <= HEIGHT for x, y in points)
        assert 2 <= len(chart.grid) <= 8


def test_a_game_that_was_put_away_does_not_look_live(store, guest):
    game = begin(store)
    store.games.set_state(game.id, State.CLOSED)
    page = guest.get(f"/games/{game.uuid}/").text
    assert "Put away unfinished" in page and "is up" not in page and "Just now" not in page


def test_a_guest_chooses_a_language_for_their_own_phone(visitor):
    chooser, other = visitor(), visitor()
    page = chooser.get("/language/es?next=/rules/")
    assert page.request.path == "/rules/" and '<html lang="es"' in page.text
    assert '<html lang="en"' in other.get("/").text


def test_a_chosen_language_stays_until_the_guest_gives_it_up(store, guest):
    guest.get("/language/en")
    store.preferences.set(LANGUAGE, "es")
    page = guest.get("/").text
    assert '<html lang="en"' in page
    assert '<html lang="es"' in guest.get(re.search(r'"(/language\?[^"]+)', page)[1]).text


def test_each_way_to_play_has_a_tab_that_no_game_changes(store, guest):
    links = re.findall(r'href="(/rules/[^"]+)', guest.get("/rules").text)
    ways = [way for game in GAMES.values() for way in game.ways_to_play]
    for ending in "mystery", "timed":
        play(store, "dooing", moves=3, ending=ending)
        for link, way in zip(links, ways, strict=True):
            shown = re.findall(r'<details id="(\w+)"', guest.get(link).text)
            assert shown == [rule.id for rule in way.words.rules]
    assert 'data-address="/rules/dooing/printed"' in guest.get("/rules").text


def test_a_result_says_why_a_tie_was_won_and_that_it_was_corrected(store, guest):
    games = (play(store, "dominoes", seed=seed)[1].position for seed in range(200))
    next(end for end in games if end.scores.count(min(end.scores)) > len(end.winners))
    page = guest.get("/").text
    assert "The scores are level, so whoever went out wins." in page and "corrected" not in page
    begin(store, "game dominoes\nplayer A\nplayer B\n1 play van-van\n1 adjust -1\nfinish\n")
    assert "The scores were corrected." in guest.get("/").text


def test_the_page_follows_a_party_from_its_set_up_through_its_clock(party):  # noqa: F811
    guest = Visitor(make_app(party.data, Link(party.data), GAMES))

    def page():
        with closing(StatusPublisher(party.data)) as table:
            table.publish(party.table.status)
            return guest.get("/").text

    assert "The table is free" in page()
    party.choose("dooing")
    assert "A party is setting up" in page()
    party.choose("back")
    assert "The table is free" in page()
    party.sit_down(CHASE.replace("player", "rule ending timed\nrule minutes 30\nplayer", 1))
    assert "Accuse in 18 min" in page()
    for _ in range(125):
        party.wait(1)
    assert "Accuse in 16 min" in page()


def test_a_table_that_hangs_is_not_shown_as_playing(store, guest, publisher):
    begin(store)
    publisher.close()
    # Its last turn was in the computer's first second.
    hung = (
        "import sys, time, pathlib, mystery_table.store.status as s; time.monotonic = lambda: 1;"
        "p = s.StatusPublisher(pathlib.Path(sys.argv[1])); p.publish(s.Status('table')); p.beat();"
        "print(flush=True); sys.stdin.read()"
    )
    with Popen([sys.executable, "-c", hung, store.data], stdin=PIPE, stdout=PIPE) as table:
        table.stdout.readline()
        page = guest.get("/").text
    assert "stopped responding" in page and "is up" not in page
