"""CPU time of the house records and the usage figures, with 20,000 games stored."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat

from mystery_table.cafe.usage_report import usage_csv
from mystery_table.games.catalog import GAMES
from mystery_table.store.games import FinalScore, Origin
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX
from mystery_table.table.flow import Flow
from mystery_table.table.staff.usage import usage
from mystery_table.virtual.box import tag_box

STORED = 20_000


def fill(store: Store, dice: Random) -> None:
    """Only the games' rows are made, since no figure reads their moves."""
    tag_box(store)
    with store.database.writing() as db:
        db.execute("INSERT INTO decks (id, cards) VALUES (1, '')")
        for number in range(STORED):
            game, seats = dice.choice(("dominoes", "dooing")), dice.randint(2, 5)
            scores, seconds = dice.choices(range(40), k=seats), dice.randint(200, 2400)
            outcome = FinalScore(game, ["Owl"] * seats, scores, [1], "out", False, 60, seconds)
            db.execute(
                "INSERT INTO games (uuid, game, origin, state, header, deck, box, outcome)"
                " VALUES (?, ?, 'table', 'closed', '', 1, ?, ?)",
                (number, game, VIRTUAL_BOX, json.dumps(asdict(outcome))),
            )


def main() -> None:
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        fill(store, Random(1))
        flow = Flow(store, Origin.TABLE, Random(1), GAMES)
        jobs: dict[str, Callable[[], object]] = {
            "house records": flow.attract,
            "usage pages": lambda: usage(store, Origin.TABLE, GAMES, flow.home()),
            "usage CSV": lambda: usage_csv(store, Origin.TABLE, GAMES),
        }
        for name, job in jobs.items():
            times = sorted(repeat(job, timer=process_time, number=1, repeat=5))
            print(f"{name:14} {times[2] * 1000:6.1f} ms")


if __name__ == "__main__":
    main()
