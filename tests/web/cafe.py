"""A data folder with games in it, and the pages served from it on loopback."""

import re
from contextlib import contextmanager
from dataclasses import replace
from queue import SimpleQueue
from random import Random
from threading import Event, Thread

from mystery_engine.match import Match
from mystery_engine.record import read_record
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame, final_score
from mystery_table.store.games import Line, Origin
from mystery_table.virtual.bot_games import play_out, seat_bots
from mystery_table.web.serving import serve
from tests.examples import DECK

PASSWORD = "a tall sandwich"
SCRIPT, FORMULA = "<script>alert(1)</script>", "=1+1"
# Ann 6, Ben 3, Cy 3, and Di is up in a chase of three cards.
CHASE = """game dooing
player Ann: velma, scooby, guest-1
player Ben: shaggy, guest-2, guest-3
player Cy: daphne, guest-4, extra-1
player Di: fred, guest-5, extra-2
1 play npc-2
1 monster place-1
2 chase chase-1
3 chase chase-5
"""
STAFF_PAGES = ("", "/games", "/leaders", "/usage", "/boxes", "/deck", "/deck/pictures", "/print")
STAFF_PAGES += ("/settings", "/backup", "/mystery/week", "/mystery/names", "/mystery/stories")


def begin(store, text=CHASE):
    record = read_record(text, lambda _: DECK, GAMES)
    game = LiveGame.begin(store.games, record.setup, Origin.TABLE)
    for _, entry in record.entries:
        game.apply([entry])
    return game


def play(store, game_id, names=("Ann", "Ben", "Cy"), seed=1, moves=None, ending="timed"):
    """Saves a game of bots, whole or up to a move. Gives its uuid and its match."""
    game, rules = GAMES[game_id], {"ending": ending} if game_id == "dooing" else None
    dealt = seat_bots(game, len(names), Random(seed), rules)
    named = [replace(one, name=name) for name, one in zip(names, dealt.players, strict=False)]
    players = [*named, *dealt.players[len(names) :]]
    match = Match.start(game.set_up(players, rules, dealt.pieces))
    for move, _ in list(play_out(match.setup, str(seed)))[:moves]:
        match = match.then(move)
    saved = store.games.begin(match.setup, Origin.TABLE)
    lines = [Line(str(entry), False, 12.0 * at) for at, entry in enumerate(match.entries)]
    store.games.append(saved.id, 0, lines, final_score(match, 12.0 * len(lines)), None)
    return saved.uuid, match


def token_in(page):
    return re.search(r'name="csrf_token" value="([^"]+)"', page.text)[1]


@contextmanager
def served(app, data, port=0):
    """Gives a queue of each (host, port) listened on. A second loopback address is the network."""
    stop, addresses = Event(), SimpleQueue()
    arguments = (app, data, port, stop, lambda *address: addresses.put(address), "127.0.0.2")
    thread = Thread(target=serve, args=arguments)
    thread.start()
    try:
        yield addresses
    finally:
        stop.set()
        thread.join()
