"""`print` writes the pieces as a PDF."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_table.cafe.house_rules import presets, suggested_rules
from mystery_table.cafe.languages import LANGUAGE, LANGUAGES, translator_in
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data, with_rules
from mystery_table.decks.piece_set import DeckSheet
from mystery_table.files import write_output
from mystery_table.games.catalog import GAMES
from mystery_table.printing.lettering import lacking_letters
from mystery_table.printing.options import PAPERS, Options, millimetres
from mystery_table.store.store import Store


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    layouts = parser.add_mutually_exclusive_group()
    for name, summary in (
        ("backs", "add mirrored backs; print on both sides, flipped on the long edge"),
        ("fold", "face and back side by side, to fold over with the sticker inside"),
    ):
        layouts.add_argument(
            f"--{name}", dest="layout", action="store_const", const=name, help=summary
        )
    parser.add_argument(
        "--back-offset",
        nargs=2,
        default=("0", "0"),
        metavar=("RIGHT", "DOWN"),
        help="with --backs, move the backs by these millimetres; a minus means left or up",
    )
    parser.add_argument("--codes", action="store_true", help="a code on each face, for a camera")
    parser.add_argument(
        "--starter", action="store_true", help="just what a first game needs, on the fewest sheets"
    )
    parser.add_argument(
        "--language", type=str.lower, choices=LANGUAGES, help="(default: the table's)"
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=CHOICE",
        help="a rule for the aid to follow; may be repeated (default: the table's house rules)",
    )
    parser.add_argument("--low-ink", action="store_true", help="outlines on white")
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="ID,ID",
        help="just these pieces, by the id printed on each, or sheets, such as aid or markers",
    )
    parser.add_argument(
        "--deck",
        type=Path,
        metavar="FILE",
        help="a spreadsheet of cards, in place of the installed deck",
    )
    add_data(parser)


def run(args: Namespace) -> int:
    only = tuple(word.strip() for words in args.only for word in words.strip(", ").split(","))
    right, down = map(millimetres, args.back_offset)
    game = GAMES[args.game]
    with closing(Store(args.data, read_only=True)) as store:
        translator = translator_in(args.language or store.preferences.get(LANGUAGE), args.data)
        usual = presets(game)[0].rules if args.starter else suggested_rules(game, store.preferences)
    options = Options(
        args.paper,
        args.layout or "faces",
        args.low_ink,
        only,
        with_rules(game, usual, args.rule),
        (right, down),
        language=args.language or "",
        codes=args.codes,
        starter=args.starter,
    )
    words, sheet = game.piece_set.own_words(args.data), game.piece_set.sheet
    if args.deck:
        if not isinstance(sheet, DeckSheet):
            instead = f"its pictures come from `deck install --{game.id}`"
            raise Malformed(f"--deck is for cards, and {game.id} has none; {instead}")
        found = sheet.check(args.deck)
        for row, problem in found.problems:
            complain(Malformed(problem, row, str(args.deck)), FAILED)
        if found.problems:
            return FAILED
        options, words = replace(options, deck=found), found.words
    pdf = game.pdf(args.data, options, translator)
    write_output(args.output, pdf)
    if warning := lacking_letters(words):
        print(warning, file=sys.stderr)
    print(f"Wrote {args.output}. Print it at actual size, not fitted to the page.", file=sys.stderr)
    return FINE
