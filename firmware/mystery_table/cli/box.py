"""`box` looks after tagged boxes."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_engine.phrase import Translator
from mystery_hardware.events import Tap
from mystery_table import spreadsheets
from mystery_table.cafe.boxes.checking import Check
from mystery_table.cafe.boxes.contents import Contents, Stock, contents, name_of, piece_at
from mystery_table.cafe.boxes.names import choose_box
from mystery_table.cafe.boxes.renaming import InPlay, NameTaken, remove_box, rename_box
from mystery_table.cafe.boxes.tag_map import find_piece, import_map, write_map
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.cli.terminal import add_reader, listening, remark, spoken
from mystery_table.decks.installed import picture_terms
from mystery_table.files import read_bytes, write_output
from mystery_table.games.catalog import GAMES
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    parsers = {}
    for name, act, summary in (
        ("list", _list, "Show each box, and what it lacks."),
        ("check", _check, "Count a box's pieces as they are tapped, in any order."),
        ("missing", _mark, "Mark pieces missing, so that games allow for them."),
        ("found", _mark, "Take the mark off pieces that have turned up."),
        ("export", _export, "Write the tag map as CSV."),
        ("import", _import, "Take in a tag map from another table."),
        ("rename", _rename, "Give a box another name."),
        ("remove", _remove, "Forget a box and all its tags."),
    ):
        parsers[name] = actions.add_parser(name, help=summary, description=summary)
        parsers[name].set_defaults(act=act, missing=name == "missing")
        add_data(parsers[name])
    for name in ("check", "missing", "found"):
        parsers[name].add_argument("--box", metavar="NAME", help="needed if there are several")
    for name in ("missing", "found"):
        parsers[name].add_argument(
            "pieces", nargs="+", metavar="ID", help="as printed on the piece"
        )
    for name in ("rename", "remove"):
        parsers[name].add_argument("box", metavar="NAME")
    parsers["rename"].add_argument("new", metavar="NEW")
    parsers["list"].add_argument("--json", action="store_true", help="one line for each box")
    parsers["check"].add_argument("game", nargs="?", choices=GAMES, help="(default: everything)")
    add_reader(parsers["check"])
    parsers["export"].add_argument("--box", metavar="NAME", help="(default: every box)")
    parsers["export"].add_argument("-o", "--output", type=Path, metavar="FILE")
    parsers["import"].add_argument("file", type=Path, metavar="FILE", help="a .csv or .xlsx file")


def run(args: Namespace) -> int:
    with closing(Store(args.data)) as store:
        try:
            status: int = args.act(args, store, Stock.installed(GAMES, args.data))
        except InPlay as box:
            return complain(f"a game is being played with {box}; try again afterwards", FAILED)
        return status


def _list(args: Namespace, store: Store, stock: Stock) -> int:
    if not store.tags.boxes():
        remark("No box is tagged yet. Start with: mystery-table tag")
    for box in store.tags.boxes():
        parts = contents(store.tags, box, stock)
        if args.json:
            print(json.dumps({"box": box, "games": {p.game.id: _facts(p) for p in parts}}))
            continue
        print(box)
        for part in parts:
            print(f"  {part.game.id}: {len(part.tagged)} of {len(part.pieces)} tagged")
            for what, ids in (
                ("missing", [piece.id for piece in part.missing]),
                ("no tag yet", [piece.id for piece in part.untagged]),
                ("not in the installed deck", list(part.retired)),
            ):
                if ids:
                    print(f"    {what}: {_some(ids)}")
    return FINE


def _facts(part: Contents) -> dict[str, object]:
    return {
        "pieces": len(part.pieces),
        "tagged": len(part.tagged),
        "missing": [piece.id for piece in part.missing],
        "untagged": [piece.id for piece in part.untagged],
        "other_deck": part.retired,
    }


def _some(ids: list[str], most: int = 8) -> str:
    return ", ".join(ids[:most]) + (f" and {len(ids) - most} more" if len(ids) > most else "")


def _check(args: Namespace, store: Store, stock: Stock) -> int:
    box, translator = (
        choose_box(args.box, store.tags.boxes()),
        Translator(terms=picture_terms(args.data)),
    )
    games = (
        [GAMES[args.game]]
        if args.game
        else [part.game for part in contents(store.tags, box, stock)]
    )
    check = Check(store.tags, stock, box, games)
    with listening(args) as heard:
        remark(f"Tap everything in {box}, then type q and Enter. {len(check.awaited)} to go.")
        for event in heard:
            if event == "q":
                break
            if not isinstance(event, Tap):
                remark("That is no UID. Type q and Enter to finish.")
            elif note := check.tap(event.uid):
                remark(spoken(note, translator))
            else:
                remark(f"{translator(name_of(check.seen[-1], stock))}. {len(check.awaited)} to go.")
    _report(check, translator)
    return FINE if check.perfect else FAILED


def _report(check: Check, translator: Translator) -> None:
    def named(place: Tagged) -> str:
        return f"{translator(name_of(place, check.stock))} ({place.piece})"

    for what, places in (
        ("Not tapped", check.awaited),
        ("Marked missing", check.marked),
        ("No tag yet", check.untagged),
    ):
        for place in places:
            print(f"{what}: {named(place)}")
    for stray in check.strays:
        print(f"Strayed in: {named(stray)}. {translator(check.home_of(stray))}")
    for uid in sorted(check.unknown):
        print(f"Unknown tag: {uid}")
    print(f"{check.box}: {len(check.seen)} counted.{' Everything is here.' * check.perfect}")


def _mark(args: Namespace, store: Store, stock: Stock) -> int:
    box = choose_box(args.box, store.tags.boxes())
    places = [Tagged(box, *find_piece(word, GAMES.values(), stock)) for word in args.pieces]
    store.tags.mark(places, missing=args.missing)
    for place in places:
        print(f"{place.piece} in {box} is {'marked' if args.missing else 'not'} missing.")
    return FINE


def _export(args: Namespace, store: Store, stock: Stock) -> int:
    rows = store.tags.rows(None if args.box is None else choose_box(args.box, store.tags.boxes()))
    if not rows:
        return complain("no box is tagged yet, so there is nothing to export", FAILED)
    if args.output is None:
        sys.stdout.buffer.write(write_map(rows, stock))
    elif args.output.suffix.lower() == ".xlsx":
        raise Malformed(
            "the tag map is written as CSV; end its name in .csv", file=str(args.output)
        )
    else:
        write_output(args.output, write_map(rows, stock))
        remark(f"Wrote {args.output}.")
    return FINE


def _import(args: Namespace, store: Store, stock: Stock) -> int:
    before = set(store.tags.rows())
    rows = import_map(
        store.tags, stock, read_bytes(args.file, spreadsheets.MAX_BYTES), str(args.file)
    )
    changed = Counter(row.box for row in rows if row not in before)
    for box, count in Counter(row.box for row in rows).items():
        print(f"{box}: {count} read, {changed[box]} new or changed.")
    if other := sorted({row.piece for row in rows if not piece_at(row.tagged, stock)}):
        remark(f"These cards play only once their deck is installed: {_some(other)}.")
    return FINE


def _rename(args: Namespace, store: Store, stock: Stock) -> int:
    old = choose_box(args.box, store.tags.boxes())
    try:
        new = rename_box(store, old, args.new)
    except NameTaken as taken:
        return complain(f"there is a box called {taken} already", FAILED)
    print(f"{old} is now {new}.")
    return FINE


def _remove(args: Namespace, store: Store, stock: Stock) -> int:
    box = choose_box(args.box, store.tags.boxes())
    kept = remove_box(store, box, stock)
    print(f"{box} is forgotten. To bring it back, import {kept}.")
    return FINE
