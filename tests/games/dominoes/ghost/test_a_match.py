"""A lone guest plays a whole match by ear, while the table's process is killed again and again."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pygame

from mystery_hardware.events import Button
from mystery_table.cafe.languages import LANGUAGES, translator_in
from mystery_table.draw.layout import SIZES
from mystery_table.draw.painter import Painter
from mystery_table.gallery.faults import faults_of
from mystery_table.games.catalog import GAMES
from mystery_table.play.tally import match_winners
from mystery_table.virtual.headless import HeadlessTable
from tests.games.dominoes.guests import Guests
from tests.table.conftest import Party


def begin_and_be_killed(data):
    party, guests = Party(data), Guests(["Owl"], seed=1, known=False)
    guests.sit_at(party)
    party.choose("dominoes", "1")
    party.press(Button.OK)
    while not (any(party.table.game.earlier_wins) and len(party.position.played) == 2):
        guests.step()
    (data / "guests").write_bytes(pickle.dumps(guests))
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_lone_guest_finishes_a_match_by_voice_across_a_kill(tmp_path):
    first = subprocess.run(
        [sys.executable, "-m", __name__, tmp_path],
        cwd=Path(__file__).parents[4],
        check=False,
        timeout=120,
    )
    assert first.returncode == -signal.SIGKILL
    guests, screens = pickle.loads((tmp_path / "guests").read_bytes()), {}
    # Whatever they were about to do, they wait to be told again.
    guests.forget()

    def look():
        prompt = getattr(party.screen.view, "prompt", None)
        screens[getattr(prompt, "template", type(party.screen.view))] = party.screen

    # So that they are there for its first words.
    with patch.object(HeadlessTable, "wait"):
        party = Party(tmp_path)
    with closing(party.headless):
        guests.sit_at(party)
        party.headless.watcher = look
        while not guests.champion:
            guests.step()
        game = party.table.game
        assert max(game.wins) == 3 and sum(game.wins) == len(party.store.games.series(game.id))
        assert match_winners(game.wins, game.position) == party.screen.view.champions != ()
        party.press(Button.OK)
        party.press(Button.OK)
        assert party.table.game.wins == (0, 0)
    painter = Painter(pygame.Surface(SIZES[0], 0, 32), tmp_path, GAMES)
    for language in LANGUAGES:
        for screen in screens.values():
            assert not [*faults_of(painter, screen, translator_in(language, tmp_path))]


if __name__ == "__main__":
    begin_and_be_killed(Path(sys.argv[1]))
