import io
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import unescape
from threading import Lock

import pypdfium2
import pytest
from PIL import Image

from mystery_engine.phrase import Translator
from mystery_table.cafe.house_rules import suggested_rules
from mystery_table.cafe.sound_and_motion import MUTE, VOLUME
from mystery_table.decks import installed
from mystery_table.fleet.messages import box_topic, checked_fact
from mystery_table.fleet.settings import read_settings
from mystery_table.games.catalog import GAMES
from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.deck.installing import deck_template
from mystery_table.service.data_folder import open_table
from mystery_table.store.fleet import Facts
from mystery_table.store.restoring import BEGUN
from mystery_table.store.status import Status
from mystery_table.web.staff.history import PAGE
from tests import boxed
from tests.boxed import bind
from tests.web.cafe import FORMULA, SCRIPT, begin, play


def file(content, name):
    return io.BytesIO(content), name


def photo(name):
    content = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(content, "JPEG")
    return file(content.getvalue(), name)


def key_in(page):
    return unescape(re.search(r'name="key" value="([^"]+)"', page.text)[1])


def test_health_follows_the_table(publisher, staff):
    publisher.close()
    assert "Not running" in staff.get("/staff/").text
    publisher.publish(Status("table", reader_fault="The reader does not answer."))
    page = staff.get("/staff").text
    assert "Reader fault" in page and "The reader does not answer." in page


def test_history_pages_through_every_game_once(store, staff):
    games = [begin(store, "game dominoes\nplayer A\nplayer B\n").uuid for _ in range(PAGE + 2)]
    first = staff.get("/staff/games").text
    second = staff.get(re.search(r'href="([^"]+)">Older', first)[1]).text
    assert re.findall(r'"/staff/games/([^"]+)"', first + second) == games[::-1]
    assert games[0] not in staff.get("/staff/games?game=dooing&before=" + "9" * 30).text


@pytest.mark.parametrize(
    ("step", "scores"),
    [(0, "0000"), (2, "6000"), (3, "6300"), (-4, "0000"), (99, "6330"), ("x", "6330")],
)
def test_a_replay_stands_at_any_move(store, staff, step, scores):
    page = staff.get(f"/staff/games/{begin(store).uuid}?step={step}").text
    assert "".join(re.findall(r'class="score">(\d+)<', page)) == scores


def test_usage_is_charted_and_exported(store, staff):
    play(store, "dominoes")
    play(store, "dominoes", moves=3)
    page = staff.get("/staff/usage").text
    assert "<b>2</b> started" in page and "<b>1</b> finished" in page and "3 players" in page
    assert "dominoes,games started,,,2" in staff.get("/staff/usage.csv").text


def test_a_piece_is_marked_missing_and_found(store, staff):
    boxed.fill(store.tags)
    box = {"box": boxed.OWL, "game": "dooing"}
    assert "1 missing" in staff.send("/boxes/mark", missing="npc-1", **box).text
    assert store.tags.missing(*box.values()) == {"npc-1"}
    staff.send("/boxes/mark", found="npc-1", **box)
    assert staff.send("/boxes/mark", missing="nothing", **box).text.count("no such piece") == 1
    assert not store.tags.missing(*box.values())


def test_a_box_called_like_a_formula_is_text_in_the_csv(store, staff):
    bind(store.tags, {"04AABBCC": boxed.place("npc-1", FORMULA)})
    assert f"'{FORMULA},dooing,npc-1" in staff.get("/staff/boxes/tags.csv").text


def test_a_tag_conflict_is_announced_and_settled(store, staff):
    assert "disagree" not in staff.get("/staff").text
    Facts(store.database).merge(
        checked_fact(box_topic("Owl"), ["Owl", "dooing", piece, "04AABBCC"], 1, author)
        for piece, author in [
            ("npc-1", {"table": "1" * 12, "name": "Window"}),
            ("npc-2", {"table": "2" * 12, "name": SCRIPT}),
        ]
    )
    assert "disagree about 1 tag" in staff.get("/staff").text
    page = staff.get("/staff/boxes")
    assert "says Window" in page.text and SCRIPT not in page.text
    staff.send("/boxes/keep", key=key_in(page))
    assert "disagree" not in staff.get("/staff").text


def test_a_decks_problems_are_listed_by_row(store, staff):
    sheet = deck_template().replace(b"shaggy,gang", b"shaggy,gnag")
    page = staff.send("/deck/cards/check", sheet=file(sheet, "mine.csv")).text
    assert re.search(r'>3</td><td lang="en">&#39;gnag&#39; is not a kind', page)
    assert "89 cards" in page and 'name="key"' not in page


