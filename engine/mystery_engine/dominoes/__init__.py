"""Scooby-Doo! Dominoes: rules D1 to D13."""

from mystery_engine.dominoes.known_hands import SECRETS, start
from mystery_engine.dominoes.moves import read_move
from mystery_engine.dominoes.tiles import TILES, spell
from mystery_engine.game import Game, Switch

DOMINOES = Game(
    id="dominoes",
    title="Scooby-Doo! Dominoes",
    seats=range(2, 6),
    highest_wins=False,
    switches=(
        Switch("branching", "D5", ("all", "first", "none")),
        Switch("bonus", "D8", ("always", "new-holder")),
        Switch("winner", "D10", ("lowest", "out")),
    ),
    pieces=TILES,
    start=start,
    read_move=read_move,
    spell=spell,
    secrets=SECRETS,
    options=(Switch("hands", "D11", ("trusted", "known")),),
    ghost_levels=("easy", "normal", "hard"),
)
