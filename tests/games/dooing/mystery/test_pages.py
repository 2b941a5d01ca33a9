"""The mystery's own routes: a party's names, the case of the week and a café's stories."""

import html
import io
import re
import time
from urllib.parse import urlsplit

import pygame
import pytest
import zxingcpp
from PIL import Image
from werkzeug.security import generate_password_hash

from mystery_table.cafe import access
from mystery_table.fleet.hidden import set_hidden
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.mystery import names_by_phone, weekly
from mystery_table.games.dooing.mystery.codes import CaseCode, SeasonCode
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES
from mystery_table.games.dooing.mystery.stories.own import own_stories
from mystery_table.store.status import Status
from mystery_table.web.app import make_app
from tests.games.dooing.mystery.test_at_the_table import play_out, to_ready
from tests.web.cafe import PASSWORD, SCRIPT, play
from tests.web.conftest import (
    Visitor,
    app,
    clock,
    compiled_templates,
    publisher,
    staff,
    store,
    visitor,
)

__all__ = ["app", "clock", "compiled_templates", "publisher", "staff", "store", "visitor"]

CRIME = """story,part,about,text
cake,title,,The Cake <b>Caper</b>
cake,deed,,It took the cake.
cake,oddity,,It left the candles.
cake,clears,,{suspect} would have eaten the candles.
cake,motive,age,I am not fifty!
cake,explains,age,I could not carry so many.
"""


@pytest.fixture
def phone(party, monkeypatch, compiled_templates):
    """A guest who has scanned the code that the table is showing."""
    monkeypatch.setattr(access, "own_address", lambda: "192.168.100.200")
    cheap = generate_password_hash(PASSWORD, "scrypt:256:8:1")
    party.store.preferences.set(access.PASSWORD_HASH, cheap)
    access.open_pages(party.store.preferences)
    to_ready(party)
    party.choose("suspects", "phone")
    pages = make_app(party.data, Link(party.data), GAMES)
    pages.testing, pages.jinja_env.bytecode_cache = True, compiled_templates
    # The table that these tests run publishes no status, so its origin is given here.
    monkeypatch.setattr("mystery_table.web.visit.read_status", lambda _: Status("virtual"))
    phone = Visitor(pages, "192.168.100.7")
    phone.path = urlsplit(party.screen.view.qr).path
    phone.save = lambda *names, path=phone.path, form=None: phone.client.post(
        path, data=filled(form or phone.get(path), *names), follow_redirects=True
    )
    return phone


def by_card(*names):
    return {f"npc-{at}": name for at, name in enumerate(names, 1)}


def filled(form, *names):
    return dict(re.findall(r'name="(was-.*?)" value="(.*?)"', form.text)) | by_card(*names)


def typed_in(page):
    return [html.unescape(one) for one in re.findall(r'name="npc-.*?" value="(.*?)"', page.text)]


def names_at(party):
    return party.table.flow.party_preferences.get(SUSPECT_NAMES)


def test_names_from_a_phone_reach_the_table_and_its_case(party, phone):
    assert typed_in(phone.get(phone.path)) == [""] * 6
    saved = phone.save("zoe ", "Jose\u0301", "O\u2019Neil", "Женя")
    assert "Saved." in saved.text and typed_in(saved) == ["Zoe", "José", "O'Neil", "Женя", "", ""]
    party.wait(1)
    assert [item.text for item in party.screen.view.items[:2]] == ["Zoe", "José"]
    party.choose("done", "mystery")
    assert "rename npc-1 Zoe" in [line.replace('"', "") for line in party.lines]
    set_hidden(party.store, "Zoe", True)
    record = f"/games/{party.store.games.latest().uuid}/record"
    assert all("Zoe" not in phone.get(path).text for path in ("/", record, phone.path))


def test_a_bad_name_is_refused_with_its_cause_and_nothing_typed_is_lost(party, phone):
    set_hidden(party.store, "Poo", True)
    for bad, cause in [
        ("ANN", "Another suspect is called ANN"),
        ("Sprocket", "Another suspect is called Sprocket"),
        ("Wilhelmina Jo", "at most 12 letters"),
        ("Mr POO", "cannot be used here"),
        ('A"><b>', "cannot use “&#34;”"),
        ("{who}", "cannot use “{”"),
        ("美咲", "cannot use “美”"),
    ]:
        page = phone.save("Ann", bad, "Cy")
        assert page.status_code == 400 and cause in page.text
        assert typed_in(page)[:3] == ["Ann", bad, "Cy"] and not names_at(party)


def test_only_the_key_on_the_screen_works_and_only_for_this_party(party, phone, monkeypatch):
    form = phone.save("Zoe")
    assert form.status_code == 200
    for wrong in phone.path[:-1], "/names/é":
        assert phone.save("Rude", path=wrong).status_code == 403
        assert "Zoe" not in phone.get(wrong).text
    later = time.time() + names_by_phone.KEY_LASTS
    monkeypatch.setattr(time, "time", lambda: later)
    lapsed = phone.save("Ann", form=form)
    assert lapsed.status_code == 403 and typed_in(lapsed)[0] == "Ann"
    assert names_at(party) == by_card("Zoe")
    party.wait(1)
    party.choose("phone")
    assert phone.save("Ann", form=lapsed).status_code == 200
    party.table.flow.clear(None)
    assert phone.save("Rude").status_code == 403 and not names_at(party)


