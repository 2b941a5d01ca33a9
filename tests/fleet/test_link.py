"""Tables and a real broker."""

import shutil
import socket
import subprocess
import time
import uuid

import pytest

from mystery_table.backups.restoring import finish_restore, stage_restore
from mystery_table.backups.writing import write_backup
from mystery_table.fleet import session
from mystery_table.fleet.bindings import conflicts, keep
from mystery_table.fleet.hidden import set_hidden
from mystery_table.fleet.messages import (
    SIZE_LIMIT,
    Report,
    checked_fact,
    results_topic,
    write_facts,
    write_report,
)
from mystery_table.fleet.settings import table_id
from mystery_table.store.fleet import Facts
from mystery_table.store.games import Origin
from mystery_table.store.tags import VIRTUAL_BOX, Tagged
from tests.boxed import bind
from tools.broker import until

TILE, OTHER_TILE = (Tagged("Red", "dominoes", one) for one in ("fred-velma", "fred-fred"))


@pytest.fixture
def pair(broker, table):
    bar, window = table("Bar", broker).switch_on(), table("Window", broker).switch_on()
    until(lambda: bar.floor == window.floor == {"Bar": "free", "Window": "free"})
    return bar, window


def agree(tables, games):
    until(lambda: all(one.board.games == games and one.board == tables[0].board for one in tables))


def restore(source, target):
    path = source.data.parent / "backup.zip"
    write_backup(source.data, path)
    return lambda: _restore(path, target)


def _restore(path, target):
    with path.open("rb") as backup:
        stage_restore(target.data, backup)
    finish_restore(target.data)


def test_a_table_with_no_broker_opens_no_socket(table, monkeypatch):
    opened = []
    monkeypatch.setattr(socket, "create_connection", lambda *args, **_: opened.append(args))
    alone = table("Alone").switch_on()
    alone.play()
    time.sleep(0.3)
    assert (opened, alone.link.problem, alone.link.connected) == ([], None, False)
    assert (list(alone.floor.values()), alone.board.games) == (["free"], 1)


def test_the_floor_shows_each_condition(pair):
    bar, window = pair
    bar.begin(box="Red")
    bar.publish(playing=True, game="dominoes")
    until(lambda: window.floor["Bar"] == "playing")
    bar.store.tags.mark([TILE, OTHER_TILE], missing=True)
    until(lambda: window.floor["Bar"] == "piece missing")
    place = window.link.floor(window.store)[0]
    assert (place.game, place.box, place.missing, place.here) == ("dominoes", "Red", 2, False)
    bar.publish(reader_fault="No answer")
    until(lambda: window.floor["Bar"] == "reader fault")
    bar.publisher.close()
    until(lambda: window.floor["Bar"] == "offline")


def test_the_last_will_marks_a_table_offline_until_staff_forget_it(pair, broker, table):
    bar, window = pair
    door = table("Logins", broker).switch_on()
    until(lambda: len(door.floor) == 3 == len(window.floor))
    window.link.forget(window.store, table_id(bar.store.preferences))
    assert "Bar" in window.floor
    bar.link.stop()
    until(lambda: window.floor["Bar"] == "offline")
    window.link.forget(window.store, table_id(bar.store.preferences))
    until(lambda: set(door.floor) == set(window.floor) == {"Logins", "Window"})


def test_a_late_will_does_not_leave_a_living_table_offline(pair, broker):
    bar, window = pair
    broker.send((f"tables/{table_id(bar.store.preferences)}", write_report(Report("Old", "0"))))
    bar.play()
    agree(pair, 1)
    until(lambda: window.floor == {"Bar": "free", "Window": "free"})


def test_a_result_follows_its_undos(pair):
    bar, _ = pair
    bar.play(origin=Origin.DEMO)
    bar.play(origin=Origin.VIRTUAL)
    bar.play()
    for games, step in [(1, bar.undo), (0, bar.finish), (1, bar.undo), (0, bar.play)]:
        agree(pair, games)
        step()
    agree(pair, 1)


def test_the_broker_stops_mid_game_and_comes_back_empty(pair, broker, table):
    bar, window = pair
    window.play("Cy", "Di")
    bind(window.store.tags, {"04AA": TILE})
    bar.begin()
    agree(pair, 1)
    until(lambda: bar.store.tags.find("04AA"))
    broker.stop()
    window.switch_off()
    bar.finish()
    until(lambda: bar.link.problem and bar.floor["Window"] == "unknown")
    assert bar.board.games == 2
    broker.start()
    door = table("Logins", broker).switch_on()
    agree([bar, door], 2)
    until(lambda: door.store.tags.find("04AA") == TILE)
    assert (bar.link.problem, bar.floor["Window"]) == (None, "offline")


def test_a_table_off_for_a_day_catches_up_and_revives_nothing(pair):
    bar, window = pair
    bar.play()
    bind(bar.store.tags, {"04AA": TILE})
    agree(pair, 1)
    until(lambda: window.store.tags.find("04AA"))
    window.switch_off()
    window.play("Cy", "Di")
    bar.undo()
    bind(bar.store.tags, {"04BB": TILE})
    for _ in range(55):
        bar.play()
    window.switch_on()
    agree(pair, 56)
    until(lambda: window.store.tags.find("04BB") == TILE)
    assert (bar.store.tags.find("04AA"), conflicts(bar.store)) == (None, [])


