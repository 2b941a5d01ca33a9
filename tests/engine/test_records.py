import json
import shutil
from typing import NamedTuple

import pytest

from mystery_engine.dominoes import DOMINOES as DOMINOES_GAME
from mystery_engine.dominoes.moves import Pass
from mystery_engine.game import Game, Player, Setup, left_of
from mystery_engine.record import read_record, replay, write_record
from mystery_table.cli import main
from tests.examples import DOMINOES, DOOING, RECORDS

EXAMPLE = """game dominoes
rule branching first
player Ana
player Ben
2 play shaggy-shaggy
1 draw
1 play velma-shaggy on shaggy
2 play scooby-velma   # takes the figure
2 return
undo
2 keep
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, encoding="utf-8"):
        (tmp_path / "a.game").write_bytes(text.encode(encoding))
        status = main(["replay", str(tmp_path / "a.game"), "--json"])
        out, err = capsys.readouterr()
        return status, json.loads(out or "null"), err

    return run


def test_json_is_the_position_before_the_first_refusal(run):
    status, report, _ = run(EXAMPLE + "1 play fred-van\n1 draw\n")
    refused = report.pop("refused")
    assert (status, refused["line"], refused["rule"]) == (1, 12, "D4")
    assert report.pop("file").endswith("a.game")
    assert report == {
        "over": False,
        "turn": 1,
        "scores": [5, 1],
        "winners": [],
        "tiles": [5, 3],
        "pile": 17,
        "figure": 2,
        "open": {"shaggy": 3, "scooby": 1},
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", " \t\n\n"])
def test_a_record_reads_alike_however_it_was_saved(run, encoding, newline):
    text = EXAMPLE.replace("Ana", "José")
    assert run(text.replace("\n", newline), encoding) == run(text)


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("", 1, "starts with"),
        ("game chess\n", 1, "no game 'chess'"),
        ("game dominoes\nformat 2\n", 2, "upgrade"),
        ("game dominoes\nrule bonus never\n", 2, "always or new-holder"),
        ("game dominoes\nrule fun yes\n", 2, "no rule 'fun'"),
        ("game dominoes\n1 draw\n", 2, "no 'player' line"),
        (DOMINOES + "1 play van-yeti\n", 4, "no piece 'van-yeti'"),
        (DOMINOES + "3 draw\n", 4, "no seat '3'"),
        (DOMINOES + "draw\n", 4, "seat number"),
        (DOMINOES + "1 play van-van\nplayer Cy\n", 5, "before the first move"),
        (DOOING + "1 trap trap-1 bribe-1\n", 6, "not a move"),
        ("game dooing\nplayer Ann: scrappy\n", 2, "no character card 'scrappy'"),
        ("game dooing\ndeck lost.csv\n", 2, "lost.csv"),
        ('game dooing\ncard {"id": "a", "kind": "trap", "points": "5"}\n', 2, "points"),
        ("game dooing\n" + "x" * 5000, 2, "longer than"),
    ],
)
def test_a_malformed_record_gets_file_line_and_cause(run, text, line, cause):
    status, report, err = run(text)
    assert (status, report) == (2, None)
    assert f"a.game:{line}: " in err and cause in err


def test_a_bad_table_is_refused_at_its_player_line(run):
    status, report, _ = run(DOOING.replace("guest-3", "guest-1"))
    assert (status, report["refused"]["rule"], report["refused"]["line"]) == (1, "C1", 3)


def test_a_deck_is_found_beside_the_record(run, tmp_path):
    shutil.copy(RECORDS / "deck.csv", tmp_path)
    assert run((RECORDS / "worked-example.game").read_text())[1]["scores"] == [11, 10, 3, 5]


@pytest.mark.parametrize("name", ["Zoë O'Neil", "#1: me", '"Q"', "a\nb", " x ", "a\u2028b", "\\"])
def test_any_name_survives_a_record(name):
    setup = DOMINOES_GAME.set_up([Player(name), Player("Ben")])
    assert read_record(write_record(setup)).setup == setup


class Passing(NamedTuple):
    """A third game, in which the turn goes round until it has been passed three times."""

    setup: Setup
    turn: int = 1
    passes: int = 0

    def after(self, move):
        return Passing(self.setup, left_of(move.seat, self.setup.seats), self.passes + 1)


def test_a_third_game_needs_only_a_catalog_line():
    game = Game(
        "passing",
        "Passing",
        range(2, 3),
        True,
        (),
        {},
        Passing,
        lambda seat, *_: seat and Pass(seat),
    )
    text = "game passing\nplayer A\nplayer B\n1 pass\n2 pass\nundo\n"
    match = replay(read_record(text, catalog={"passing": game})).match
    assert (match.position.turn, match.position.passes) == (2, 1)
