import pytest

from mystery_table.virtual.seats import Seats
from mystery_table.virtual.surround import Figure, Surround
from tests.examples import DOOING


@pytest.mark.parametrize("change", [("join", "key", "done"), ("leave", "2")])
def test_the_windows_bots_play_on_after_the_seats_have_changed(party, change):
    party.sit_down(DOOING)
    game = party.table.game
    seats = Seats(game.match, "1")
    party.open_menu()
    party.choose(*change)
    match, movers = game.match, set()
    for _ in range(150):
        seats.follow(match)
        Surround.during(match.position.setup, seats, Figure(True, False), over=False)
        movers.add(seats.mover)
        for move in seats._table.choose(match.position):
            match = match.then(move)
        if match.position.over:
            break
    assert movers == set(game.position.seated)
