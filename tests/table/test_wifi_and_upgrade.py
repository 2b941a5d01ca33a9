import json
import subprocess
import time
from itertools import count
from types import SimpleNamespace

import pygame
import pytest
import zxingcpp
from PIL import Image

from mystery_table.cafe import access, hotspot
from mystery_table.computer import wifi
from mystery_table.computer.wifi import HOTSPOT, JOINED
from mystery_table.views import Pick
from tests.computer.system import KEY, PASSWORD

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
    assert "8 to 63" in staff.words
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
    secret = staff.system.profiles[HOTSPOT][KEY]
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


def test_a_hotspot_with_no_address_yet_says_so_and_shows_its_code_later(staff, monkeypatch):
    with monkeypatch.context() as slow:
        slow.setattr(hotspot, "own_addresses", list)
        staff.choose("wifi", "hotspot")
        assert "no address yet" in str(staff.table.screen.note.text)
    staff.choose("code")
    assert staff.table.screen.view.qr.startswith("WIFI:")


def spell(staff, text):
    """Uses only the keys on the screen."""
    for character in text:
        for _ in range(5):
            if character not in [key.key for key in staff.view.keys]:
                staff.table.handle(Pick("page"))
        assert character in [key.key for key in staff.view.keys]
        staff.table.handle(Pick(character))


@pytest.mark.parametrize("password", ["contraseña1", "CAFÉ crème", "0f" * 32])
def test_any_password_can_be_spelt_and_is_on_no_command_line(staff, password):
    staff.system.password = password
    staff.choose("wifi", "join", CAFE)
    spell(staff, password)
    staff.choose("done")
    assert "On Café: upstairs" in staff.words
    assert not any(password in command for command in staff.system.commands)


def test_a_password_that_is_too_long_is_not_cut_in_silence(staff):
    staff.choose("wifi", "join", CAFE)
    staff.type("x" * 65)
    assert "No more will fit" in staff.words
    staff.choose("done")
    assert "8 to 63" in staff.words


def test_names_that_the_fonts_cannot_draw_can_be_told_apart(staff):
    staff.system.in_reach = "90:WPA2:茶馆楼上\n80:WPA2:茶馆楼下\n70:WPA2:茶馆楼尚\n60:WPA2:Кафе\n"
    staff.choose("wifi", "join")
    names = ["ChaGuanLouShang", "ChaGuanLouXia", "ChaGuanLouShang (2)", "Кафе"]
    assert [item.text for item in staff.view.items[:4]] == names


SECRETS, SAE = "Secrets were required", "Device supports SAE with AUTHENTICATE command"


@pytest.mark.parametrize(
    ("network", "radio", "complaint", "seconds", "words"),
    [
        ("90:WPA3", "", "", 1, "cannot do WPA3"),
        ("90:OWE", "", "", 1, "Enhanced Open"),
        ("90:WPA3", SAE, "", 1, "On Here"),
        ("90:OWE", SAE, "", 1, "On Here"),
        ("90:OWE-TM", "", "", 1, "On Here"),
        ("90:WPA2 WPA3", "", "", 1, "On Here"),
        ("20:WPA2", "", SECRETS, 5, "signal is too weak"),
        ("90:WPA2", "", SECRETS, 26, "did not answer"),
        ("20:", "", "The Wi-Fi network could not be found", 26, "did not answer"),
        ("90:WPA2", "", "IP configuration could not be reserved", 50, "no address"),
    ],
)
def test_a_failure_to_join_is_called_what_it_is(
    staff, monkeypatch, network, radio, complaint, seconds, words
):
    monkeypatch.setattr(wifi, "time", SimpleNamespace(monotonic=count(0, seconds).__next__))
    system = staff.system
    system.in_reach, system.radio, system.complaint = f"{network}:Here\n", radio, complaint
    staff.choose("wifi", "join", "network Here")
    if staff.title == "Wi-Fi password":
        staff.type(PASSWORD)
        staff.choose("done")
    assert words in staff.words


def test_no_hotspot_starts_without_the_firewall(staff):
    staff.system.has_firewall = False
    staff.choose("wifi", "hotspot")
    assert "firewall" in staff.words and not staff.system.profiles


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


@pytest.mark.parametrize(
    "status", ["{}", "[]", "7", '{"state": "done"}', '{"state": "failed", "at": null, "cause": []}']
)
def test_a_status_file_that_lacks_fields_does_not_stop_the_table(staff, status):
    staff.table.flow.staff_area.lock.set_pin("2580")
    staff.upgrades.status.write_text(status)
    staff.plug_in()
    assert staff.title == "Welcome!"
