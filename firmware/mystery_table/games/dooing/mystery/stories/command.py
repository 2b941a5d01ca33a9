"""`stories`: your own crimes and manners of speech."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_table.decks import installed
from mystery_table.files import write_output
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.mystery.stories.book import COLUMNS, shipped
from mystery_table.games.dooing.mystery.stories.own import (
    check_stories,
    install_stories,
    own_stories,
)
from mystery_table.spreadsheets import write_csv, write_xlsx
from mystery_table.store.restoring import no_restore

# A game may not import `cli`, so `cli` passes its `--data` option to `configure`.
USES_DATA = True
_ACTIONS = {
    "template": "write the stories in use as a spreadsheet to add to",
    "check": "list every problem of a spreadsheet, with its row",
    "install": "check a spreadsheet, and tell its stories in new cases",
    "reset": "go back to the shipped stories alone",
}


def configure(parser: ArgumentParser, add_data: Callable[[ArgumentParser], None]) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        action.set_defaults(json=False)
        add_data(action)
        if name != "reset":
            action.add_argument("file", type=Path, metavar="FILE", help="a .csv or .xlsx file")
        if name == "check":
            action.add_argument("--json", action="store_true", help="print it as it was understood")


def run(args: Namespace) -> int:
    if args.action == "reset":
        with no_restore(args.data):
            installed.remove(args.data, installed.STORIES)
        print("Only the shipped stories are told now.")
        return 0
    if args.action == "template":
        if args.file.exists():
            raise Malformed(f"{args.file} exists already; choose another name")
        write = write_xlsx if args.file.suffix.lower() == ".xlsx" else write_csv
        write_output(args.file, write(COLUMNS, (*shipped().rows, *own_stories(args.data).rows)))
        print(f"Wrote {args.file}.")
        return 0
    found = check_stories(args.file, installed_deck(args.data))
    print(*found.report(args.file), sep="\n", file=sys.stderr if args.json else sys.stdout)
    if args.json:
        print(json.dumps(found.as_json()))
    if args.action == "install" and not found.problems:
        with no_restore(args.data):
            install_stories(args.data, found)
        print("Installed.")
    return int(bool(found.problems))
