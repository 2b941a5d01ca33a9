"""The Dooing with every way to play it."""

from dataclasses import replace

from mystery_engine.dooing.earlier_mystery.mode import EARLIER_MYSTERY
from mystery_engine.dooing.mystery.mode import MYSTERY
from mystery_engine.dooing.printed import PRINTED

DOOING = replace(
    PRINTED,
    switches=MYSTERY.switches,
    options=MYSTERY.options,
    # Release 1.1 understood its mystery's moves in any record, and let the referee refuse them.
    read_move=EARLIER_MYSTERY.read_move,
    modes=(MYSTERY, EARLIER_MYSTERY),
)
