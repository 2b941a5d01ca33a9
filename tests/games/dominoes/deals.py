"""Games part of the way through, put straight into the store."""

from mystery_engine.record import read_record
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.games import Origin

FIRST = ("van-van", "van-ghost", "fred-ghost", "velma-fred", "shaggy-daphne")
SECOND = ("fred-van", "velma-velma", "shaggy-velma", "daphne-ghost", "scooby-shaggy")
KNOWN = "game dominoes\nrule hands known\nplayer Ana\nplayer Ben\n"
HAUNTED = "game dominoes\nplayer Ana\nplayer Boo\nghost 2 hard\n"


def holds(seat, tiles):
    return "".join(f"{seat} hold {tile}\n" for tile in tiles)


# In each, seat 2 is up, and only Fred-Van fits.
KNOWN_OPENED = KNOWN + holds(1, FIRST) + holds(2, SECOND) + "1 play van-van\n"
HAUNTED_OPENED = HAUNTED + holds(2, SECOND) + "1 play van-van\n"


def save(store, text):
    record = read_record(text, catalog=GAMES)
    moves = [move for _, move in record.entries]
    LiveGame.begin(store.games, record.setup, Origin.VIRTUAL, settled=moves)


def resume(party, text):
    save(party.store, text)
    party.reboot()
