"""`deck`: your own cards and domino pictures."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TextIO

from mystery_engine.dooing.cards import Kind
from mystery_engine.game import Malformed
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.decks import installing
from mystery_table.decks.checking import check_deck
from mystery_table.decks.installed import installed_deck
from mystery_table.decks.pictures import PicturesFile, check_pictures, shipped_names
from mystery_table.decks.reading import DeckFile, Problem
from mystery_table.locale.decks import translated_decks

_ACTIONS = {
    "template": "Write the shipped deck as a spreadsheet to start from.",
    "check": "List every problem of a spreadsheet, with its row.",
    "install": "Check a spreadsheet, and use it for new games, printing and tagging.",
    "reset": "Go back to the shipped deck.",
}


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        if name != "reset":
            action.add_argument("file", type=Path, metavar="FILE", help="a .csv or .xlsx file")
        action.add_argument(
            "--dominoes", action="store_true", help="the domino pictures, in place of the cards"
        )
        if name == "template":
            action.add_argument(
                "--language",
                choices=["en", *sorted(translated_decks())],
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


def _template(args: Namespace) -> int:
    xlsx = args.file.suffix.lower() == ".xlsx"
    if not args.dominoes:
        content = installing.deck_template(xlsx=xlsx, language=args.language)
    elif args.language == "en":
        content = installing.pictures_template(xlsx=xlsx)
    else:
        raise Malformed("--language is for cards; the table translates the domino pictures itself")
    try:
        with args.file.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return complain(f"{args.file} exists already; choose another name", FAILED)
    print(f"Wrote {args.file}.")
    return FINE


def _check(args: Namespace) -> int:
    found = check_pictures(args.file) if args.dominoes else check_deck(args.file)
    _report(args.file, found, sys.stderr if args.json else sys.stdout)
    if args.json:
        problems = [problem._asdict() for problem in found.problems]
        print(json.dumps({**_understood(found), "problems": problems}))
    return FAILED if found.problems else FINE


def _install(args: Namespace) -> int:
    before = installed_deck(args.data)
    install = installing.install_pictures if args.dominoes else installing.install_deck
    found = install(args.data, args.file)
    _report(args.file, found, sys.stderr if found.problems else sys.stdout)
    if found.problems:
        return complain("nothing was installed", FAILED)
    print("Installed. Restart the table if it is running.")
    if isinstance(found, DeckFile) and (new := len(found.cards.keys() - before.keys())):
        print(f"Cards with new ids, which need tags: {new}.")
    return FINE


def _reset(args: Namespace) -> int:
    (installing.reset_pictures if args.dominoes else installing.reset_deck)(args.data)
    what = "domino pictures are" if args.dominoes else "deck is"
    print(f"The shipped {what} back. Restart the table if it is running.")
    return FINE


def _report(file: Path, found: DeckFile | PicturesFile, to: TextIO) -> None:
    notes = [Problem(row, f"note: {note}") for row, note in found.notes]
    for row, message in (*notes, *found.problems):
        print(f"{file}:{row}: {message}" if row else f"{file}: {message}", file=to)
    if count := len(found.problems):
        print(f"{count} problem{'s' * (count > 1)}.", file=to)
    elif isinstance(found, DeckFile):
        kinds = Counter(card.kind for card in found.cards.values())
        counts = ", ".join(f"{kinds[kind]} {kind}" for kind in Kind if kinds[kind])
        print(f"No problems in {len(found.cards)} cards: {counts}.", file=to)
    else:
        print(f"No problems: {', '.join((shipped_names() | found.names).values())}.", file=to)


def _understood(found: DeckFile | PicturesFile) -> dict[str, object]:
    if isinstance(found, DeckFile):
        cards = found.cards.values()
        return {"cards": [asdict(card) | {"effect": str(card.effect or "")} for card in cards]}
    names = shipped_names() | found.names
    art = {picture: path.name for picture, path in found.images.items()}
    return {"pictures": [{"picture": p, "name": names[p], "art": art.get(p, "")} for p in names]}
