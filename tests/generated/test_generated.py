"""Short, seeded runs of the scripts whose long runs are in docs/developers/measurements.md."""

import subprocess
import sys
from pathlib import Path

import pytest

from mystery_engine import record
from mystery_engine.game import Malformed
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.spreadsheets import write_csv
from tests.generated import inputs
from tests.generated.accepted import WAYS, try_out
from tests.generated.readers import READERS


@pytest.mark.parametrize("way", WAYS)
def test_what_is_accepted_is_printed_played_saved_replayed_and_backed_up(way, tmp_path):
    assert len(try_out(way, 1, tmp_path, moves=12, printed=2).entries) >= 6


def test_the_longest_card_is_played(tmp_path, monkeypatch):
    def longest(_, folder):
        cards = [
            [one.id, one.kind, one.name, one.points or "", str(one.foot), one.letter, "", "", ""]
            for one in shipped_deck().values()
        ]
        for card in cards:
            if card[1] in ("npc", "location"):
                card[2], card[7] = "N" * 1990, "T" * 2000
        (folder / "deck.csv").write_bytes(write_csv(inputs.COLUMNS, cards))
        return folder / "deck.csv"

    monkeypatch.setattr(inputs, "deck", longest)
    match = try_out("timed", 1, tmp_path, moves=8, printed=2)
    played = [match.setup.pieces[card] for step in match.steps for card in step.move.pieces]
    assert 1990 in [len(card.name) for card in played]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")
def test_each_parser_reads_or_refuses_changed_files_within_the_caps():
    command = [sys.executable, "-m", "tests.generated.fuzz", "30"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.count(" 0 failed") == len(READERS), done.stdout + done.stderr


def test_a_record_of_too_many_moves_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(record, "MAX_ENTRIES", 3)
    text = "game dominoes\nplayer A" + " " * 3900 + "n \nplayer Ben\n" + "1 draw\n" * 3
    assert record.read_record(text).setup.players[0].name[-2:] == " n"
    with pytest.raises(Malformed, match="7: a record has at most 3 moves"):
        record.read_record(text + "1 draw\n")
