"""The Dooing at the table, with every way to play it."""

from dataclasses import replace

from mystery_engine.dooing import game
from mystery_table.games.dooing.earlier_mystery.mode import EARLIER_MYSTERY
from mystery_table.games.dooing.mystery.mode import MYSTERY
from mystery_table.games.dooing.printed import PRINTED

DOOING = replace(replace(PRINTED, **vars(game.DOOING)), modes=(MYSTERY, EARLIER_MYSTERY))