def test_a_key_ends_once_a_case_has_begun_with_its_names(party, phone):
    party.choose("back", "done", "mystery")
    # A slow typist is still in time for the next case.
    assert "Saved." in phone.save("Zoe").text
    play(party.store, "dominoes", moves=1)
    late = phone.save("Rude")
    assert late.status_code == 403 and "Zoe" not in late.text and names_at(party) == by_card("Zoe")
    [action] = names_by_phone.by_phone(party.table.flow, party.table.flow.home)
    fresh = urlsplit(action.do().view().qr).path
    assert [phone.get(path).status_code for path in (phone.path, fresh)] == [403, 200]


def test_two_phones_do_not_wipe_out_each_others_names(party, phone):
    empty = phone.get(phone.path)
    phone.save("Zoe", form=empty)
    party.wait(1)
    assert typed_in(phone.save("", "Ann", form=empty))[:2] == ["Zoe", "Ann"]
    clash = phone.save("Cy", form=empty)
    assert "has just put Zoe here" in clash.text and names_at(party) == by_card("Zoe", "Ann")
    phone.save(*typed_in(clash), form=clash)
    party.wait(1)
    assert [item.text for item in party.screen.view.items[:2]] == ["Cy", "Ann"]


def test_the_code_scans_from_the_screen_and_needs_open_pages(party, phone):
    surface = party.devices.surface
    picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
    assert zxingcpp.read_barcode(picture).text.endswith(phone.path)
    assert not party.table.scene.lines()
    access.close_pages(party.store.preferences)
    party.choose("back", "done", "suspects")
    assert not party.fingers.offers("phone")


def test_staff_need_no_key_but_a_party(staff, publisher):
    early = staff.send("/mystery/names", **by_card("Zoe"))
    assert early.status_code == 400 and "Nobody is at" in early.text and "Zoe" in typed_in(early)
    publisher.publish(Status("table", setting_up=True))
    form = early
    for names in ["Zoe", "Ann"], ["Ann", "Zoe"], ["", ""]:
        form = staff.send("/mystery/names", **filled(form, *names))
        assert "Saved." in form.text and typed_in(form)[:2] == names


def test_staff_set_see_and_clear_the_case_of_the_week(staff, store):
    assert "None is set" in staff.get("/staff/mystery").text
    assert "Unsolved so far" in staff.send("/mystery/week/new").text
    words = str(code := CaseCode("hard", "frame", 11)).split("-")
    staff.send("/mystery/week/code", picture=words)
    assert weekly.weekly_code(store.preferences) == code
    uuid, _ = play(store, "dominoes", moves=2)
    store.preferences.set(weekly.WEEKLY, {"code": str(code), "results": {uuid: 7}})
    slip = [*words[:7], "mill" if words[7] != "mill" else "pier"]
    wrong = staff.send("/mystery/week/code", picture=slip).text
    assert "a mistake" in wrong and re.findall(r'value="(\w+)" selected', wrong) == slip
    season = str(SeasonCode("normal", 1)).split("-")
    assert "is a season" in staff.send("/mystery/week/code", picture=season).text
    same = staff.send("/mystery/week/code", picture=words).text
    assert "7 questions, par" in same and f"/staff/games/{uuid}" in same
    assert "None is set" in staff.send("/mystery/week/clear").text


def check(staff, content, name="ours.csv"):
    return staff.send("/mystery/stories/check", sheet=(io.BytesIO(content), name))


def install(staff, preview):
    fields = dict(re.findall(r'name="(was|key)" value="(\w+)"', preview.text))
    return staff.send("/mystery/stories/install", **fields)


def test_staff_check_install_download_and_reset_stories(staff, store):
    preview, rival = check(staff, CRIME.encode()), check(staff, CRIME.encode("utf-16"))
    assert "Adds: 1" in preview.text and "&lt;b&gt;Caper" in preview.text
    assert not own_stories(store.data).rows
    assert "Installed." in install(staff, preview).text
    assert own_stories(store.data).crimes == ["cake"]
    assert "Somebody else" in install(staff, rival).text
    for kind in "csv", "xlsx":
        in_use = staff.get(f"/staff/mystery/stories/stories.{kind}").data
        assert "the same as what is in use" in check(staff, in_use, f"a.{kind}").text
    staff.send("/mystery/stories/reset")
    assert not own_stories(store.data).rows


def test_each_problem_of_a_file_of_stories_is_shown_with_its_row(staff, store):
    page = check(staff, f"{CRIME}cake,titel,,A Cake\ncake,{SCRIPT},,x\n".encode() + b"\n" * 70_000)
    assert re.findall(r'class="number">(\d+)', page.text) == ["8", "9"]
    assert "did you mean" in page.text and SCRIPT not in page.text
    assert "cannot be installed" in check(staff, bytes(range(256)) * 9, "a.png").text


def test_the_result_has_the_code_of_a_seasons_next_case(party, compiled_templates):
    to_ready(party)
    party.choose("season", "normal")
    code = play_out(party).next_code
    pages = make_app(party.data, Link(party.data), GAMES)
    pages.jinja_env.bytecode_cache = compiled_templates
    page = Visitor(pages).get(f"/games/{party.store.games.latest().uuid}").text
    pictures = page.partition('class="tiles code"')[2].partition("</ol>")[0]
    assert "-".join(re.findall(r'"auto">(\w+)<', pictures)).lower() == code
