"""`restore`: a backup, in place of what a table keeps."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_table.cli import FINE
from mystery_table.cli.options import add_data
from mystery_table.store.backups import finish_restore, stage_restore
from mystery_table.store.errors import InUse
from mystery_table.store.lock import locked
from mystery_table.store.recovery import BACKUPS, BEGUN, STAGED


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a ZIP file that `backup` wrote")
    add_data(parser)


def run(args: Namespace) -> int:
    data: Path = args.data
    _stage(data, args.file)
    try:
        with locked(data):
            if (data / STAGED).exists() or (data / BEGUN).exists():
                finish_restore(data)
        sys.stderr.write(f"{args.file} is restored to {data}.\n")
    except InUse:
        sys.stderr.write("The backup is sound. The running table will restore it, and say so.\n")
    sys.stderr.write(f"Anything that it replaces is kept in {data / BACKUPS}.\n")
    return FINE


def _stage(data: Path, path: Path) -> None:
    try:
        with path.open("rb") as file:
            stage_restore(data, file)
    except OSError as error:
        raise Malformed(f"cannot be read: {error.strerror}", file=str(path)) from None
    except Malformed as error:
        raise Malformed(error.cause, file=str(path)) from None
