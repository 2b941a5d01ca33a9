"""The Dooing with every way to play it."""

from dataclasses import replace

from mystery_engine.dooing.mystery.mode import MYSTERY
from mystery_engine.dooing.printed import PRINTED

# A mystery's move is understood in any record, so that the referee can say why it does not apply.
DOOING = replace(PRINTED, switches=MYSTERY.switches, read_move=MYSTERY.read_move, modes=(MYSTERY,))
