"""The mystery of release 1.1. No new game starts in it, and its stored games still open."""

from dataclasses import replace

from mystery_engine.dooing.earlier_mystery.moves import read_move
from mystery_engine.dooing.earlier_mystery.position import SECRETS, start
from mystery_engine.dooing.mystery.mode import MYSTERY
from mystery_engine.dooing.printed import PRINTED

EARLIER_MYSTERY = replace(
    PRINTED,
    switches=MYSTERY.switches,
    chosen_by={"ending": "mystery"},
    start=start,
    read_move=read_move,
    secrets=SECRETS,
)
