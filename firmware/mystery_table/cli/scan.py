"""`scan`: the reader alone, for checking tags and wiring."""

import math
import queue
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress

from mystery_hardware.clock import RealClock
from mystery_hardware.devices import reading
from mystery_hardware.events import Crowded, DeviceEvent, PersonalTag, ReaderStatus, Tap
from mystery_hardware.pins import open_pins
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.wiring import Wiring
from mystery_table.cli import FAILED, FINE


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--reader", choices=["rc522"], default="rc522")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop after this long")


def run(args: Namespace) -> int:
    clock, events, status = RealClock(), queue.SimpleQueue[DeviceEvent](), FINE
    with closing(open_pins()) as pins, reading(ReaderSettings(), Wiring(), pins, clock, events.put):
        end = clock.now() + args.seconds
        while (left := end - clock.now()) > 0:
            with suppress(queue.Empty):
                match events.get(timeout=min(left, 1)):
                    case Tap(uid):
                        print(uid, flush=True)
                    case PersonalTag():
                        print("That is a phone or a bank card, not a piece.", file=sys.stderr)
                    case Crowded():
                        print("One at a time, please.", file=sys.stderr)
                    case ReaderStatus(fault):
                        print(fault or "The reader works again.", file=sys.stderr)
                        status = FAILED if fault else FINE
    return status
