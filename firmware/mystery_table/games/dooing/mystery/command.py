"""`case`: one mystery, whole, with its answer."""

import json
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random, randrange
from typing import Any, cast

from mystery_engine.dooing.game import DOOING
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Malformed, Player, Refusal
from mystery_table.games.dooing.deck.reading import read_deck, shipped_deck
from mystery_table.games.dooing.mystery.coded import check_full_town, single_case
from mystery_table.games.dooing.mystery.codes import (
    CASE_SEEDS,
    LEVELS,
    CaseCode,
    read_code,
)
from mystery_table.games.dooing.mystery.maker import town_size
from mystery_table.games.dooing.mystery.plots import PLOTS, plots_for
from mystery_table.games.dooing.mystery.report import case_facts
from mystery_table.games.dooing.mystery.season import season_case

# The number of rounds is given as it would be for this many players.
_SEATS = 4


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", metavar="S", help="the same seed makes the same case")
    add("--level", type=str.lower, choices=LEVELS, default="normal", help="default: %(default)s")
    add("--plot", type=str.lower, choices=PLOTS, metavar="P", help="default: any")
    add("--plots", action="store_true", help="only list the plots")
    add("--code", metavar="CODE", help="the case that this code stands for, at its own level")
    add("--deck", type=Path, metavar="FILE", help="your own deck, in place of the shipped one")
    add("--json", action="store_true", help="the case as one line of JSON")


def run(args: Namespace) -> int:
    if args.plots:
        print(*PLOTS, sep="\n")
        return 0
    deck = read_deck(args.deck) if args.deck else shipped_deck()
    seed = str(randrange(10**6)) if args.seed is None else args.seed
    dice = Random(seed)
    plot = args.plot or dice.choice(plots_for(args.level, town_size(deck)) or [*PLOTS])
    try:
        code = (
            read_code(args.code)
            if args.code
            else CaseCode(args.level, plot, dice.randrange(CASE_SEEDS))
        )
    except Refusal as refusal:
        raise Malformed(str(refusal)) from None
    if args.code:
        check_full_town(deck)
    case, secret = (
        single_case(deck, code) if isinstance(code, CaseCode) else season_case(deck, code)
    )
    rules = {"ending": "mystery", "level": code.level}
    setup = DOOING.set_up([Player(str(seat)) for seat in range(_SEATS)], rules, deck)
    position = cast(MysteryPosition, setup.game.start(setup).after(case).after(secret))
    facts: dict[str, Any] = {"seed": None if args.code else seed, "level": code.level}
    facts |= case_facts(position, secret)
    print(json.dumps(facts) if args.json else _as_text(facts))
    return 0


def _as_text(facts: dict[str, Any]) -> str:
    """The answer comes last, so that the rest can be read as a puzzle."""
    needed = sorted({at for step in facts["proof"] for at in step["clues"]})
    paragraphs = (
        *facts["opening"].splitlines(),
        "THE FEWEST CLUES THAT PROVE IT",
        *(facts["clues"][at]["text"] for at in needed),
        "THE ANSWER",
        facts["solution"],
        *(step["text"] for step in facts["proof"]),
        f"“{facts['motive']}”",
        f"Level {facts['level']}, par {facts['par']}. Code: {facts['code'] or 'none'}.",
    )
    return "\n\n".join(textwrap.fill(one, 88, break_on_hyphens=False) for one in paragraphs)
