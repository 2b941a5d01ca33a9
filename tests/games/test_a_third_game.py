import json
import subprocess
import sys

import pytest

from mystery_engine.catalog import CATALOG
from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.backups.soundness import damaged_files
from mystery_table.cli import main
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.virtual.fingers import PAUSE
from mystery_table.web.app import make_app
from tests.games.snacks.game import SNACK_TIME
from tests.games.snacks.rules import RULES
from tests.table.conftest import Party


@pytest.fixture(autouse=True)
def a_line_in_each_catalog(monkeypatch):
    monkeypatch.setitem(CATALOG, "snacks", RULES)
    monkeypatch.setitem(GAMES, "snacks", SNACK_TIME)


def test_it_is_set_up_played_drawn_narrated_and_followed(tmp_path):
    party = Party(tmp_path)

    def eat(snack):
        party.wait(PAUSE)
        party.do(party.fingers.tap("snacks", snack))

    def drawn():
        return [Translator()(one.text) for one in party.loop.painter.written]

    party.do(party.fingers.set_up("snacks", 2))
    eat("snack-2")
    assert "Owl eats Snack 2." in drawn()
    party.press(Button.OK)
    party.reboot()
    eat("snack-2")
    assert party.note == "That one is eaten. Eat a snack, or pass."

    phone = make_app(tmp_path, Link(tmp_path), GAMES).test_client()
    assert "Owl eats Snack 2." in phone.get("/").text
    assert "The first to 6 wins." in phone.get("/rules").text

    party.open_menu()
    party.choose("choose-piece", "snack-5")
    assert party.lines == ["1 eat snack-2", "2 pass", "1 eat snack-5"]
    assert {"Owl wins!", "Somebody is full."} <= set(drawn())
    assert "Owl wins!" in phone.get("/").text
    party.headless.close()


def test_bots_play_it_and_the_commands_know_it(tmp_path, capsys):
    data = ["--data", str(tmp_path)]
    assert main(["demo", "snacks", "--players", "3", "--seed", "1", "--fast", "--json", *data]) == 0
    scores = json.loads(capsys.readouterr().out.splitlines()[-1])["scores"]
    assert main(["export", *data]) == 0
    (tmp_path / "a.game").write_text(capsys.readouterr().out)
    assert main(["replay", "--json", str(tmp_path / "a.game")]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == scores and max(scores) >= 6
    assert main(["simulate", "snacks", "--players", "2", "--games", "20", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["endings"] == {"full": 20}
    assert main(["print", "snacks", "-o", str(tmp_path / "a.pdf"), *data]) == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_its_own_deck_is_installed_played_backed_up_and_restored_beside_the_cards(tmp_path, capsys):
    def run(*words, data="one"):
        assert main([*map(str, words), "--data", str(tmp_path / data)]) == 0
        return capsys.readouterr().out

    cards, snacks, backup = (tmp_path / name for name in ("cards.csv", "snacks.csv", "all.zip"))
    assert main(["deck", "template", str(cards)]) == 0
    assert main(["deck", "template", "--snacks", str(snacks)]) == 0
    snacks.write_text(snacks.read_text("utf-8-sig").replace("Snack ", "Pickle "))
    run("deck", "install", cards)
    run("deck", "install", "--snacks", snacks)
    run("print", "snacks", "--deck", snacks, "-o", tmp_path / "a.pdf")
    assert damaged_files(tmp_path / "one") == {}
    run("backup", backup)
    run("restore", backup, data="other")
    run("demo", "snacks", "--players", "2", "--fast", data="other")
    assert "Pickle 1" in run("export", data="other")
    assert len(GAMES["dooing"].piece_set.installed(tmp_path / "other")) == 90

    (tmp_path / "other/decks/snacks.json").write_text('{"format": 1, "entries": [{}]}')
    assert list(damaged_files(tmp_path / "other")) == ["decks/snacks.json"]


@pytest.mark.parametrize(
    ("used", "parts", "unloaded"),
    [("cli.run", "look", "flask reportlab"), ("web.app cli.print", "page", "pygame")],
)
def test_each_process_loads_only_its_own_libraries(used, parts, unloaded):
    program = f"""
import sys
from mystery_table.games.catalog import GAMES
[__import__("mystery_table." + name) for name in {used.split()}]
[mode.{parts}() for game in GAMES.values() for mode in (game, *game.modes)]
print(*sorted(sys.modules))
"""
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert not set(unloaded.split()) & set(loaded.stdout.decode().split())
