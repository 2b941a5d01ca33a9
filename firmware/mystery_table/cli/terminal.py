"""Taps and typed lines in one stream, for the commands that go through a box."""

import queue
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import TypeAlias

from mystery_engine.phrase import Voice
from mystery_hardware.clock import RealClock
from mystery_hardware.events import Crowded, DeviceEvent, PersonalTag, ReaderStatus, Tap
from mystery_hardware.readers.settings import KINDS
from mystery_hardware.readers.spelling import uid_from
from mystery_table.settings import load_settings
from mystery_table.views import Note

_Heard: TypeAlias = DeviceEvent | str


def add_reader(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--reader",
        choices=(*KINDS, "stdin"),
        help="stdin takes one UID a line, as a USB reader types them (default: as in the settings)",
    )


def remark(text: str) -> None:
    # Not `print`: in this package, that is the name of a sub-command's module.
    sys.stderr.write(f"{text}\n")
    sys.stderr.flush()


def spoken(note: Note, voice: Voice) -> str:
    return f"{voice(note.text)} {voice(note.detail)}".strip()


@contextmanager
def listening(args: Namespace) -> Iterator[Iterator[Tap | str]]:
    """Each tap, and each typed line in lower case. Whatever else happens is remarked upon."""
    settings = load_settings(args.data)
    if args.reader == "stdin":
        yield (_typed(line, settings.reader.usb_spelling) for line in sys.stdin)
        return
    from mystery_hardware.devices import reading
    from mystery_hardware.pins import open_pins

    reader = replace(settings.reader, kind=args.reader or settings.reader.kind)
    heard = queue.SimpleQueue[_Heard]()
    with ExitStack() as stack:
        wired = reader.kind == "rc522"
        pins = stack.enter_context(closing(open_pins(settings.pin_library))) if wired else None
        stack.enter_context(reading(reader, settings.wiring, pins, RealClock(), heard.put))
        threading.Thread(target=_pass_lines, args=(heard.put,), daemon=True).start()
        yield _sifted(heard.get)


def _typed(line: str, spelling: str) -> Tap | str:
    # In decimal any number is a UID, so a slip of the hand must be told by its length.
    uid = uid_from(line, spelling) if len(line.strip()) > 3 else None
    return Tap(uid.hex().upper()) if uid else line.strip().lower()


def _pass_lines(put: Callable[[str], None]) -> None:
    # Unbuffered: Python cannot shut down while a thread holds the lock of a buffered stdin.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed:
        for line in typed:
            put(line.decode(errors="replace"))


def _sifted(hear: Callable[[], _Heard]) -> Iterator[Tap | str]:
    while True:
        match event := hear():
            case Tap():
                yield event
            case str():
                yield event.strip().lower()
            case PersonalTag():
                remark("That is a phone or a bank card. Nothing was read or kept.")
            case Crowded():
                remark("One piece at a time, please.")
            case ReaderStatus(fault, remedy):
                remark(remedy if fault else "The reader works again.")
