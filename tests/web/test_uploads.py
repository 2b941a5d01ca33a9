import io
import re

import pytest
from PIL import Image

from mystery_table.games.dooing.deck.in_use import art_path, installed_deck
from mystery_table.games.dooing.deck.installing import deck_template
from tests.web.test_staff import file, key_in

RED, BLUE = (255, 0, 0), (0, 0, 255)


def picture(name, colour):
    Image.new("RGB", (4, 4), colour).save(png := io.BytesIO(), "PNG")
    return file(png.getvalue(), name)


def checked(staff, rows, *images):
    sheet = file(deck_template() + rows.encode(), "mine.csv")
    return staff.send("/deck/cards/check", sheet=sheet, images=list(images))


@pytest.mark.parametrize(
    ("cells", "sent"),
    [
        (("a/1.png", "b/1.png"), ("a/1.png", "b/1.png")),
        (("A\\1.png", "1.png"), ("deck/a/1.png", "deck/1.png")),
        (("photos/é.png", "photos/old/é.png"), ("e\u0301.png", "photos/old/e\u0301.png")),
    ],
)
def test_pictures_of_one_name_reach_their_own_cards(store, staff, cells, sent):
    rows = "x,npc,X,,,,,,{}\ny,npc,Y,,,,,,{}\n".format(*cells)
    page = checked(staff, rows, picture(sent[1], BLUE), picture(sent[0], RED))
    staff.send("/deck/cards/install", key=key_in(page))
    for card, colour in ("x", RED), ("y", BLUE):
        with Image.open(art_path(store.data, installed_deck(store.data)[card])) as art:
            assert art.getpixel((0, 0))[:3] == colour


@pytest.mark.parametrize("colours", [[RED], [RED, BLUE]])
def test_pictures_that_came_without_their_folders_are_not_guessed_at(staff, colours):
    rows = "x,npc,X,,,,,,a/1.png\ny,npc,Y,,,,,,b/1.png\n"
    page = checked(staff, rows, *(picture("1.png", colour) for colour in colours))
    assert page.status_code == 400 and "upload the whole folder" in page.text


def test_the_owners_sheet_needs_its_installed_pictures_only_once(store, staff):
    rows = "x,npc,X,,,,,,a/1.png\ny,npc,Y,,,,,,b/1.png\n"
    page = checked(staff, rows, picture("a/1.png", RED), picture("b/1.png", BLUE))
    staff.send("/deck/cards/install", key=key_in(page))
    first = installed_deck(store.data)
    page = checked(staff, "x,npc,X,,,,,,B\\1.PNG\nz,npc,Z,,,,,,a/1.png\n")
    staff.send("/deck/cards/install", key=key_in(page))
    deck = installed_deck(store.data)
    assert (deck["x"].art, deck["z"].art) == (first["y"].art, first["x"].art)
    assert "there is no picture" in checked(staff, "x,npc,X,,,,,,new.png\n").text


def test_two_previews_stand_and_the_later_install_is_warned(store, staff):
    first, second = (checked(staff, f"{one},npc,{one}\n") for one in "xy")
    was = re.search(r'name="was" value="(\w+)"', second.text)[1]
    assert "Installed." in staff.send("/deck/cards/install", key=key_in(first), was=was).text
    warned = staff.send("/deck/cards/install", key=key_in(second), was=was)
    assert "Somebody else" in warned.text and "Removes: 1" in warned.text
    assert "x" in installed_deck(store.data)


def test_the_pages_name_letters_that_cannot_be_printed(staff):
    page = checked(staff, "x,npc,שלום\n")
    assert "The fonts lack" in page.text and "fonts lack" not in staff.get("/staff/print").text
    staff.send("/deck/cards/install", key=key_in(page))
    assert "The fonts lack" in staff.get("/staff/print").text


def test_the_print_page_takes_an_offset(staff):
    asked = "/staff/print/dominoes.pdf?only=van-van&layout=backs&back-down=&back-right="
    assert staff.get(asked + "-1.5").mimetype == "application/pdf"
    assert "at most 10 mm" in staff.get(asked + "11").text
