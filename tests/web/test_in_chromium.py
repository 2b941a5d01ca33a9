from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from mystery_engine.record import read_entry
from mystery_table.cafe.languages import LANGUAGE
from mystery_table.files import write_whole
from mystery_table.fleet.hidden import hidden_names
from mystery_table.fleet.settings import PAIRED, LinkSettings, read_settings, save_settings
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.deck.installing import deck_template
from mystery_table.store.status import Status
from tests import boxed
from tests.web.browser import (
    CHROMIUM,
    HOW_TO_GET,
    IMPATIENT,
    PHONE,
    SMALL_TV,
    TV,
    chromium,
    log_in,
    overflow,
)
from tests.web.cafe import FORMULA, PASSWORD, SCRIPT, STAFF_PAGES, begin, play, served
from tests.web.outages import Room
from tests.web.test_figures import final, save
from tools import broker

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=HOW_TO_GET)

# These are redirects, a colleague's clash and an outage.
EXPECTED = (303, 304, 409, 503)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, app, store):
    """Fails on a script error, an alert, a refusal by the policy, or a request that goes afield."""
    with served(app, store.data) as addresses:
        site, faults = "http://{}:{}".format(*addresses.get(timeout=20)), []
        with closing(browser.new_context(base_url=site, viewport=PHONE)) as context:
            context.add_init_script(IMPATIENT)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
            page.on("request", lambda r: r.url.startswith((site, "data:")) or faults.append(r))
            page.on("response", lambda r: r.ok or r.status in EXPECTED or faults.append(r))
            page.on("console", lambda said: "Policy" in said.text and faults.append(said))
            yield page
        assert not faults


@pytest.mark.skipif(not broker.MOSQUITTO, reason=broker.HOW_TO_GET)
def test_open_pages_tell_of_each_outage_and_recover(browser, store, compiled_templates):
    with Room() as room:
        outages = room.open(browser, store, compiled_templates, IMPATIENT).outages
        # A hang takes five seconds to be one, and has a test that need not wait.
        del outages["hang"]
        for outage in outages.values():
            outage.start()
            room.expect_told(outage)
            outage.end()
            room.expect_all_well()
        # The login form that the restart led to is left open across another.
        expect(room.staff.get_by_label("Password")).to_be_visible()
        outages["pages"].start()
        outages["pages"].end()
        room.staff.get_by_label("Password").fill(PASSWORD)
        room.staff.keyboard.press("Enter")
        room.staff.wait_for_url("/staff/leaders")


def test_a_phone_and_a_tv_follow_the_table_without_reloading(page, store, monkeypatch):
    page.goto("/")
    expect(page.locator("h1")).to_have_text("The table is free")
    game = begin(store)
    expect(page.locator(".score")).to_have_text(["6", "3", "3", "0"])
    expect(page.locator(".urgent li")).to_have_count(3)
    game.apply([read_entry("4 stop", game.setup)])
    expect(page.locator("h1")).to_have_text("Ann is up")
    expect(page.locator(".urgent")).to_have_count(0)

    page.context.set_offline(True)
    expect(page.locator("#lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#lost")).to_be_hidden()

    page.set_viewport_size(TV)
    monkeypatch.setattr("mystery_table.web.guests.guest_link", lambda *_: "http://127.0.0.1:8080/")
    for game_id, names in ("dooing", [*"ABCDEFGH", SCRIPT, FORMULA]), ("dominoes", [*"VWXYZ"]):
        play(store, game_id, names)
        expect(page.locator(".who b")).to_have_text(names)
        expect(page.locator(".invitation")).to_be_visible()
        assert overflow(page) == [0, 0]

    page.goto("/games")
    expect(page.locator(".history li")).to_have_count(3)