@pytest.mark.parametrize("content", [b"", b"\x00\xff" * 50, b"PK\x03\x04junk", b"a,b\n1,2\n"])
def test_a_file_that_is_no_deck_is_one_problem(staff, content):
    page = staff.send("/deck/cards/check", sheet=file(content, "mine.xlsx"))
    assert page.status_code == 200 and "1 problem," in page.text


def test_a_deck_with_a_photo_is_previewed_installed_and_reset(store, staff):
    sheet = deck_template() + f"npc-new,npc,{SCRIPT},,,,,,Photos\\Café 1.JPG\n".encode()
    images = [photo("café 1.jpg"), photo("../../outside.jpg")]
    page = staff.send("/deck/cards/check", sheet=file(sheet, "mine.csv"), images=images)
    assert "91 cards" in page.text and "data:image/webp" in page.text and SCRIPT not in page.text
    assert not installed.is_installed(store.data, "deck.json")
    assert not list((store.data / ".cache").glob("outside*"))
    shown = staff.send("/deck/cards/install", key=key_in(page)).text
    assert "which need tags: 1" in shown
    assert staff.get(re.search(r'"(/look/art/[^"]+)"', shown)[1]).mimetype == "image/png"
    assert "installed already" in staff.send("/deck/cards/install", key=key_in(page)).text
    staff.send("/deck/cards/reset")
    assert "npc-new" not in installed_deck(store.data)


def test_domino_pictures_are_renamed_from_their_template(store, staff):
    sheet = staff.get("/staff/deck/pictures.csv").data.replace(b"Ghost", b"Boo")
    page = staff.send("/deck/pictures/check", sheet=file(sheet, "p.csv"), images=file(b"", ""))
    staff.send("/deck/pictures/install", key=key_in(page))
    assert installed.picture_terms(store.data) == {"ghost": "Boo"}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_second_edit_starts_from_the_first_and_says_what_it_changes(store, staff, kind):
    def check(sheet, images=()):
        return staff.send("/deck/cards/check", sheet=file(sheet, "deck"), images=list(images))

    first = check(deck_template() + b"npc-new,npc,Barista,,,,,,b.jpg\n", [photo("b.jpg")])
    assert "Adds: 1</span> Barista" in first.text
    staff.send("/deck/cards/install", key=key_in(first))
    deck = installed_deck(store.data)
    assert "Removes: 1</span> Barista" in check(deck_template()).text
    again = check(staff.get(f"/staff/deck/our-cards.{kind}").data)
    assert "the same as what is in use" in again.text
    staff.send("/deck/cards/install", key=key_in(again))
    assert installed_deck(store.data) == deck and deck["npc-new"].art
    renamed = staff.get("/staff/deck/our-cards.csv").data.replace(b"Barista", b"Chef")
    assert "Changes: 1</span> Barista → Chef" in check(renamed).text


def test_a_saved_game_keeps_the_names_that_its_pictures_had(store, staff):
    def rename(old, new):
        sheet = staff.get("/staff/deck/our-pictures.csv").data.replace(old, new)
        page = staff.send("/deck/pictures/check", sheet=file(sheet, "p.csv"))
        staff.send("/deck/pictures/install", key=key_in(page))

    games = [play(store, "dominoes")[0]]
    rename(b"Velma", b"Marmalade")
    rename(b"Marmalade", b"Biscuit")
    games.append(play(store, "dominoes")[0])
    staff.send("/deck/pictures/reset")
    games.append(play(store, "dominoes")[0])
    for uuid, name in zip(games, ["Velma", "Biscuit", "Velma"], strict=True):
        page = staff.get(f"/staff/games/{uuid}").text
        assert set(re.findall("Velma|Marmalade|Biscuit", page)) == {name}


def test_a_pdf_has_the_paper_and_the_pieces_asked_for(staff):
    answer = staff.get("/staff/print/dooing.pdf?paper=letter&only=npc-1,+trap-2")
    [page] = pypdfium2.PdfDocument(answer.data)
    assert round(page.get_width()) == 612 and "trap-2" in page.get_textpage().get_text_bounded()
    refused = staff.get("/staff/print/dooing.pdf?only=nppc-1&layout=fold").text
    assert "Did you mean “npc-1”" in refused and 'value="nppc-1"' in refused
    assert '"fold" selected' in refused


def test_pieces_are_printed_by_name(staff, monkeypatch):
    monkeypatch.setattr(
        "mystery_table.web.staff.printing.pdf_of", lambda *how: " ".join(how[2].only).encode()
    )
    for game in GAMES.values():
        pieces = game.piece_set.shipped().values()
        typed = ", ".join(Translator()(piece.name).upper() for piece in pieces)
        answer = staff.get(f"/staff/print/{game.id}.pdf", query_string={"only": typed})
        assert set(answer.text.split()) == {piece.id for piece in pieces}
    assert staff.get("/staff/print/dominoes.pdf?only=Van Fred, aid").text == "fred-van aid"


