"""`restore` puts a backup in place of what a table keeps."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text
from mystery_table.backups import restoring
from mystery_table.backups.replacing import holds_a_table
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.store.database import journal_of
from mystery_table.store.errors import InUse
from mystery_table.store.recovery import size_of
from mystery_table.store.restoring import BACKUPS, BEGUN


def configure(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="a ZIP file that `backup` wrote, or any file in the table's backups/ folder",
    )
    what.add_argument("--cancel", action="store_true", help="drop a restore that is waiting")
    add_data(parser)


def run(args: Namespace) -> int:
    data: Path = args.data
    if args.cancel:
        return _cancel(data)
    was_in_use = holds_a_table(data)
    remarks = _stage(data, args.file)
    try:
        restoring.restore_now(data)
        _print(f"{args.file} is restored to {data}.", *remarks)
        if was_in_use:
            _print_way_back(data)
    except InUse:
        _print("The backup is sound. The running table will restore it, and say so.", *remarks)
        _print(f"Anything that it replaces is kept in {data / BACKUPS}.")
    return FINE


def finish_first(data: Path) -> None:
    """Finishes a restore before another command, whose work it would otherwise wipe."""
    restored = restoring.await_restore(data)
    _print("A restore was under way, and has been finished first.")
    if restored and restored.needs_password:
        _print(restoring.PASSWORD_NEEDED)
    _print_way_back(data)


def _cancel(data: Path) -> int:
    cancelled = restoring.cancel_restore(data)
    if (data / BEGUN).exists():
        finish_first(data)
        return complain("a restore that has begun cannot be cancelled", FAILED)
    _print("The restore is cancelled." if cancelled else f"No restore is waiting in {data}.")
    return FINE


def _stage(data: Path, path: Path) -> list[Text]:
    try:
        if size_of(journal_of(path)):
            raise Malformed("its latest moves are in the -wal file beside it; make a `backup`")
        with path.open("rb") as file:
            return restoring.stage_restore(data, file)
    except OSError as error:
        raise Malformed(f"cannot be read: {error.strerror}", file=str(path)) from None
    except Malformed as error:
        raise Malformed(error.cause, file=str(path)) from None


def _print_way_back(data: Path) -> None:
    for before in restoring.copies_before(data)[:1]:
        _print(f"To go back to what was there, restore {before}.")


def _print(*lines: Text) -> None:
    sys.stderr.writelines(f"{line}\n" for line in lines)
