"""`backup` writes everything that a table keeps into one file."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mystery_table.backups.replacing import holds_a_table
from mystery_table.backups.writing import write_backup
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the ZIP file to write; the table may be running"
    )
    add_data(parser)


def run(args: Namespace) -> int:
    # An empty backup from a mistyped folder would look like a good one until it was needed.
    if not args.data.is_dir():
        return complain(f"no table keeps its data in {args.data}; name it with --data", FAILED)
    if args.file.exists() and not (args.file.is_file() and args.file.suffix.lower() == ".zip"):
        return complain(f"{args.file} is there already, and is no backup to replace", FAILED)
    # Being told to stop then unwinds as Ctrl-C does, which removes the draft beside the file.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        remarks = write_backup(args.data, args.file)
    finally:
        signal.signal(signal.SIGTERM, before)
    if not holds_a_table(args.data):
        remarks.append("No table has stored anything there yet. Is --data right?")
    for line in f"{args.data} is backed up in {args.file}.", *remarks:
        sys.stderr.write(f"{line}\n")
    return FINE
