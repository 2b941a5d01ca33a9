import os
import time
from datetime import datetime

import pytest

from mystery_table.computer import date
from mystery_table.play.bgstats import play_link
from mystery_table.views import Notice, Page
from tests.examples import DOMINOES
from tests.hardware.panels import put

BY_STAFF, BY_NETWORK = "run/mystery-table-clock-set", "run/systemd/timesync/synchronized"
CHIP = "sys/class/rtc/rtc0/since_epoch"


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(date, "ROOT", tmp_path)
    put(tmp_path, {"proc/device-tree/model": "Raspberry Pi 4"})
    return tmp_path


def stamp(ago):
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(time.time() - ago))


def test_a_pi_trusts_only_staff_the_network_or_a_clock_chip_that_kept_time(pi):
    put(pi, {CHIP: 40})
    assert not date.is_trusted(stamp(0))
    for voucher, text in (CHIP, int(time.time())), (BY_NETWORK, ""), (BY_STAFF, ""):
        put(pi, {voucher: text})
        assert date.is_trusted(stamp(-1))
        (pi / voucher).unlink()


def test_a_game_that_ended_before_the_clock_was_set_stays_undated(pi):
    put(pi, {BY_STAFF: ""})
    os.utime(pi / BY_STAFF, (0, time.time() - 60))
    assert date.is_trusted(stamp(30)) and not date.is_trusted(stamp(90))


def test_a_guest_is_asked_for_a_date_that_the_table_does_not_know(pi, party):
    party.sit_down(f"{DOMINOES}2 play van-van\nfinish\n")
    party.choose("next", "next", "next")
    assert isinstance(party.table.screen.view, Notice) and not party.table.screen.view.qr
    party.choose("date", "2028", "2", "29")
    view = party.table.screen.view
    assert view.page is Page.TAKE_HOME and "2028-02-29%2012:00:00" in play_link(view)


def test_staff_are_offered_the_date_first_until_it_is_set(new_table):
    new_table.as_staff()
    assert new_table.view.items[0].key == "date"
    new_table.choose("date", "set", "2028", "2")
    assert len(new_table.view.items) == 29
    put(new_table.built.root, {BY_STAFF: ""})
    new_table.choose("29", "18", "35")
    seconds = int(datetime(2028, 2, 29, 18, 35).timestamp())
    assert new_table.system.commands[-1].endswith(f" mystery-table-clock@{seconds}.service")
    assert "Today is 29 February 2028" in new_table.words
    assert new_table.view.items[0].key != "date"


def test_a_first_boot_that_has_the_time_from_the_network_does_not_ask_for_it(new_table):
    new_table.plug_in()
    new_table.choose("start", "en", "yes", "skip", "no", "there", "lifted", "skip", "skip")
    put(new_table.built.root, {BY_NETWORK: ""})
    new_table.choose("keep")
    assert new_table.title == "Choose a staff PIN"
