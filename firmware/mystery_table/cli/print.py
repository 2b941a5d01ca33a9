"""`print`: the pieces as a PDF."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from mystery_engine.catalog import CATALOG
from mystery_engine.dooing import DOOING
from mystery_table.cli import FINE
from mystery_table.cli.options import add_data
from mystery_table.decks.installed import installed_deck, picture_terms
from mystery_table.printing.booklets import game_pdf
from mystery_table.printing.lettering import unprintable
from mystery_table.printing.options import PAPERS, Options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=CATALOG, metavar="GAME", help=" or ".join(CATALOG))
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
    parser.add_argument("--low-ink", action="store_true", help="outlines on white")
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="ID,ID",
        help="just these pieces, by the id printed on each, or sheets: aid, staff, guide, figure",
    )
    add_data(parser)


def run(args: Namespace) -> int:
    only = tuple(word.strip() for words in args.only for word in words.strip(", ").split(","))
    options = Options(args.paper, args.layout or "faces", args.low_ink, only)
    args.output.write_bytes(game_pdf(args.game, args.data, options))
    if lacking := sorted(set[str]().union(*map(unprintable, _own_words(args.game, args.data)))):
        print(f"The fonts lack {' '.join(lacking[:20])}, so a ? stands for each.", file=sys.stderr)
    print(f"Wrote {args.output}. Print it at actual size, not fitted to the page.", file=sys.stderr)
    return FINE


def _own_words(game: str, data: Path) -> Iterable[str]:
    if game != DOOING.id:
        return picture_terms(data).values()
    return (
        words for card in installed_deck(data).values() for words in (card.id, card.name, card.text)
    )