@pytest.mark.parametrize("reader", ["rc522", "camera"])
def test_a_phone_is_offered_the_pieces_that_a_stick_would_get(store, staff, reader):
    (store.data / "settings.toml").write_text(f'[reader]\nkind = "{reader}"')
    form = staff.get("/staff/print?game=dooing").text
    assert re.findall(r'"(\w+)" selected', form) == ["fold"]
    assert ('name="codes" checked' in form) == (reader == "camera")


def test_a_missing_piece_is_offered_in_the_layout_that_was_last_printed(store, staff):
    boxed.fill(store.tags, ["npc-1", "npc-2"])
    staff.get("/staff/print/dooing.pdf?paper=letter&layout=fold&only=npc-2")
    page = staff.send("/boxes/mark", missing="npc-1", box=boxed.OWL, game="dooing").text
    form = staff.get(unescape(re.search(r'href="([^"]+)">Print the missing', page)[1])).text
    assert re.findall(r'"(\w+)" selected', form) == ["letter", "fold"] and 'value="npc-1"' in form


def test_settings_are_saved_and_bad_ones_are_not(store, staff):
    staff.send("/settings", language="en", volume="30", mute="on")
    assert staff.send("/settings", language="en", volume="300").status_code == 400
    assert (store.preferences.get(VOLUME), store.preferences.get(MUTE)) == (30, True)
    rules = {"branching": "none", "bonus": "always", "winner": "out"}
    staff.send("/settings", **{f"dominoes.{name}": one for name, one in rules.items()})
    assert staff.send("/settings", **{"dominoes.bonus": "x"}).status_code == 400
    assert suggested_rules(DOMINOES, store.preferences).items() >= rules.items()


def test_the_brokers_password_is_kept_unseen_and_only_for_that_broker(store, staff):
    form = {"name": "Window", "broker": "127.0.0.1:1", "user": "u", "certificate": ""}
    assert "hush" not in staff.send("/settings", password="hush", **form).text
    staff.send("/settings", password="", **form)
    refused = staff.send("/settings", password="", **form | {"broker": "not one"})
    assert refused.status_code == 400 and 'value="not one"' in refused.text
    assert read_settings(store.preferences).password == "hush"
    staff.send("/settings", password="", **form | {"broker": "127.0.0.1:2"})
    assert read_settings(store.preferences).password == ""


def test_a_backup_is_taken_and_restored(store, staff, publisher):
    publisher.close()
    kept = begin(store)
    backup = staff.send("/backup").data
    play(store, "dominoes")
    refused = staff.send("/backup/restore", backup=file(backup[:-40], "b.zip"), sure="on")
    assert "Nothing was changed" in refused.text and "is waiting" not in refused.text
    assert staff.send("/backup/restore", backup=file(backup, "b.zip")).status_code == 400
    assert "is waiting" in staff.send("/backup/restore", backup=file(backup, "b"), sure="on").text
    with closing(open_table(store.data)) as opened:
        assert opened.store.games.latest().uuid == kept.uuid
    assert "3 cards in the chase" in staff.get("/").text


def test_a_rude_name_is_hidden_from_the_leaderboard_and_brought_back(staff, store):
    play(store, "dominoes", ("Ann", SCRIPT.upper()))
    play(store, "dominoes", ("Ann", SCRIPT))
    page = staff.send("/leaders/hide", name=SCRIPT.title())
    board, hidden = unescape(page.text).split("Hidden names: 1")
    assert "Ann" in board and "2 games" in board and SCRIPT not in board.lower()
    assert SCRIPT in hidden and SCRIPT not in page.text
    page = staff.send("/leaders/show", name=SCRIPT)
    assert "alert(1)" in page.text.lower() and "Hidden names: 0" in page.text


def test_pictures_are_decoded_for_one_request_at_a_time(visitor, monkeypatch):
    phones, room, crowded = [visitor(), visitor()], Lock(), []

    def slow_pdf(*_):
        crowded.append(room.locked())
        with room:
            time.sleep(0.1)
        return b"%PDF"

    monkeypatch.setattr("mystery_table.web.staff.printing.pdf_of", slow_pdf)
    for phone in phones:
        phone.log_in()
    with ThreadPoolExecutor(2) as pool:
        pool.map(lambda phone: phone.get("/staff/print/dooing.pdf"), phones)
    assert crowded == [False, False]


def test_nobody_is_told_to_switch_off_a_table_that_is_restoring(staff, store, publisher):
    publisher.close()
    assert "off and on again" in staff.get("/staff").text
    (store.data / BEGUN).touch()
    floor = staff.get("/staff").text
    assert "Leave it switched on" in floor and "off and on again" not in floor
