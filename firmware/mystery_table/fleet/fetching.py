"""Finds and fetches the backups that linked tables hold, for a restore. It has a connection of
its own, because the table's screen is in another process than the link."""

import secrets
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

from mystery_engine.game import Malformed
from mystery_engine.phrase import say
from mystery_table.fleet import shelves
from mystery_table.fleet.connection import Connection, Lost
from mystery_table.fleet.network import Network
from mystery_table.fleet.own_broker import find_broker
from mystery_table.fleet.settings import LinkSettings
from mystery_table.fleet.shelves import Download, Held
from mystery_table.store.restoring import KEPT_FOR_OTHERS

# Tables have so many times the length of a call to answer the roll call.
_ANSWERS_WITHIN = 4


def held_by_tables(network: Network, settings: LinkSettings) -> list[Held]:
    """Returns the latest state of each series that any table holds. Raises `Lost`."""
    found: list[Held] = []
    with closing(_connect(network, settings)) as connection:
        connection.subscribe(shelves.shelf_topic("+"))
        connection.publish(shelves.ROLL_CALL, b"{}", retain=False)
        until = monotonic() + _ANSWERS_WITHIN * network.patience
        while (left := until - monotonic()) > 0:
            for topic, payload, _ in connection.receive(left):
                with suppress(Malformed):
                    found += shelves.read_shelf(topic, payload)
    # The files' numbers only rise, whatever the table's clock did.
    found.sort(key=lambda one: [(len(name), name) for name, _ in one.files])
    return sorted({one.name: one for one in found}.values(), key=lambda one: one.about)[::-1]


def fetch(network: Network, settings: LinkSettings, held: Held, data: Path) -> Path:
    """Returns the series' folder. Raises `Lost` or `OSError`."""
    folder, asker = data / KEPT_FOR_OTHERS / held.name, secrets.token_hex(6)
    with closing(_connect(network, settings)) as connection:
        connection.subscribe(f"{shelves.parts_topic(asker)}/+")
        with closing(Download(connection, asker, held, folder)) as download:
            while not download.is_done:
                download.check()
                for topic, payload, _ in connection.receive(1):
                    download.hear(topic, payload)
    return folder


def _connect(network: Network, settings: LinkSettings) -> Connection:
    if not settings.is_paired:
        return Connection(settings, settings.address)
    # Just after the broker's table has gone, another needs a few calls to take over.
    for _ in range(8):
        if found := find_broker(network, settings):
            return Connection(settings, (found, network.broker_port))
    raise Lost(say("No linked table answers."))
