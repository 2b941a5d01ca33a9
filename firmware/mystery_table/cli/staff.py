"""`staff` resets the staff's PIN, and gives their usage figures."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from mystery_table.cafe.staff_lock import reset
from mystery_table.cafe.usage_report import usage_csv, usage_origin
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.games.catalog import GAMES
from mystery_table.store.database import FILE
from mystery_table.store.store import Store

_TASKS = {
    "reset": "Forget the staff PIN and card. Games, tags and settings stay.",
    "usage": "Print the usage figures as CSV.",
}


def configure(parser: ArgumentParser) -> None:
    tasks = parser.add_subparsers(required=True, dest="task", metavar="TASK")
    for name, summary in _TASKS.items():
        add_data(tasks.add_parser(name, help=summary, description=summary))


def run(args: Namespace) -> int:
    # Resetting a new, empty folder would report success and leave the real table locked.
    if not (args.data / FILE).exists():
        return complain(
            f"no table keeps its data in {args.data}; name its folder with --data", FAILED
        )
    with closing(Store(args.data)) as store:
        if args.task == "usage":
            sys.stdout.buffer.write(usage_csv(store, usage_origin(store), GAMES))
        else:
            reset(store)
            print("The PIN and the staff card are forgotten.")
            print("Set new ones now: hold UNDO on the table, and choose Staff.")
    return FINE
