"""`scan` runs the reader alone, for checking tags and wiring."""

import math
import queue
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress

from mystery_hardware.clock import Clock, RealClock
from mystery_hardware.events import Crowded, DeviceEvent, PersonalTag, ReaderStatus, Tap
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
    add_data(parser)


def run(args: Namespace) -> int:
    settings, clock = load_settings(args.data), RealClock()
    if args.learn:
        return _learn(args, settings.reader.usb_device, clock)
    events = queue.SimpleQueue[DeviceEvent]()
    with reader_alone(settings, args.reader, events.put, report_resting=True):
        return _print_until(clock.now() + args.seconds, events, clock)


def _print_until(end: float, events: queue.SimpleQueue[DeviceEvent], clock: Clock) -> int:
    status = FINE
    while (left := end - clock.now()) > 0 or not events.empty():
        with suppress(queue.Empty):
            match events.get(timeout=min(max(left, 0), 1)):
                case Tap(uid):
                    print(uid, flush=True)
                case PersonalTag():
                    print("That is a phone or a bank card, not a piece.", file=sys.stderr)
                case Crowded():
                    print("One at a time, please.", file=sys.stderr)
                case ReaderStatus(fault, remedy):
                    print(remedy if fault else "The reader works again.", file=sys.stderr)
                    status = FAILED if fault else FINE
    return status


def _learn(args: Namespace, device: str, clock: Clock) -> int:
    if args.reader and not ReaderSettings(args.reader).types:
        return complain(
            f"--learn is for readers that type; {args.reader} has no spelling", UNREADABLE
        )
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
