"""`backup`: everything that a table keeps, in one file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.store.backups import write_backup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the ZIP file to write; the table may be running"
    )
    add_data(parser)


def run(args: Namespace) -> int:
    # An empty backup from a mistyped folder would look like a good one until it was needed.
    if not args.data.is_dir() or not any(args.data.iterdir()):
        return complain(f"no table keeps its data in {args.data}; name it with --data", FAILED)
    if args.file.exists() and not (args.file.is_file() and args.file.suffix.lower() == ".zip"):
        return complain(f"{args.file} is there already, and is no backup to replace", FAILED)
    write_backup(args.data, args.file)
    sys.stderr.write(f"{args.data} is backed up in {args.file}.\n")
    return FINE
