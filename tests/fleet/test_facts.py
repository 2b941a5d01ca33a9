"""The merging itself, with messages carried by hand: late, twice, or not at all."""

import json
from random import Random

import pytest

from mystery_engine.game import Malformed
from mystery_table.fleet import bindings, messages
from mystery_table.fleet.bindings import conflicts, keep, share_boxes
from mystery_table.fleet.leaderboard import Standing
from mystery_table.fleet.ledger import REPAIR_SECONDS, Ledger
from mystery_table.fleet.results import Results
from mystery_table.fleet.settings import LinkSettings, read_settings, save_settings
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.fleet import Facts
from mystery_table.store.games import State
from mystery_table.store.tags import VIRTUAL_BOX, Row, Tagged
from tests.boxed import bind

UUID = "a0000000-0000-4000-8000-000000000000"
TOPIC = messages.results_topic(UUID)
RESULT = {"game": "dominoes", "players": ["Ann", "Ben"], "scores": [5, 1], "winners": [1]}
RESULT |= {"ending": "out", "corrected": False}


def notice(table):
    Results(table.store).notice()
    assert share_boxes(table.store, table.data.name, table.data.name)


def said(table):
    notice(table)
    facts = Facts(table.store.database)
    return [(topic, messages.write_facts(facts.under(topic))) for topic in sorted(facts.topics())]


def hear(table, mail):
    for topic, payload in mail:
        Facts(table.store.database).merge(messages.read_facts(topic, payload))
    notice(table)


def meet(*tables):
    mail = [message for table in tables for message in said(table)]
    for table in tables:
        hear(table, mail)


def tile(number, box="Red"):
    return Tagged(box, "dominoes", f"tile-{number}")


@pytest.mark.parametrize("seed", range(8))
def test_any_order_of_any_messages_ends_in_one_answer(table, seed):
    dice, tables, mail, finished = Random(seed), [table(name) for name in "ABC"], [], set()
    for _ in range(60):
        one, piece = dice.choice(tables), tile(dice.randrange(3), dice.choice(["Red", "Blue"]))
        match dice.randrange(7):
            case 0 if hasattr(one, "game") and dice.random() < 0.7:
                one.undo() if one.game.position.over else one.finish()
                finished ^= {one.game.uuid}
            case 0:
                one.play()
                finished.add(one.game.uuid)
            case 1 | 2:
                uid = dice.choice(["01", "02", "03", "04", None])
                one.store.tags.apply([Row(piece.box, piece.game, piece.piece, uid)])
            case 3:
                one.store.tags.mark([piece], missing=dice.random() < 0.5)
            case 4 if found := conflicts(one.store):
                keep(one.store, dice.choice([found[0].kept, found[0].lost]).key)
            case _:
                mail += said(one)
                hear(dice.choice(tables), dice.choices(mail, k=len(mail)))
    meet(*tables)
    views = [(one.board, one.store.tags.rows(), conflicts(one.store), said(one)) for one in tables]
    assert views[0] == views[1] == views[2]
    assert tables[0].board.games == len(finished)
    writes = tables[0].store.database.revision
    hear(tables[0], mail)
    assert tables[0].store.database.revision == writes


def test_moving_or_replacing_a_known_tag_is_no_conflict(table):
    a, b = table("A"), table("B")
    bind(a.store.tags, {"01": tile(1), "02": tile(2)})
    meet(a, b)
    b.store.tags.apply([Row("Red", "dominoes", "tile-3", "01")])
    bind(b.store.tags, {"09": tile(2)})
    a.store.tags.mark([tile(2)], missing=True)
    meet(a, b)
    assert [row[2:] for row in a.store.tags.rows()] == [
        ("tile-2", "09", True),
        ("tile-3", "01", False),
    ]
    assert conflicts(a.store) == []


def test_of_two_boxes_with_one_name_one_stays_whole_and_a_rename_frees_the_other(table):
    a, b = table("A"), table("B")
    bind(a.store.tags, {"01": tile(1), "04": tile(2)})
    bind(b.store.tags, {"02": tile(1), "03": tile(2)})
    meet(a, b)
    rows = b.store.tags.rows()
    assert ([row.uid for row in rows], len(conflicts(b.store))) == (["01", "04"], 2)
    b.store.tags.apply([Row(*row[:3]) for row in rows] + [r._replace(box="Blue") for r in rows])
    meet(a, b)
    assert [a.store.tags.find(uid).box for uid in ("01", "04", "02", "03")] == (
        ["Blue", "Blue", "Red", "Red"]
    )
    assert conflicts(a.store) == []


def test_a_staff_card_stays_one_and_takes_no_tag_from_the_others(table):
    a, b = table("A"), table("B")
    bind(a.store.tags, {"01": tile(1)})
    b.store.tags.set_staff_cards(["01"])
    meet(a, b)
    meet(a, b)
    assert (a.store.tags.find("01"), b.store.tags.find("01")) == (tile(1), None)


def test_a_copy_of_an_unfinished_game_cannot_withdraw_the_originals_result(table):
    a, copy = table("A"), table("Copy")
    a.begin()
    a.store.database.copy_to(copy.store.database.path)
    a.finish()
    game = LiveGame(copy.store.games, copy.store.games.latest(), GAMES["dominoes"])
    game.undo()
    meet(a, copy)
    meet(a, copy)
    assert a.board.games == copy.board.games == 1


