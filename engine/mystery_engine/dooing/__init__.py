"""Scooby: The Dooing: rules C1 to C18, and M1 to M12 for its mystery."""

from mystery_engine.dooing.cards import read_card, write_card
from mystery_engine.dooing.moves import read_move
from mystery_engine.dooing.mystery.position import (
    MysteryPosition,
    gives_away,
    is_mystery,
    public_move,
    public_position,
)
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.dooing.position import start as start_printed
from mystery_engine.game import DeckFormat, Game, Secrets, Setup, Switch


def start(setup: Setup) -> DooingPosition:
    position = start_printed(setup)
    return MysteryPosition(*position) if is_mystery(setup) else position


DOOING = Game(
    id="dooing",
    title="Scooby: The Dooing",
    seats=range(2, 11),
    highest_wins=True,
    switches=(
        Switch("everyone-but", "C10", ("character", "player")),
        Switch("chase-laps", "C11", ("many", "one")),
        Switch("loose-chase", "C12", ("no", "yes")),
        Switch("accuser-acquits", "C14", ("yes", "no")),
        Switch("ending", "C16", ("accusation", "timed", "mystery")),
        Switch("minutes", "C16", ("30", "15")),
        Switch("level", "M11", ("normal", "easy", "hard")),
    ),
    pieces=DeckFormat(write_card, read_card),
    start=start,
    read_move=read_move,
    secrets=Secrets(is_mystery, public_position, public_move, gives_away),
)
