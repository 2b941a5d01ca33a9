"""Tables that are linked on their screens, with real brokers. Nothing leaves loopback."""

import socket
import ssl
from dataclasses import replace
from zipfile import ZipFile

import pytest

from mystery_table.backups.elsewhere import Place, copied_to, progress_of
from mystery_table.fleet import keeping, shelves
from mystery_table.fleet.connection import Connection, Lost
from mystery_table.fleet.leaderboard import leaderboards
from mystery_table.fleet.network import Network
from mystery_table.fleet.own_broker import find_broker
from mystery_table.fleet.settings import LINK, LinkSettings, read_settings, save_settings
from tests.table.running import Running
from tools.broker import free_port, until


@pytest.fixture
def start(tmp_path, tidy, start_broker, monkeypatch):
    monkeypatch.setattr(keeping, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(shelves, "PART", 4096)
    monkeypatch.setattr("os.fsync", lambda _: None)
    ports, hosts = (free_port(), free_port()), (f"127.0.0.{last}" for last in range(2, 99))

    def start(name):
        host = next(hosts)
        network = Network(lambda: [host], "127.255.255.255", host, *ports, patience=0.2)
        table = Running(tmp_path / name, network)
        save_settings(table.store.preferences, LinkSettings(name))
        tidy.callback(table.switch_off)
        return table

    return start


def settings(table):
    return read_settings(table.store.preferences)


def codes(*tables):
    for table in tables:
        table.sees("show this same code?")
    return [table.table.screen.view.title for table in tables]


def pair(inviting, joining):
    inviting.as_staff("tables", "add")
    joining.as_staff("tables", "join")
    confirm(inviting, joining)
    joining.sees(f"Linked with {inviting.data.name}.")


def confirm(inviting, joining):
    first, second = codes(inviting, joining)
    assert first == second and len(first) == 7
    joining.choose("same")
    inviting.choose("same")
    inviting.sees(f"Linked with {joining.data.name}.")


def floor(table):
    return {place.name: str(place.condition) for place in table.link.floor(table.store)}


def settled(*tables):
    """Waits until they all see one another through one broker, and returns the one that runs it."""

    def is_so():
        hosts = sum(table.link.runs_the_broker for table in tables)
        seen = ([*floor(table).values()].count("free") for table in tables)
        return hosts == 1 and set(seen) == {len(tables)}

    until(is_so)
    return next(table for table in tables if table.link.runs_the_broker)


def games(table):
    return leaderboards(table.store)["dominoes"].games


def test_the_broker_s_table_dies_and_is_replaced_with_nothing_lost(start):
    tables = bar, window, corner = start("Bar"), start("Window"), start("Corner")
    pair(bar, window)
    pair(window, corner)
    dead = settled(*tables)
    first, second = (table for table in tables if table is not dead)
    dead.wait(1)
    dead.tag("van-van", "04A1B2C3")
    for _ in range(2):
        dead.play()
        dead.until(lambda: copied_to(dead.data, Place.TABLE) == progress_of(dead.store))
    dead.as_staff("backup")
    assert "A linked table has every game and tag." in dead.words
    before = dead.kept
    until(lambda: games(first) == games(second) == 2)
    dead.switch_off()

    first.play()
    settled(first, second)
    until(lambda: games(second) == 3)
    assert floor(first)[dead.data.name] == "offline"

    new = start("New")
    new.table.scene = new.table.flow.staff_area.offer_tagging(new.table.flow.home())
    new.choose("restore", "table")
    second.as_staff("tables", "add")
    confirm(second, new)
    new.sees(f"{dead.data.name}, 2 games")
    items = new.table.screen.view.items
    new.choose(next(one.key for one in items if dead.data.name in str(one.detail)), "restore")
    new.sees("The backup has been restored.")
    assert new.kept == before
    until(lambda: floor(first) == dict.fromkeys(("Bar", "Corner", "Window"), "free"))
    until(lambda: games(new) == 3)

    link = settings(first)
    for path in first.data.glob("backups/*/*/*.zip"):
        with ZipFile(path) as packed:
            content = b"".join(map(packed.read, packed.namelist()))
        assert link.password.encode() not in content and b"PRIVATE KEY" not in content


def test_the_link_is_encrypted_and_takes_neither_a_stranger_nor_a_neighbour(start):
    bar, window = start("Bar"), start("Window")
    pair(bar, window)
    settled(bar, window)
    link, network = settings(window), window.network
    address = find_broker(network, link), network.broker_port
    assert link.tls and find_broker(network, replace(link, password="next door")) is None
    for wrong in (
        replace(link, tls=False),
        replace(link, password="x"),
        replace(link, certificate=""),
    ):
        with pytest.raises(Lost):
            connection = Connection(wrong, address)
            until(lambda one=connection: one.receive(0.1) or one.accepted)

    for table in bar, window:
        table.as_staff("tables", "leave", "unlink")
        assert not settings(table).key
    until(lambda: not (bar.link.runs_the_broker or window.link.runs_the_broker))


@pytest.mark.parametrize("refuser", [0, 1])
def test_nothing_is_handed_over_unless_both_screens_confirm(start, refuser):
    tables = bar, window = start("Bar"), start("Window")
    bar.as_staff("tables", "add")
    # A scan of the network does not use the invitation up.
    until(lambda: not socket.socket().connect_ex((bar.network.only_at, bar.network.pairing_port)))
    window.as_staff("tables", "join")
    codes(bar, window)
    tables[1 - refuser].choose("same")
    tables[refuser].choose("different")
    tables[1 - refuser].sees("The tables were not linked.")
    assert settings(bar).broker == settings(window).broker == ""


def test_the_code_depends_on_the_certificate_that_each_table_saw(start, monkeypatch):
    bar, window = start("Bar"), start("Window")
    monkeypatch.setattr(ssl.SSLSocket, "getpeercert", lambda *_, **__: b"a relay's certificate")
    bar.as_staff("tables", "add")
    window.as_staff("tables", "join")
    assert len(set(codes(bar, window))) == 2
    bar.choose("different")


def test_a_plain_link_of_an_earlier_release_goes_on_and_carries_no_backups(start, broker):
    bar, window = start("Bar"), start("Window")
    stored = {"name": "Bar", "broker": "", "user": "", "password": "", "certificate": ""}
    bar.store.preferences.set(LINK, stored | {"tls": False})
    assert settings(bar).tls
    bar.store.preferences.set(LINK, stored | {"tls": False, "broker": broker.address})
    pair(bar, window)
    bar.play()
    bar.until(lambda: copied_to(bar.data, Place.CARD) and games(window) == 1)
    assert "This link is not encrypted" in bar.words and not bar.link.runs_the_broker
    assert not [*window.data.glob("backups/other-tables/*")]


@pytest.mark.parametrize(
    ("name", "file"), [("..", "backup-1.zip"), ("bar-0a0a0a", "../../table.sqlite3")]
)
def test_a_list_of_backups_can_name_no_other_file(name, file):
    about = shelves.series.About("2026-01-01 12:00", "Bar", 1)
    good = shelves.Held(
        "a", "bar-0a0a0a", True, about, (("backup-1.zip", 1), ("recent-1-1.zip", 1))
    )
    assert shelves.read_shelf("a", shelves.write_shelf([good])) == [good]
    bad = good._replace(name=name, files=((file, 1), good.files[1]))
    with pytest.raises(shelves.Malformed):
        shelves.read_shelf("a", shelves.write_shelf([bad]))
