"""A new owner gets the pieces from the table's own screen."""

import subprocess
from urllib.parse import urlsplit

import pypdfium2
import pytest

from mystery_table.cafe import access, hotspot
from mystery_table.computer import sticks, wifi
from mystery_table.table.staff.getting_pieces import FOLDER

REAL_RUN = subprocess.run


@pytest.fixture
def owner(new_table):
    new_table.plug_in()
    flow = new_table.table.flow
    flow.staff_area.lock.set_pin("2580")
    new_table.table.scene = flow.staff_area.offer_tagging(flow.home())
    new_table.choose("pieces")
    return new_table


def test_the_pdfs_go_to_a_stick(owner, tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "run", REAL_RUN)
    monkeypatch.setenv(sticks.MOUNTS, str(tmp_path / "sticks"))
    owner.choose("stick")
    owner.sees("Plug a USB stick")
    (stick := tmp_path / "sticks" / "sda1").mkdir(parents=True)
    owner.choose("stick", "letter")
    assert owner.title == "The PDFs are on the stick"
    files = sorted((stick / FOLDER).iterdir())
    assert [file.name for file in files] == ["dominoes-letter.pdf", "dooing-letter.pdf"]
    for file in files:
        assert sorted(map(round, pypdfium2.PdfDocument(file)[0].get_size())) == [612, 792]


def test_a_phone_is_led_from_no_network_to_the_print_page(owner, monkeypatch):
    addresses, preferences = [], owner.store.preferences
    for module in access, hotspot:
        monkeypatch.setattr(module, "own_addresses", lambda: addresses)
    owner.choose("phone")
    assert owner.title == "Wi-Fi" and not access.is_open(preferences)
    addresses.append(wifi.HOTSPOT_ADDRESS)
    owner.choose("hotspot")
    owner.choose("back", "back", "phone")
    assert owner.view.qr.startswith("WIFI:")
    owner.choose("next")
    link = urlsplit(owner.view.qr)
    assert (link.scheme, link.path) == ("https", "/staff/print") and access.is_open(preferences)
    assert access.is_password(preferences, owner.view.lines[-1])


def test_a_guest_at_the_welcome_needs_the_pin(owner):
    owner.plug_in()
    owner.choose("pieces")
    assert owner.title == "Staff only"
    owner.choose(*"2580", "shop")
    assert "set of 28" in owner.words
