import io
import re

import pytest

from mystery_table.cafe import access
from mystery_table.web import limits
from mystery_table.web.staff.logins import LONGEST_WAIT, SHIFT
from tests.web.cafe import FORMULA, PASSWORD, SCRIPT, STAFF_PAGES, play

_BLANKS = {
    "action": "hide",
    "uuid": "x",
    "game": "dooing",
    "game_id": "dooing",
    "what": "cards",
    "kind": "csv",
}


def routes(app, method):
    return [
        rule.build({name: _BLANKS.get(name, "text") for name in rule.arguments}, False)[1]
        for rule in app.url_map.iter_rules()
        if method in rule.methods
    ]


def test_only_staff_routes_and_a_partys_names_take_anything_but_a_read(app):
    changing = [r for r in app.url_map.iter_rules() if r.methods - {"GET", "HEAD", "OPTIONS"}]
    assert [r.rule for r in changing if not r.rule.startswith("/staff/")] == ["/names/<key>"]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_every_staff_route_sends_a_guest_to_the_login(app, guest, method):
    paths = {path for path in routes(app, method) if path.startswith("/staff")} - {"/staff/login"}
    assert len(paths) > 10
    for path in paths:
        assert guest.client.open(path, method=method).location.startswith("/staff/login"), path


def test_every_form_needs_its_token(app, staff, store):
    before = store.database.revision
    for path in set(routes(app, "POST")) - {"/names/text"}:
        answer = staff.client.post(path, data={"csrf_token": "stale", "password": PASSWORD})
        assert answer.status_code == 400 and "out of date" in answer.text, path
    assert store.database.revision == before


def test_pages_carry_a_policy_and_load_nothing_from_elsewhere(store, staff):
    play(store, "dominoes")
    for path in "/", "/rules", "/none", *(f"/staff{page}" for page in STAFF_PAGES):
        page = staff.get(path)
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert not re.search(r'(src|href|action)="(https?:|//)', page.text)


def test_the_cookie_is_for_the_staffs_pages_alone(guest):
    assert "Set-Cookie" not in guest.get("/").headers
    login = guest.get("/staff/login")
    assert all(s in login.headers["Set-Cookie"] for s in ("HttpOnly", "Strict", "Path=/staff"))
    assert login.headers["Cache-Control"] == "no-store"


def test_names_stay_text(store, staff):
    uuid, _ = play(store, "dominoes", (SCRIPT, FORMULA))
    for path in "/", "/staff/games", f"/staff/games/{uuid}", "/staff/leaders":
        page = staff.get(path).text
        assert "&lt;script&gt;alert(1)" in page and FORMULA in page and SCRIPT not in page


def test_the_password_is_kept_only_as_a_hash(store, guest):
    password = access.new_password(store.preferences)
    assert store.preferences.get(access.PASSWORD_HASH).startswith("scrypt:32768:")
    assert not any(password.encode() in file.read_bytes() for file in store.data.glob("*sqlite*"))
    guest.log_in(f"{password} ")
    assert guest.is_in


def test_with_no_password_nobody_gets_in(store, guest):
    guest.get("/staff/login")
    store.preferences.set(access.PASSWORD_HASH, "")
    assert "mystery-table web password" in guest.get("/staff").text
    guest.client.post("/staff/login", data={"password": ""})
    assert not guest.is_in


def test_wrong_tries_are_slowed_and_hold_up_nobody_else(guest, visitor, clock):
    assert [guest.log_in("wrong").status_code for _ in range(4)] == [403, 403, 403, 429]
    assert "Try again in 5 s" in guest.log_in().text and not guest.is_in
    other = visitor("127.0.0.9")
    other.log_in()
    assert other.is_in
    for wait in 5, 10, 20, 40, 80, 160, LONGEST_WAIT, LONGEST_WAIT:
        clock.seconds += wait - 1
        assert guest.log_in("wrong").status_code == 429
        clock.seconds += 1
        assert guest.log_in("wrong").status_code == 403
    clock.seconds += LONGEST_WAIT
    guest.log_in()
    assert guest.is_in


def test_a_login_ends_with_the_shift(staff, clock):
    clock.seconds += SHIFT - 1
    assert staff.is_in
    clock.seconds += 1
    assert not staff.is_in


def test_logging_out_spoils_a_copy_of_the_cookie(staff, guest):
    cookie = staff.client.get_cookie("mystery_table", path="/staff")
    guest.client.set_cookie(cookie.key, cookie.value, path="/staff")
    assert guest.is_in
    staff.send("/logout")
    assert not guest.is_in and not staff.is_in


def test_a_new_password_logs_everybody_else_out(staff, visitor):
    other, new = visitor(), {"new": "another one", "again": "another one"}
    other.log_in()
    assert "not the password" in staff.send("/settings", current="no", **new).text
    assert other.is_in
    staff.send("/settings", current=PASSWORD, **new)
    assert staff.is_in and not other.is_in


def test_each_form_has_its_own_limit(staff):
    big = b"x" * (limits.FORM + 1)
    refused = staff.send("/settings", file=(io.BytesIO(big), "big"))
    assert refused.status_code == 413 and "limit of 64 KB" in refused.text
    assert staff.send("/deck/cards/check", sheet=(io.BytesIO(big), "big.csv")).status_code == 200
    claimed = {"CONTENT_LENGTH": str(limits.DECK + 1)}
    refused = staff.client.post("/staff/deck/cards/check", data={"a": 1}, environ_overrides=claimed)
    assert refused.status_code == 413 and "limit of 200 MB" in refused.text
