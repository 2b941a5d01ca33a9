"""The mystery as a way to play The Dooing."""

from dataclasses import replace

from mystery_engine.dooing.mystery.moves import read_move
from mystery_engine.dooing.mystery.position import SECRETS, start
from mystery_engine.dooing.mystery.soundness import PLOTS
from mystery_engine.dooing.printed import PRINTED
from mystery_engine.game import Switch

_PRINTED_SWITCHES = (
    replace(one, choices=(*one.choices, "mystery")) if one.name == "ending" else one
    for one in PRINTED.switches
)

MYSTERY = replace(
    PRINTED,
    chosen_by={"ending": "mystery"},
    marks={"plot": "any"},
    seats=range(1, PRINTED.seats.stop),
    switches=(*_PRINTED_SWITCHES, Switch("level", "M9", ("normal", "easy", "hard"))),
    options=(Switch("plot", "M1", ("any", *PLOTS)),),
    start=start,
    read_move=read_move,
    secrets=SECRETS,
)
