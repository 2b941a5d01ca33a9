"""`screens` saves every screen as a PNG, at every supported size."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mystery_table.cafe.languages import LANGUAGE, LANGUAGES, translator_in
from mystery_table.cli import FINE
from mystery_table.draw.layout import SIZES
from mystery_table.gallery.pictures import write_gallery
from mystery_table.gallery.tour import real_screens
from mystery_table.gallery.worst import worst_screens


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("dir", type=Path, metavar="DIR", help="the folder to write into")
    parser.add_argument("--language", choices=LANGUAGES, default=LANGUAGE.default)


def run(args: Namespace) -> int:
    args.dir.mkdir(parents=True, exist_ok=True)
    screens = real_screens(args.language) | worst_screens()
    index = write_gallery(screens, translator_in(args.language, args.dir), args.dir)
    sys.stdout.write(f"Wrote {len(screens)} screens at {len(SIZES)} sizes. Open {index}\n")
    return FINE
