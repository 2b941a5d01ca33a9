"""Positions and tables that the mystery's tests start from."""

from mystery_engine.dooing.game import DOOING
from mystery_engine.game import Player
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.maker import Recipe, make_case
from tests.engine.test_mystery import CASE, MYSTERY, SECRET

PILES = ("trap-1", "chase-1", "bribe-1")


def opened(plot, level="normal", seed=0, deck=None):
    deck = deck or shipped_deck()
    setup = DOOING.set_up([Player("Ann")], {"ending": "mystery", "level": level}, deck)
    case, secret = make_case(deck, Recipe(plot, level, str(seed)))
    return setup.game.start(setup).after(case).after(secret)


def open_case(party, secret=SECRET, header=MYSTERY):
    party.sit_down(f"{header}{CASE}\n{secret}\n")
    party.do(party.fingers.read_on())


def slide(party):
    return party.screen.view.content


def after_all(position, moves):
    for move in moves:
        position = position.after(move)
    return position
