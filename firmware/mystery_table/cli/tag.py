"""`tag` tags a box from a terminal."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing

from mystery_engine.game import Malformed, Piece
from mystery_engine.phrase import Translator
from mystery_hardware.events import Tap
from mystery_table.cafe.boxes.contents import Contents, Stock, contents_for
from mystery_table.cafe.boxes.names import choose_box, free_names, read_name
from mystery_table.cafe.boxes.tag_map import find_piece
from mystery_table.cafe.boxes.tagging import Stack
from mystery_table.cli import FAILED, FINE
from mystery_table.cli.options import add_data
from mystery_table.cli.terminal import add_reader, listening, remark, spoken
from mystery_table.decks.installed import picture_terms
from mystery_table.games.catalog import GAMES
from mystery_table.store.store import Store
from mystery_table.store.tags import Tags

_KEYS = "Tap each piece as it is named. Or type a letter and Enter: b back, s skip, q stop."


def configure(parser: ArgumentParser) -> None:
    games = f"{' or '.join(GAMES)} (default: both)"
    parser.add_argument("game", nargs="?", choices=GAMES, metavar="GAME", help=games)
    parser.add_argument("--box", metavar="NAME", help="a new name starts a new box")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--again", action="store_true", help="every piece, not just the untagged")
    which.add_argument(
        "--only", action="append", metavar="ID,ID", help="new tags for these lost or dead pieces"
    )
    which.add_argument("--verify", action="store_true", help="check that each tag is the right one")
    add_reader(parser)
    add_data(parser)


def run(args: Namespace) -> int:
    stock, translator = (
        Stock.installed(GAMES, args.data),
        Translator(terms=picture_terms(args.data)),
    )
    with closing(Store(args.data)) as store:
        box = _box(args, store.tags.boxes())
        if not (stacks := _stacks(args, store.tags, stock, box)):
            print(f"{box} has nothing to {'verify' if args.verify else 'tag'}.")
            return FAILED if args.verify else FINE
        with listening(args) as heard:
            remark(f"{box}. {_KEYS}")
            for stack in stacks:
                _go_through(stack, heard, translator)
                if stack.piece:
                    break
    done, total = sum(len(s.tapped) for s in stacks), sum(len(s.pieces) for s in stacks)
    print(f"{box}: {done} of {total} {'verified' if args.verify else 'tagged and saved'}.")
    return FAILED if args.verify and done < total else FINE


def _box(args: Namespace, boxes: Sequence[str]) -> str:
    may_be_new = not (args.verify or args.only)
    if may_be_new and args.box is not None:
        return read_name(args.box, boxes)
    return free_names(boxes)[0] if may_be_new and not boxes else choose_box(args.box, boxes)


def _stacks(args: Namespace, tags: Tags, stock: Stock, box: str) -> list[Stack]:
    games = [GAMES[args.game]] if args.game else list(GAMES.values())
    words = [word for words in args.only or () for word in words.replace(",", " ").split()]
    if args.only and not words:
        raise Malformed("--only needs the id of a piece")
    named = {find_piece(word, games, stock) for word in words}

    def wanted(part: Contents) -> Sequence[Piece]:
        if args.only:
            return [piece for piece in part.pieces if (part.game.id, piece.id) in named]
        return part.present if args.verify else part.pieces if args.again else part.untagged

    parts = [contents_for(tags, box, game, stock) for game in games]
    stacks = [Stack(tags, stock, box, p.game, wanted(p), verifying=args.verify) for p in parts]
    return [stack for stack in stacks if stack.pieces]


def _go_through(stack: Stack, heard: Iterator[Tap | str], translator: Translator) -> None:
    steps = {"b": stack.back, "s": stack.skip, "u": stack.reassign}
    while piece := stack.piece:
        remark(f"[{stack.at + 1}/{len(stack.pieces)}] {translator(piece.name)} ({piece.id})")
        match next(heard, "q"):
            case Tap(uid):
                if note := stack.tap(uid):
                    offer = " Type u to use it here." if stack.disputed else ""
                    remark(f"{spoken(note, translator)}{offer}")
            case "q":
                return
            case str(key) if key in steps:
                steps[key]()
            case _:
                remark(_KEYS)
