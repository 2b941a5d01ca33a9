"""Tables that many tests start from. They use a deck of their own, so that ours can be tuned."""

from pathlib import Path

from mystery_table.games.dooing.deck.reading import read_deck

RECORDS = Path(__file__).with_name("records")
DECK = read_deck(RECORDS / "deck.csv")

DOMINOES = "game dominoes\nplayer Ana\nplayer Ben\n"
DOOING = """game dooing
player Ann: velma, scooby, guest-1
player Ben: shaggy, guest-2, guest-3
player Cy: daphne, guest-4, extra-1
player Di: fred, guest-5, extra-2
"""
