"""Tries generated decks, names and settings: `python -m tests.generated.many_seeds FIRST COUNT`.

Whatever a check or a form accepts is printed, played in each way, replayed and backed up.
"""

import logging
import sys
import tempfile
import traceback
from itertools import product
from pathlib import Path

from tests.generated.accepted import WAYS, try_out

MOVES = 200


def main(first: int = 0, seeds: int = 10) -> int:
    logging.disable(logging.WARNING)
    failed = moves = ended = 0
    for seed, way in product(range(first, first + seeds), WAYS):
        with tempfile.TemporaryDirectory() as folder:
            try:
                match = try_out(way, seed, Path(folder), moves=MOVES, printed=None)
            except Exception:
                failed += 1
                print(f"{way}, seed {seed}: {traceback.format_exc(-3)[:2000]}", flush=True)
            else:
                moves, ended = moves + len(match.entries), ended + match.position.over
    print(f"{seeds * len(WAYS)} games of {moves} moves in all; {ended} ended, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
