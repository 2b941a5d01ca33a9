from contextlib import closing

import pytest

from mystery_engine.record import read_record
from mystery_table.service.data_folder import open_table
from mystery_table.store.games import Line, Origin
from mystery_table.store.store import Store
from tests.examples import DOMINOES

OPENING = "2 play shaggy-shaggy"


def save_game(data, *lines):
    with closing(Store(data)) as store:
        game = store.games.begin(read_record(DOMINOES).setup, Origin.TABLE)
        store.games.append(game.id, 0, [Line(text, False, 0) for text in lines], None, None)


def started(data):
    """What a table that starts says first, and the lines of its latest game."""
    with closing(open_table(data)) as opened:
        latest = opened.store.games.latest()
        said = opened.message and opened.message.text.template
        return said, latest and [line.text for line in latest.lines]


def files_in(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.fixture
def data(tmp_path):
    # A name that would be cut short in an SQLite URI that was not escaped.
    save_game(folder := tmp_path / "café #1?", OPENING)
    return folder