def test_a_history_longer_than_the_brokers_queue_arrives_whole(broker, table):
    body = {"game": "dominoes", "players": ["Ann"], "scores": [1], "winners": [1]}
    body |= {"ending": "out", "corrected": False}
    topics = {(key := str(uuid.uuid4())): results_topic(key) for _ in range(1200)}
    broker.send(*((t, write_facts([checked_fact(t, key, 1, body)])) for key, t in topics.items()))
    door = table("Logins", broker).switch_on()
    until(lambda: len(Facts(door.store.database).topics()) == 1200, 90)


def test_malformed_messages_are_logged_dropped_and_overwritten(pair, broker, table, caplog):
    bar, window = pair
    bar.play()
    agree(pair, 1)
    window.switch_off()
    caplog.clear()
    topic = results_topic(bar.game.uuid)
    rubbish = [b"\xff", b'{"format":2}', b" " * (SIZE_LIMIT + 1), b'{"format":1,"facts":[[1,2,3]]}']
    broker.send(*((topic, one) for one in rubbish), ("tables/x", b"{}"), ("boxes/*", b"[]"))
    until(lambda: caplog.text.count("was dropped") == 6)
    agree([bar, table("Logins", broker).switch_on()], 1)


def test_two_tables_settle_a_tag_and_tell_the_staff(broker, table):
    bar, window = pair = table("Bar", broker), table("Window", broker)
    bind(bar.store.tags, {"04AA": TILE, "0400": Tagged(VIRTUAL_BOX, "dominoes", "fred-fred")})
    bind(window.store.tags, {"04AA": OTHER_TILE})
    bar.switch_on(), window.switch_on()
    until(lambda: conflicts(bar.store) == conflicts(window.store) != [])
    [conflict] = conflicts(bar.store)
    assert {conflict.kept.table, conflict.lost.table} == {"Bar", "Window"}
    until(lambda: all(one.store.tags.find("04AA") == conflict.kept.tagged for one in pair))
    keep(window.store, conflict.lost.key)
    until(lambda: all(one.store.tags.find("04AA") == conflict.lost.tagged for one in pair))
    assert (conflicts(bar.store), window.store.tags.find("0400")) == ([], None)


def test_a_backup_on_a_second_card_becomes_a_second_table(pair, table):
    bar, window = pair
    bar.play()
    agree(pair, 1)
    copy = table("Copy")
    restore(bar, copy)()
    copy.switch_on()
    until(lambda: list(window.floor.values()) == ["free"] * 3)
    assert table_id(bar.store.preferences) != table_id(copy.store.preferences)
    bar.play()
    copy.play()
    agree([bar, window, copy], 3)


def test_a_table_restored_while_linked_gets_its_later_games_back(pair):
    bar, _ = pair
    go_back = restore(bar, bar)
    bar.play()
    agree(pair, 1)
    go_back()
    bar.play()
    agree(pair, 2)


def test_a_user_who_may_not_write_is_told(start_broker, table, tmp_path, monkeypatch):
    monkeypatch.setattr(session, "PATIENCE_SECONDS", 0.3)
    (tmp_path / "acl").write_text("topic read #\n")
    bar = table("Bar", start_broker(f"allow_anonymous true\nacl_file {tmp_path}/acl")).switch_on()
    until(lambda: "may read and write" in str(bar.link.problem))


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs OpenSSL: apt install openssl")
def test_passwords_and_tls(start_broker, table, tmp_path):
    for command in (
        "mosquitto_passwd -c -b passwords table snack",
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650"
        " -subj /CN=broker -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem",
    ):
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    broker = start_broker(
        f"allow_anonymous false\npassword_file {tmp_path}/passwords\n"
        f"certfile {tmp_path}/cert.pem\nkeyfile {tmp_path}/key.pem"
    )
    certificate = (tmp_path / "cert.pem").read_text()
    right = {"user": "table", "password": "snack", "tls": True, "certificate": certificate}
    bar = table("Bar").switch_on()
    for wrong, words in [
        ({"password": "snacks"}, "Check user and password"),
        ({"certificate": ""}, "certificate is not trusted"),
        ({"tls": False}, "check the port and TLS"),
    ]:
        bar.join(broker, **right | wrong)
        until(lambda words=words: words in str(bar.link.problem))
    bar.join(broker, **right | {"certificate": "\ufeff" + certificate.replace("\n", "\r\n")})
    bar.play()
    agree([bar, table("Window", broker, **right).switch_on()], 1)


def test_a_name_that_is_hidden_at_one_table_is_hidden_at_all(table, broker):
    bar, window = table("bar", broker).switch_on(), table("window", broker).switch_on()
    bar.play("Ann", "Rude")
    set_hidden(bar.store, "RUDE", True)
    until(lambda: [one.name for one in window.board.standings] == ["Ann"])
    set_hidden(window.store, "rude", False)
    until(lambda: len(bar.board.standings) == 2)
