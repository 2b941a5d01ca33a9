"""`simulate`: bots on the engine alone, and how balanced their games were."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from mystery_engine.game import DeckFormat, Game, Malformed
from mystery_table.balance.report import Report
from mystery_table.balance.tally import MAX_MOVES, Tally
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_rules, rules_for_bots
from mystery_table.files import write_output
from mystery_table.games.catalog import GAMES
from mystery_table.virtual.bot_games import SECONDS_PER_MOVE


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
    add("--games", type=_positive, default=1000, metavar="N", help="default: %(default)s")
    add("--players", type=int, default=4, metavar="N", help="default: %(default)s")
    add("--seed", default="1", metavar="S", help="the same seed plays the same games")
    add("--deck", type=Path, metavar="FILE", help="your own deck, in place of the shipped one")
    add_rules(parser)
    add(
        "--seconds-per-move",
        type=_positive,
        default=SECONDS_PER_MOVE,
        metavar="N",
        help="the pace that is assumed, table talk included (default: %(default)g)",
    )
    add(
        "--policy",
        metavar="NAME",
        help="in a mystery: careful, random-questions, no-chases or no-bribes",
    )
    add("--guessing", action="store_true", help="in a mystery, bots that ignore the clues")
    add(
        "--ghost",
        action="append",
        default=[],
        metavar="SEAT=LEVEL",
        help="in dominoes, a seat that plays as the easy, normal or hard ghost; may be repeated",
    )
    add("--chart", type=_svg_file, metavar="FILE.svg", help="also draw the charts into this file")
    add("--json", action="store_true", help="the figures as one line of JSON")


def run(args: Namespace) -> int:
    game = GAMES[args.game]
    if args.deck and not isinstance(game.pieces, DeckFormat):
        raise Malformed(f"{game.id} has no deck")
    deck = game.piece_set.read_file(args.deck) if args.deck else None
    rules = rules_for_bots(game, args.rule)
    if args.players not in (counts := game.mode(rules).people):
        raise Malformed(f"{game.id} is for {counts[0]} to {counts[-1]} players")
    policies = _ghosts(game, args.ghost, args.players)
    if policy := "guessing" if args.guessing else args.policy:
        mode = game.mode(rules)
        if not mode.cooperative:
            flag = (
                "--guessing needs clues to ignore" if args.guessing else "--policy needs a mystery"
            )
            raise Malformed(f"{flag}: add --rule ending=mystery")
        if policy not in (known := mode.simulation.policies):
            raise Malformed(f"a policy is {' or '.join(known)}, not '{policy}'")
        policies = dict.fromkeys(range(1, args.players + 1), policy)
    pace = float(args.seconds_per_move)
    tally = Tally(game, args.players, args.seed, rules, deck, pace, policies)
    for _ in _with_progress(args.games):
        tally.play_one()
    report = Report.of(tally)
    print(json.dumps(asdict(report)) if args.json else "\n".join(report.lines()))
    if args.chart:
        from mystery_table.balance.chart import chart_svg

        write_output(args.chart, chart_svg(report))
    if endless := report.games - report.finished:
        return complain(f"games that had not ended after {MAX_MOVES:,} moves: {endless}", FAILED)
    return FINE


def _with_progress(games: int) -> Iterable[int]:
    if not sys.stderr.isatty():
        return range(games)
    from tqdm import trange

    return trange(games, unit=" games", leave=False)


def _ghosts(game: Game, given: list[str], players: int) -> dict[int, str]:
    levels = {}
    for ghost in given:
        seat, _, level = ghost.partition("=")
        game.check_ghost(level or "normal")
        if seat not in map(str, range(1, players + 1)):
            raise Malformed(f"there is no seat '{seat}': seats run from 1 to {players}")
        levels[int(seat)] = level or "normal"
    return levels


def _svg_file(text: str) -> Path:
    if not text.lower().endswith(".svg"):
        raise ArgumentTypeError(f"the chart is an SVG picture, but '{text}' does not end in .svg")
    return Path(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10**9:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)
