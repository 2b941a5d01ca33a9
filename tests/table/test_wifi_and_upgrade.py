import json
import subprocess
import time

import pygame
import pytest
import zxingcpp
from PIL import Image

from mystery_table.cafe import access, hotspot
from mystery_table.computer.wifi import HOTSPOT, JOINED
from tests.computer.system import PASSWORD

CAFE = "network Café: upstairs"


@pytest.fixture
def staff(new_table, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "mystery-table-4f2a")
    monkeypatch.setattr("ifaddr.get_adapters", new_table.system.adapters)
    new_table.as_staff()
    return new_table


def test_a_wrong_password_is_mended_and_loses_no_network(staff):
    staff.choose("wifi", "join")
    assert [item.text for item in staff.view.items[:3]] == ["Café: upstairs", "Open", "Office"]
    staff.choose("network Office")
    assert "cannot join" in staff.words
    staff.choose("network Open", "join", CAFE, "page", "Z", "done")
    assert "at least 8" in staff.words
    staff.choose(*"oinks & 5", "done")
    assert "refused that password" in staff.words
    assert list(staff.system.profiles) == [staff.system.active] == [JOINED]
    staff.choose("erase", "4", "done")
    assert "On Café: upstairs, as mystery-table-4f2a.local" in staff.words
    assert staff.system.profiles[JOINED]["connection.autoconnect"] == "yes"


def test_the_hotspots_code_scans_from_the_smallest_screen_and_a_network_replaces_it(
    staff, monkeypatch
):
    staff.choose("wifi", "hotspot")
    surface = staff.devices.surface
    picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
    secret = staff.system.profiles[HOTSPOT]["wifi-sec.psk"]
    assert zxingcpp.read_barcode(picture).text == f"WIFI:T:WPA;S:mystery-table-4f2a;P:{secret};;"
    monkeypatch.setattr(access, "is_open", lambda _: True)
    codes = [page.qr[:16] for page in hotspot.phone_pages(staff.store.preferences)]
    assert codes == ["WIFI:T:WPA;S:mys", "http://10.42.0.1"]
    invitation, shown = staff.table.flow.attract(), []
    for _ in range(3):
        shown.append(invitation.view().qr[:16])
        invitation.on_time(10)
    assert shown == [*codes, codes[0]]
    staff.choose("next", "pages", "back", "join")
    assert staff.system.active == HOTSPOT
    staff.choose(CAFE)
    staff.type(PASSWORD)
    staff.choose("choose")
    assert list(staff.system.profiles) == [JOINED]
    assert len(hotspot.phone_pages(staff.store.preferences)) == 1


def test_a_computer_without_network_manager_says_so(staff, monkeypatch):
    def missing(*_, **__):
        raise FileNotFoundError

    monkeypatch.setattr(subprocess, "run", missing)
    staff.choose("wifi")
    assert staff.title == "Staff menu" and "NetworkManager" in staff.words


def write_status(table, state, cause=None, ago=0):
    told = {"state": state, "version": "1.1.0", "cause": cause, "detail": "", "reboot": False}
    table.upgrades.status.write_text(json.dumps({"format": 1, "at": time.time() - ago, **told}))


@pytest.mark.parametrize(("ago", "shown"), [(30, True), (3600, False), (-3600, False)])
def test_a_failed_upgrade_is_told_by_the_version_that_came_back(staff, ago, shown):
    write_status(staff, "failed", "no-stick", ago)
    staff.plug_in()
    assert ("No USB stick" in staff.words) == shown


def test_an_upgrade_from_a_stick_is_followed_through_the_restart(staff):
    def report(state, cause=None):
        write_status(staff, state, cause)
        request.unlink(missing_ok=True)
        staff.wait(1)

    request = staff.upgrades.requests / "request"
    staff.table.flow.staff_area.lock.set_pin("2580")
    staff.choose("upgrade", "start")
    assert request.read_text() == "usb" and staff.title == "Upgrading"
    report("failed", "no-stick")
    assert "No USB stick" in staff.words
    staff.choose("done", "upgrade", "start")
    assert staff.title == "Upgrading"
    report("working")
    staff.plug_in()
    report("done")
    assert staff.title == "Upgraded" and "1.1.0" in staff.words
