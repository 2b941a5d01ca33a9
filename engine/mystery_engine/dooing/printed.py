"""The Dooing as it is printed: rules C1 to C18."""

from mystery_engine.dooing.cards import read_card, write_card
from mystery_engine.dooing.moves import read_move
from mystery_engine.dooing.position import start
from mystery_engine.game import DeckFormat, Game, Switch

DECK_FORMAT = DeckFormat(write_card, read_card, "deck")

PRINTED = Game(
    id="dooing",
    title="Scooby: The Dooing",
    seats=range(2, 11),
    highest_wins=True,
    switches=(
        Switch("everyone-but", "C10", ("character", "player")),
        Switch("chase-laps", "C11", ("many", "one")),
        Switch("loose-chase", "C12", ("no", "yes")),
        Switch("accuser-acquits", "C14", ("yes", "no")),
        Switch("ending", "C16", ("accusation", "timed")),
        Switch("minutes", "C16", ("30", "15")),
    ),
    pieces=DECK_FORMAT,
    start=start,
    read_move=read_move,
)
