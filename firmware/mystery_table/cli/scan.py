"""`scan` runs the reader alone, for checking tags and wiring."""

import math
import queue
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from mystery_engine.phrase import Translator
from mystery_hardware.clock import Clock, RealClock
from mystery_hardware.events import (
    Advised,
    Crowded,
    DeviceEvent,
    PersonalTag,
    ReaderStatus,
    Shown,
    Tap,
)
from mystery_hardware.readers.keyboard import Keyboard
from mystery_hardware.readers.settings import KINDS, ReaderSettings
from mystery_hardware.readers.spelling import learn, uid_from
from mystery_hardware.readers.usb import POLL_EVERY, Lines
from mystery_table.cli import FAILED, FINE, UNREADABLE, complain
from mystery_table.cli.options import add_data
from mystery_table.cli.terminal import reader_alone
from mystery_table.computer.settings_file import FILE_NAME, load_settings


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--reader", choices=KINDS, help="(default: the one in the settings)")
    parser.add_argument("--seconds", type=_seconds, default=math.inf, help="stop after this long")
    parser.add_argument(
        "--learn",
        type=_uid,
        metavar="UID",
        help="find a USB reader's spelling from one tap of the piece with this UID, in hex",
    )
    parser.add_argument(
        "--frames",
        type=Path,
        metavar="DIR",
        help="with --reader camera, read this folder's pictures, taken as 15 frames a second",
    )
    add_data(parser)


def run(args: Namespace) -> int:
    settings, clock = load_settings(args.data), RealClock()
    if args.learn:
        return _learn(args, settings.reader.usb_device, clock)
    if args.frames:
        if args.reader not in (None, "camera"):
            return complain(f"--frames is for a camera, and {args.reader} is none", UNREADABLE)
        from mystery_hardware.readers.camera import watch_folder

        watch_folder(args.frames, partial(_print, data=args.data))
        return FINE
    events = queue.Queue[DeviceEvent]()
    with reader_alone(settings, args.reader, events.put, report_resting=True):
        return _print_until(clock.now() + args.seconds, events, clock, args.data)


def _print_until(end: float, events: queue.Queue[DeviceEvent], clock: Clock, data: Path) -> int:
    status = FINE
    while (left := end - clock.now()) > 0 or not events.empty():
        with suppress(queue.Empty):
            _print(event := events.get(timeout=min(max(left, 0), 1)), data)
            if isinstance(event, ReaderStatus):
                status = FAILED if event.fault else FINE
    return status


def _print(event: DeviceEvent, data: Path) -> None:
    match event:
        case Tap(uid):
            print(uid, flush=True)
        case Shown(code):
            _print_piece(code, data)
        case Advised(advice):
            from mystery_table.table.showing import ADVICE

            print(Translator()(ADVICE[advice]), file=sys.stderr)
        case PersonalTag():
            print("That is a phone or a bank card, not a piece.", file=sys.stderr)
        case Crowded():
            print("One at a time, please.", file=sys.stderr)
        case ReaderStatus(fault, remedy):
            print(remedy if fault else "The reader works again.", file=sys.stderr)


def _print_piece(code: str, data: Path) -> None:
    # The games are loaded late, so that a scan for tags starts at once.
    from mystery_table.cafe.boxes.coded import piece_with_code
    from mystery_table.cafe.boxes.contents import Stock, name_of
    from mystery_table.decks.installed import picture_terms
    from mystery_table.games.catalog import GAMES

    stock = Stock.installed(GAMES, data)
    if found := piece_with_code(code, stock):
        name = Translator(terms=picture_terms(data))(name_of(found, stock))
        print(found.piece, " ".join(name.split()), flush=True)
    else:
        print(f"The code {code} is from a deck that is not installed here.", file=sys.stderr)


def _learn(args: Namespace, device: str, clock: Clock) -> int:
    if args.reader and not ReaderSettings(args.reader).types:
        return complain(
            f"--learn is for readers that type; {args.reader} has no spelling", UNREADABLE
        )
    if sys.platform != "linux":
        return complain("--learn needs Linux. Here the window of `run` learns a reader", FAILED)
    uid, end = args.learn.hex().upper(), clock.now() + args.seconds
    with closing(Lines(Keyboard(device), clock)) as lines:
        print(f"Tap the piece {uid} on the USB reader.", file=sys.stderr)
        while not (typed := lines.read()):
            if clock.now() >= end:
                return complain("nothing was tapped", FAILED)
            clock.sleep(POLL_EVERY)
    if not (learnt := learn(typed[0], args.learn)):
        return complain(f"the reader typed {typed[0]}, which is no known spelling of {uid}", FAILED)
    spelling, whole = learnt
    print(f"Put these lines under [reader] in {args.data / FILE_NAME}:", file=sys.stderr)
    print(f'kind = "usb"\nusb_spelling = "{spelling}"')
    if not whole:
        print(
            "This reader cuts UIDs to four bytes. Tag the box on this reader, and expect that"
            " some stickers from one roll will look alike to it.",
            file=sys.stderr,
        )
    return FINE


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text):
        raise ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def _uid(text: str) -> bytes:
    if not (uid := uid_from(text, "hex")):
        raise ArgumentTypeError(f"{text!r} is not a UID of 4, 7 or 10 bytes in hex")
    return uid
