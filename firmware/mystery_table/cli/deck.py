"""`deck` checks and installs your own cards and domino pictures."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.decks.piece_set import DeckSheet, Sheet
from mystery_table.files import write_output
from mystery_table.games.catalog import GAMES, sheets
from mystery_table.store.restoring import no_restore

_ACTIONS = {
    "template": "Write the shipped deck as a spreadsheet to start from.",
    "check": "List every problem of a spreadsheet, with its row.",
    "install": "Check a spreadsheet, and use it for new games, printing and tagging.",
    "reset": "Go back to the shipped deck.",
}


def configure(parser: ArgumentParser) -> None:
    usual, *others = sheets()
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        if name != "reset":
            action.add_argument("file", type=Path, metavar="FILE", help="a .csv or .xlsx file")
        action.set_defaults(game=usual)
        for game in others:
            instead = f"the {sheets()[game].what} of {GAMES[game].title}, in place of the cards"
            action.add_argument(
                f"--{game}", dest="game", action="store_const", const=game, help=instead
            )
        if name == "template":
            action.add_argument(
                "--language",
                choices=sheets()[usual].languages,
                default="en",
                help="of the cards' names and lines (default: en)",
            )
        if name == "check":
            action.add_argument("--json", action="store_true", help="print it as it was understood")
        if name in ("install", "reset"):
            add_data(action)


def run(args: Namespace) -> int:
    actions = {"template": _template, "check": _check, "install": _install, "reset": _reset}
    return actions[args.action](args)


def _sheet(args: Namespace) -> Sheet:
    return sheets()[args.game]


def _template(args: Namespace) -> int:
    xlsx = args.file.suffix.lower() == ".xlsx"
    content = _sheet(args).template(xlsx=xlsx, language=args.language)
    if args.file.exists():
        return complain(f"{args.file} exists already; choose another name", FAILED)
    write_output(args.file, content)
    print(f"Wrote {args.file}.")
    return FINE


def _check(args: Namespace) -> int:
    found = _sheet(args).check(args.file)
    print(*found.report(args.file), sep="\n", file=sys.stderr if args.json else sys.stdout)
    if args.json:
        print(json.dumps(found.as_json()))
    return FAILED if found.problems else FINE


def _install(args: Namespace) -> int:
    before = GAMES[args.game].piece_set.installed(args.data)
    found = _sheet(args).install(args.data, args.file)
    print(*found.report(args.file), sep="\n", file=sys.stderr if found.problems else sys.stdout)
    if found.problems:
        return complain("nothing was installed", FAILED)
    print("Installed. Restart the table if it is running.")
    if new := len(found.pieces.keys() - before.keys()):
        print(f"Cards with new ids, which need tags: {new}.")
    return FINE


def _reset(args: Namespace) -> int:
    with no_restore(args.data):
        _sheet(args).reset(args.data)
    what = "deck is" if isinstance(_sheet(args), DeckSheet) else f"{_sheet(args).what} are"
    print(f"The shipped {what} back. Restart the table if it is running.")
    return FINE
