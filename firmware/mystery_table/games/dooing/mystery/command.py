"""`case`: one mystery, whole, with its answer."""

import json
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random, randrange

from mystery_table.games.dooing.deck.reading import read_deck, shipped_deck
from mystery_table.games.dooing.mystery.maker import PACES, make_case
from mystery_table.games.dooing.mystery.report import case_facts, case_paragraphs

# The number of rounds is told as it would be for this many players.
_SEATS = 4


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", metavar="S", help="the same seed makes the same case")
    add("--level", type=str.lower, choices=PACES, default="normal", help="default: %(default)s")
    add("--deck", type=Path, metavar="FILE", help="your own deck, in place of the shipped one")
    add("--json", action="store_true", help="the case as one line of JSON")


def run(args: Namespace) -> int:
    deck = read_deck(args.deck) if args.deck else shipped_deck()
    seed = str(randrange(10**6)) if args.seed is None else args.seed
    case, secret = make_case(deck, args.level, _SEATS, Random(seed))
    if args.json:
        print(json.dumps({"seed": seed, "level": args.level, **case_facts(deck, case, secret)}))
    else:
        paragraphs = (*case_paragraphs(deck, case, secret), f"Seed {seed}, level {args.level}.")
        print("\n\n".join(textwrap.fill(paragraph, 88) for paragraph in paragraphs))
    return 0