def test_a_parked_game_that_ends_between_two_looks_is_noticed(table):
    a = table("A")
    results = Results(a.store)
    a.begin()
    parked, moves = a.game, a.moves
    a.store.games.set_state(parked.id, State.PARKED)
    a.play()
    results.notice()
    parked.apply(moves[-1:])
    a.store.games.set_state(parked.id, State.CLOSED)
    results.notice()
    assert len(Facts(a.store.database).under("results/*")) == 2


def test_the_ledger_owes_only_what_the_broker_lacks(table):
    a = table("A")
    a.play()
    [old] = said(a)
    a.play()
    [new] = said(a)
    ledger = Ledger(Facts(a.store.database))
    for heard, owed in [(new, None), (old, new), ((new[0], b""), new)]:
        ledger.hear(*heard, 0)
        assert [ledger.next_due(REPAIR_SECONDS) for _ in range(2)] == [owed, None]


def test_the_leaderboard_joins_spellings_and_shares_ranks(table):
    a = table("A")
    changes = [
        {},
        {"players": ["ANN", "Cy"], "scores": [5, 5], "winners": [1, 2]},
        {"scores": [90, 90], "corrected": True},
        {"players": ["Di", "Ann"], "scores": [7, 6]},
        {"ending": "called_off"},
        {"game": "dooing"},
    ]
    rows = [[f"{UUID[:-1]}{at}", 1, RESULT | change] for at, change in enumerate(changes)]
    hear(a, [(TOPIC, json.dumps({"format": 1, "facts": rows}).encode())])
    assert a.board.games == 3
    assert a.board.standings == [
        Standing(1, "Ann", 2, 3, 6),
        Standing(2, "Cy", 1, 1, 5),
        Standing(2, "Di", 1, 1, 7),
        Standing(4, "Ben", 0, 1, 1),
    ]


@pytest.mark.parametrize(
    ("topic", "row"),
    [
        (TOPIC, [UUID, True, RESULT]),
        (TOPIC, [UUID, 2**63, RESULT]),
        (TOPIC, ["game", 1, RESULT]),
        (TOPIC, [UUID, 1, RESULT | {"winners": [3]}]),
        (TOPIC, [UUID, 1, RESULT | {"scores": [1]}]),
        (TOPIC, [UUID, 1, RESULT | {"scores": [1, float("nan")]}]),
        (TOPIC, [UUID, 1, RESULT | {"players": ["Ann", "\ud800"]}]),
        (TOPIC, [UUID, 1, []]),
        ("results/a/*", [UUID, 1, RESULT]),
        (messages.box_topic("Red"), [["Blue", "dominoes", "tile", "01"], 1, None]),
        (messages.box_topic("Red"), [["Red", "dominoes", "tile"], 1, None]),
        (messages.box_topic("Red"), [["Red", "dominoes", "tile", "01"], 1, {}]),
        (messages.box_topic(VIRTUAL_BOX), [[VIRTUAL_BOX, "dominoes", "tile", "01"], 1, None]),
    ],
)
def test_a_fact_that_does_not_fit_is_refused(topic, row):
    with pytest.raises(Malformed):
        messages.read_facts(topic, json.dumps({"format": 1, "facts": [row]}).encode())


@pytest.mark.parametrize(
    ("broker", "tls", "address"),
    [
        ("bar.local", False, ("bar.local", 1883)),
        ("bar.local", True, ("bar.local", 8883)),
        ("[::1]:99", False, ("::1", 99)),
    ],
)
def test_the_port_follows_tls(broker, tls, address):
    assert LinkSettings(broker=broker, tls=tls).address == address


@pytest.mark.parametrize(
    "wrong",
    [{"broker": one} for one in ("mqtt://bar", "bar:x", "bar:70000", "a b", "a..b", ":1883")]
    + [{"name": "x" * 41}, {"certificate": "café"}, {"certificate": "hello"}],
)
def test_wrong_settings_change_nothing(table, wrong):
    preferences = table("A").store.preferences
    save_settings(preferences, LinkSettings(" Table  1 "))
    with pytest.raises(Malformed):
        save_settings(preferences, LinkSettings(**wrong))
    assert read_settings(preferences) == LinkSettings("Table 1")


def test_tags_that_change_places_arrive_in_parts_and_echo_nothing(table, monkeypatch):
    a, b = table("A"), table("B")
    bind(a.store.tags, {f"0{at}": tile(at) for at in range(9)})
    meet(a, b)
    a.store.tags.apply([Row("Red", "dominoes", f"tile-{at}", f"0{8 - at}") for at in range(9)])
    mail = said(a)
    Facts(b.store.database).merge(messages.read_facts(*mail[0]))
    monkeypatch.setattr(bindings, "STEPS_A_CALL", bindings.STEPS_A_WRITE)
    assert [share_boxes(b.store, "B", "B") for _ in range(4)] == [False, False, False, True]
    assert (b.store.tags.rows(), said(b)) == (a.store.tags.rows(), mail)
