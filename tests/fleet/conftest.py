from contextlib import ExitStack

import pytest

from mystery_table.fleet import ledger, link, session
from tests.fleet.cafe import CafeTable
from tools.broker import HOW_TO_GET, MOSQUITTO, Broker


@pytest.fixture
def tidy():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_broker(tmp_path, tidy, monkeypatch):
    if not MOSQUITTO:
        pytest.skip(HOW_TO_GET)
    monkeypatch.setattr(session, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(ledger, "REPAIR_SECONDS", 0.1)
    monkeypatch.setattr(link, "LONGEST_WAIT", 0.25)

    def start(*lines):
        broker = Broker(tmp_path, *lines)
        tidy.callback(broker.stop)
        return broker

    return start


@pytest.fixture
def broker(start_broker):
    return start_broker()


@pytest.fixture
def table(tmp_path, tidy):
    def make(name, broker=None, **settings):
        one = CafeTable(tmp_path / name, broker, **settings)
        tidy.callback(one.close)
        return one

    return make
