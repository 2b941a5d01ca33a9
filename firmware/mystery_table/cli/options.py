"""Options that several commands share."""

from argparse import ArgumentParser
from pathlib import Path

from platformdirs import user_data_path


def add_data(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=user_data_path("mystery-table", appauthor=False),
        metavar="DIR",
        help="where games, tags and settings are kept (default: %(default)s)",
    )