def test_a_small_tv_holds_a_long_chase_and_follows_the_language_and_a_mended_database(page, store):
    page.set_viewport_size(SMALL_TV)
    play(store, "dooing", [*"ABCDEFGHIJ"], seed=7, moves=76)
    page.goto("/")
    expect(page.locator(".urgent li")).to_have_count(10)
    assert overflow(page) == [0, 0]

    store.preferences.set(LANGUAGE, "es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    followed = page.locator("body").inner_text()
    page.reload()
    assert page.locator("body").inner_text() == followed

    # Closing would not empty the log while a page is reading, and SQLite would go on from there.
    broker.until(lambda: store.database.read("PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0)
    store.close()
    sound = store.database.path.read_bytes()
    write_whole(store.database.path, b"not a database" * 100)
    page.reload()
    expect(page.locator(".trouble")).to_be_visible()
    write_whole(store.database.path, sound)
    expect(page.locator(".urgent li")).to_have_count(10)


def test_a_double_tap_hides_one_name(page, store):
    play(store, "dominoes", ("Ann", "Ben", "Cy", "Di"))
    page.add_init_script("performance.now = () => window.now ?? 0")
    log_in(page, "/staff/leaders")
    hide = page.locator(".standings button")
    # The old page may drop the row too, so the count does not show that the next one has come.
    with page.expect_navigation():
        hide.first.dblclick()
    expect(hide).to_have_count(3)
    page.evaluate("window.now = 2000")
    with page.expect_navigation():
        hide.first.click()
    expect(hide).to_have_count(2)
    # A slower second tap lands on the next page, where another row is under the finger.
    page.evaluate("addEventListener('submit', () => (window.sent = true))")
    hide.first.click()
    assert not page.evaluate("window.sent")
    assert len(hidden_names(store)) == 2


SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll("body *")]
  .filter(one => one.checkVisibility() && [...one.childNodes].some(part => part.data?.trim()))
  .map(one => parseFloat(getComputedStyle(one).fontSize)))"""


def test_a_small_tv_holds_a_whole_mystery_in_words_that_can_be_read(page, store):
    page.set_viewport_size(SMALL_TV)
    store.preferences.set(LANGUAGE, "es")
    page.goto("/")
    for moves, part in (14, ".answers"), (None, ".tiles.code"):
        play(store, "dooing", [one * 8 for one in "abcdefghij"], moves=moves, ending="mystery")
        expect(page.locator(part)).to_be_visible()
        assert overflow(page) == [0, 0] and page.evaluate(SMALLEST_TEXT) >= 14


def test_every_page_fits_a_phone(page, store):
    uuid, _ = play(store, "dominoes", (SCRIPT, FORMULA, "W" * 40))
    save(store, final(["Ann", "Boo"], [1], ghosts=["", "hard"], match_won=[1]))
    play(store, "dooing", ending="mystery")
    boxed.fill(store.tags)
    # Its words are the longer ones.
    store.preferences.set(LANGUAGE, "es")
    log_in(page)
    for path in "/", "/rules", f"/staff/games/{uuid}", *(f"/staff{one}" for one in STAFF_PAGES):
        page.goto(path)
        assert path in page.url and overflow(page)[0] == 0, path


def test_staff_watch_the_floor_replay_a_game_and_install_a_deck(page, store, publisher):
    publisher.close()
    begin(store)
    log_in(page)
    expect(page.locator(".floor .chip")).to_have_text("Offline")
    publisher.publish(Status("table", True, 1, "dooing"))
    expect(page.locator(".floor .chip")).to_have_text("Playing")

    page.get_by_role("link", name="Games").click()
    page.locator(".history a").click()
    page.wait_for_load_state()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".score")).to_have_text(["6", "3", "0", "0"])
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".score")).to_have_text(["6", "3", "3", "0"])

    page.goto("/staff/deck")
    sheet = deck_template() + b"npc-new,npc,The Barista\n"
    upload = {"name": "ours.csv", "mimeType": "text/csv", "buffer": sheet}
    page.get_by_label("Spreadsheet").set_input_files(upload)
    page.get_by_role("button", name="Check and preview").click()
    expect(page.locator(".cards h3").last).to_have_text("The Barista")
    page.get_by_role("button", name="Install").dblclick()
    expect(page.locator("body")).to_contain_text("In use: your own cards")
    expect(page.locator(".notice:visible").first).to_contain_text("Installed.")
    assert "npc-new" in installed_deck(store.data)


def test_staff_hear_of_the_backup_and_a_new_link_is_encrypted(page, store):
    play(store, "dominoes")
    log_in(page)
    expect(page.locator(".health")).to_contain_text("All backups are on this table")
    page.goto("/staff/backup")
    with page.expect_download():
        page.get_by_role("button", name="Download a backup").click()
    page.reload()
    expect(page.locator("main")).to_contain_text("A downloaded backup has every game and tag.")

    page.goto("/staff/settings")
    page.locator("[name=broker]").fill("127.0.0.1:1")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    link = read_settings(store.preferences)
    assert (link.broker, link.tls) == ("127.0.0.1:1", True)

    save_settings(store.preferences, paired := LinkSettings("Bar", PAIRED, "table", "x", key="key"))
    page.goto("/staff/settings")
    page.locator("[name=name]").fill("Nook")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert read_settings(store.preferences) == replace(paired, name="Nook")
