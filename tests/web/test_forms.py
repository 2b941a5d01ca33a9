"""Forms that are sent twice, late, or beside a colleague's."""

import re
from html import unescape

from mystery_table.cafe.languages import LANGUAGE
from mystery_table.cafe.sound_and_motion import MUTE, VOLUME
from mystery_table.fleet.hidden import hidden_names, set_hidden
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.web.app import make_app
from tests.web.cafe import PASSWORD, token_in
from tests.web.conftest import Visitor
from tests.web.test_safety import routes


def settings_form(staff):
    """As a browser would send it untouched."""
    shown = re.findall(r'name="was\.([^"]+)" value="([^"]*)"', staff.get("/staff/settings").text)
    return {key: unescape(value) for name, value in shown for key in (name, f"was.{name}")}


def test_a_stale_form_changes_only_what_its_sender_changed(store, staff):
    first, second, third = (settings_form(staff) for _ in range(3))
    staff.send("/settings", **first | {"volume": "30"})
    staff.send("/settings", **second | {"mute": "on"})
    assert (store.preferences.get(VOLUME), store.preferences.get(MUTE)) == (30, True)
    clash = staff.send("/settings", **third | {"volume": "55", "name": "Window"})
    assert "set this to: 30" in clash.text and 'value="Window"' in clash.text
    assert store.preferences.get(VOLUME) == 30


def test_a_form_that_arrives_twice_acts_once_and_is_answered_alike(store, staff):
    form = {"name": "Rude", "form_id": "one", "csrf_token": token_in(staff.get("/staff/leaders"))}
    first = staff.send("/leaders/hide", **form)
    set_hidden(store, "Rude", False)
    second = staff.send("/leaders/hide", **form)
    assert hidden_names(store) == []
    assert [page.text.count("That name is off") for page in (first, second)] == [1, 1]


def test_a_login_outlives_a_restart_and_leads_to_the_page_that_was_asked_for(store, guest):
    form = guest.get("/staff/games?player=Ann")
    after = Visitor(make_app(store.data, Link(store.data), GAMES))
    answer = after.client.post(
        form.request.full_path,
        data={"csrf_token": token_in(form), "password": PASSWORD},
        headers={"Origin": "http://localhost"},
    )
    assert answer.location == "/staff/games?player=Ann"


def test_a_forms_own_address_leads_to_its_page(app, staff):
    for path in set(routes(app, "POST")) - set(routes(app, "GET")):
        assert staff.get(path).status_code == 200, path


def test_an_empty_change_of_password_is_not_called_saved(staff):
    page = staff.send("/settings", **{"change-password": ""})
    assert page.status_code == 400 and "Nothing was saved" in page.text


def test_every_staff_page_is_translated(app, store, staff):
    """No template has words of its own, outside `say`."""
    store.preferences.set(LANGUAGE, "es")
    assert "Líderes de esta mesa" in staff.get("/staff/leaders").text
    marks = (
        r"(?s){% block (kind|frame) %}\w+|{#.*?#}|{{.*?}}|{%.*?%}"
        "|<code>.*?</code>|Mystery Table"
    )
    for name in app.jinja_env.list_templates():
        source = re.sub(marks, "", app.jinja_env.loader.get_source(app.jinja_env, name)[0])
        assert not re.search("[A-Za-z]", re.sub("<[^>]*>", "", source)), name
