"""`export` writes the latest game as a record that replays anywhere."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.store.store import Store


def configure(parser: ArgumentParser) -> None:
    add_data(parser)


def run(args: Namespace) -> int:
    with closing(Store(args.data, read_only=True)) as store:
        saved = store.games.latest()
    if saved is None:
        return complain(f"no game has been saved in {args.data}", FAILED)
    # This writes bytes, because a record is UTF-8 whatever the terminal is.
    sys.stdout.buffer.write(saved.record.encode())
    return FINE
