"""Options that several commands share."""

from argparse import ArgumentParser
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

if TYPE_CHECKING:
    from mystery_table.games.table_game import TableGame


def add_data(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=user_data_path("mystery-table", appauthor=False),
        metavar="DIR",
        help="where games, tags and settings are kept (default: %(default)s)",
    )


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=CHOICE",
        help="a house rule; may be repeated. The Dooing is timed unless another ending is named",
    )


def rules_for_bots(game: "TableGame", given: Iterable[str]) -> dict[str, str]:
    return with_rules(game, game.simulation.rules, given)


def with_rules(game: "TableGame", usual: Mapping[str, str], given: Iterable[str]) -> dict[str, str]:
    """Applies each NAME=CHOICE to the usual rules."""
    rules = dict(usual)
    for rule in given:
        name, _, choice = rule.partition("=")
        game.check_switch(name, choice)
        rules[name] = choice
    return rules
