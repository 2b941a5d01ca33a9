import json

import pytest

from mystery_table.cli import main
from mystery_table.games.dooing.deck.translated import translated_decks
from mystery_table.games.dooing.mystery.coded import CRIMES
from mystery_table.games.dooing.mystery.fresh import RECENT_CRIMES
from mystery_table.games.dooing.mystery.stories.book import CRIME_PARTS, shipped
from mystery_table.games.dooing.mystery.stories.own import own_stories
from mystery_table.games.dooing.mystery.story import story_of
from tests.games.dooing.mystery.test_secrets import pages

OURS = """story,part,about,text
urn,title,,The Empty <b>Urn</b>
urn,deed,,"It drank the café's urn dry, {twice}."
urn,oddity,,It left a tip.
urn,clears,,{suspect} has never tipped.
urn,motive,thirst,I was thirsty.
urn,explains,thirst,The service was good.
Professor Quill,greeting,,Mind the ink!
"""


def stories(folder, action, text=OURS, *flags):
    (path := folder / "ours.csv").write_text(text, encoding="utf-8")
    return main(["stories", action, str(path), "--data", str(folder), *flags])


def test_every_shipped_crime_is_whole():
    book = shipped()
    assert len(book.crimes) >= CRIMES
    for crime in book.crimes:
        assert all(book.texts(crime, part) for part in CRIME_PARTS[:4])
        assert len(book.motives(crime)) > 1
        assert all(book.texts(crime, "explains", motive) for motive in book.motives(crime))


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
def test_the_template_checks_clean_and_adds_nothing(tmp_path, capsys, name):
    words = str(tmp_path / name), "--data", str(tmp_path)
    assert main(["stories", "template", *words]) == 0
    capsys.readouterr()
    assert main(["stories", "check", "--json", *words]) == 0
    assert json.loads(capsys.readouterr().out)["stories"] == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("urn,oddity,,It left a tip.\n", "", "no row for: oddity"),
        ("urn,explains,thirst", "urn,explains,hunger", "needs an 'explains' row"),
        (",greeting,", ",greting,", "did you mean 'greeting'"),
        ("{suspect} has", "Nobody has", "{suspect} belongs"),
        ("Mind the ink!", "Ink! " * 30, "room for 120"),
        ("Mind the ink!", "Mind, please!", "a comma has split"),
        ("urn,", "pie,", "shipped crime"),
    ],
)
def test_a_faulty_file_names_the_cause_and_installs_nothing(tmp_path, capsys, old, new, cause):
    assert stories(tmp_path, "install", OURS.replace(old, new)) == 1
    assert cause in capsys.readouterr().out and not own_stories(tmp_path).rows


def test_a_name_is_the_same_whatever_its_capitals(tmp_path):
    typed = OURS.replace("urn,explains,thirst", "Urn,explains,Thirst")
    assert stories(tmp_path, "install", f"{typed}coach bellows,greeting,,Hup!\n") == 0
    book = own_stories(tmp_path)
    assert book.texts("urn", "explains", "thirst") == ["The service was good."]
    assert book.texts("Coach Bellows", "greeting") == ["Hup!"]


def test_a_row_that_was_copied_from_the_template_is_said_with_the_spanish_cards(party, capsys):
    assert main(["deck", "install", str(translated_decks()["es"]), "--data", str(party.data)]) == 0
    assert stories(party.data, "install", "story,part,text\nCoach Bellows,greeting,¡Hola!") == 0
    assert "never said" not in "".join(capsys.readouterr())
    party.do(party.fingers.set_up("dooing", 1))
    assert story_of(party.position).says("npc-6", "greeting") == "¡Hola!"


def test_a_cafes_own_crime_is_told_and_outlives_its_file(party):
    assert stories(party.data, "install") == 0
    party.store.preferences.set(RECENT_CRIMES, shipped().crimes)
    party.do(party.fingers.set_up("dooing", 1))
    assert "thirsty" not in "".join(pages(party, "/games/{}", "/games/{}/record"))
    assert main(["stories", "reset", "--data", str(party.data)]) == 0
    party.reboot()
    story = story_of(party.position)
    assert str(story.of_crime("deed")) == "It drank the café's urn dry, {twice}."
    assert str(story.confession(party.position.secret, False)).startswith("I was thirsty. The")
    assert "The Empty &lt;b&gt;Urn" in pages(party, "/games/{}")[0]
