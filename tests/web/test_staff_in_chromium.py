"""Staff at work in a real browser, beside their colleagues and across the end of a login."""

# ruff: noqa: F811
from contextlib import closing

from playwright.sync_api import expect

from mystery_table.cafe import access
from mystery_table.cafe.sound_and_motion import MUTE, VOLUME
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.deck.installing import deck_template
from mystery_table.service.data_folder import open_table
from mystery_table.store.restoring import STAGED
from mystery_table.store.tags import Tagged
from mystery_table.web.staff import login
from mystery_table.web.staff.logins import SHIFT
from tests import boxed
from tests.web.browser import PHONE, log_in, until
from tests.web.cafe import PASSWORD, served
from tests.web.test_in_chromium import browser, page, pytestmark  # noqa: F401
from tests.web.test_uploads import RED, picture


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def told(page, words):
    expect(page.locator("body > .notice").first).to_contain_text(words)
    # A page shows before its scripts have come, and they do not know of earlier typing.
    page.wait_for_load_state()


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def log_in_again(page):
    page.locator("dialog [type=password]").fill(PASSWORD)
    page.keyboard.press("Enter")


def test_settings_undo_no_colleague_and_claim_no_password(page, store):
    log_in(page, "/staff/settings")
    page.get_by_role("link", name="Floor").click()
    page.wait_for_url("/staff")
    store.preferences.set(MUTE, True)
    page.go_back()
    page.get_by_label("Volume").fill("31")
    press(page, "Save")
    told(page, "Saved.")
    assert (store.preferences.get(VOLUME), store.preferences.get(MUTE)) == (31, True)

    def type_passwords():
        page.get_by_label("Current password").fill(PASSWORD)
        for label in "New password", "Once more":
            page.get_by_label(label).fill("a longer sandwich")
        press(page, "Change the password")

    store.preferences.set(VOLUME, 40)
    page.get_by_label("Volume").fill("50")
    type_passwords()
    told(page, "Nothing was saved.")
    expect(page.locator("[name=new]:invalid")).to_have_count(1)
    type_passwords()
    told(page, "Saved.")
    assert access.is_password(store.preferences, "a longer sandwich")


def test_boxes_keep_a_choice_and_are_renamed_removed_and_uploaded(page, store, clock):
    boxed.fill(store.tags)
    [box], rows = store.tags.boxes(), store.tags.rows()
    log_in(page, "/staff/boxes")
    tiles = page.locator("[id^=dominoes]")
    tiles.get_by_text("Mark a piece as missing").click()
    tiles.get_by_label("Piece").select_option("van-van")
    store.tags.mark([Tagged(box, "dominoes", "scooby-scooby")], missing=True)
    expect(tiles).to_contain_text("1 missing")
    press(page, "It is missing")
    told(page, "Van")
    store.tags.apply(rows)

    page.get_by_text("Rename or remove").click()
    page.get_by_label("New name").fill("José <b>")
    clock.seconds += SHIFT
    log_in_again(page)
    press(page, "Rename")
    told(page, "is now José <b>.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the tags").click()
    for way_back in "button", "upload":
        page.get_by_text("Rename or remove").click()
        page.get_by_label("Forget all its tags").check()
        press(page, "Remove the box")
        told(page, "is removed")
        assert not store.tags.rows()
        page.get_by_label("Tag map").set_input_files(download.value.path())
        press(page, "Upload" if way_back == "upload" else "Bring it back")
        told(page, "118 read")
        assert store.tags.rows() == [row._replace(box="José <b>") for row in rows]


def test_a_late_answer_from_before_a_login_does_not_ask_for_it_again(page, store, clock):
    boxed.fill(store.tags)
    log_in(page, "/staff/boxes")
    page.get_by_text("Rename or remove").click()
    page.get_by_label("New name").fill("Window")
    clock.seconds += SHIFT
    expect(page.locator("dialog")).to_be_visible()
    # The page's next question is refused at once, but the refusal is held back.
    page.evaluate("""() => {
        const plain = fetch;
        window.fetch = async (address, options) => {
            const answer = await plain(address, options);
            if (answer.redirected) await new Promise((release) => (window.release = release));
            return answer;
        };
    }""")
    until(page, "window.release !== undefined")
    log_in_again(page)
    expect(page.locator("dialog")).to_be_hidden()
    page.evaluate("""() => new Promise((heard) => {
        document.addEventListener("loggedout", () => heard());
        release();
    })""")
    assert page.locator("dialog").is_hidden()
    expect(page.get_by_label("New name")).to_have_value("Window")


def test_what_was_typed_before_the_scripts_came_survives_a_login(page, store, clock):
    boxed.fill(store.tags)
    log_in(page)
    held = []
    page.route("**/login.js", lambda route: held.append(route))
    with page.expect_request("**/login.js"):
        page.goto("/staff/boxes", wait_until="commit")
    page.get_by_text("Rename or remove").click()
    page.get_by_label("New name").fill("Window")
    held[0].continue_()
    page.wait_for_load_state()
    clock.seconds += SHIFT
    log_in_again(page)
    expect(page.get_by_label("New name")).to_have_value("Window")


def test_a_restore_says_how_it_ended(page, store, staff):
    backup = upload("b.zip", staff.send("/backup").data)
    log_in(page, "/staff/backup")
    for ending in "was not restored", "has been restored":
        page.locator("[type=file]").set_input_files(backup)
        page.get_by_label("Replace everything").first.check()
        press(page, "Restore")
        expect(page.locator("main")).to_contain_text("A backup is waiting")
        if ending == "was not restored":
            (store.data / STAGED).write_bytes(b"damaged on the card")
        open_table(store.data).close()
        expect(page.locator("main")).to_contain_text(f"The backup {ending}.")


def test_a_deck_is_installed_over_tls_though_each_login_ends(
    browser, app, store, clock, monkeypatch
):
    monkeypatch.setattr(login, "is_this_computer", lambda: False)
    access.open_pages(store.preferences)
    with served(app, store.data) as addresses:
        site = "{}:{}".format(*addresses.get(timeout=20))
        phone = browser.new_context(viewport=PHONE, ignore_https_errors=True)
        with closing(phone):
            page = phone.new_page()
            page.goto(f"http://{site}/staff/deck")
            page.get_by_label("Password").fill(PASSWORD)
            page.keyboard.press("Enter")
            page.wait_for_url(f"https://{site}/staff/deck")
            assert [cookie["secure"] for cookie in phone.cookies()] == [True]

            sheet = deck_template() + b"npc-new,npc,The Barista,,,,,,barista.png\n"
            photo = picture("barista.png", RED)[0].getvalue() + bytes(2_000_000)
            page.get_by_label("Spreadsheet").set_input_files(upload("ours.csv", sheet))
            page.get_by_label("New pictures").set_input_files(upload("barista.png", photo))
            for button in "Check and preview", "Install":
                expect(page.get_by_role("button", name=button)).to_be_visible()
                page.wait_for_load_state()
                clock.seconds += SHIFT
                press(page, button)
                log_in_again(page)
            told(page, "Installed.")
            assert installed_deck(store.data)["npc-new"].art

            press(page, "Preview: Español")
            press(page, "Install")
            expect(page.locator("h2").first).to_have_text("In use: the shipped cards Español")
