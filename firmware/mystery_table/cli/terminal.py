"""Taps and typed lines in one stream, for the commands that go through a box."""

import queue
import re
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from mystery_engine.phrase import Translator
from mystery_hardware.clock import RealClock
from mystery_hardware.events import (
    Crowded,
    DeviceError,
    DeviceEvent,
    Listener,
    PersonalTag,
    ReaderStatus,
    Tap,
)
from mystery_hardware.readers.settings import KINDS
from mystery_hardware.readers.spelling import as_meant, is_first_level, spellings_of, uid_from
from mystery_table.computer.settings_file import FILE_NAME, load_settings
from mystery_table.computer.settings_options import Settings
from mystery_table.views import Note

_Heard: TypeAlias = DeviceEvent | str
STDIN = "stdin"


def add_reader(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--reader",
        choices=(*KINDS, STDIN),
        help="stdin takes one UID a line, as a USB reader types them (default: as in the settings)",
    )


def remark(text: str) -> None:
    # In this package, `print` is the name of a sub-command's module.
    sys.stderr.write(f"{text}\n")
    sys.stderr.flush()


def spoken(note: Note, translator: Translator) -> str:
    return f"{translator(note.text)} {translator(note.detail)}".strip()


@contextmanager
def listening(args: Namespace) -> Iterator[Iterator[Tap | str]]:
    """Yields each tap, and each typed line in lower case. Other events are printed."""
    settings = load_settings(args.data)
    if args.reader == STDIN:
        yield _typed_lines(settings.reader.usb_spelling, args.data / FILE_NAME)
        return
    if (args.reader or settings.reader.kind) == "camera":
        raise DeviceError("a camera reads no tags, and pieces printed with --codes need none")
    heard = queue.SimpleQueue[_Heard]()
    with reader_alone(settings, args.reader, heard.put):
        threading.Thread(target=_pass_lines, args=(heard.put,), daemon=True).start()
        yield _sifted(heard.get)


@contextmanager
def reader_alone(
    settings: Settings, kind: str | None, listener: Listener, *, report_resting: bool = False
) -> Iterator[None]:
    """Reads with a reader of that kind, or with none, of the kind in the settings."""
    from mystery_hardware.devices import reading
    from mystery_hardware.pins import open_pins

    reader, pins = replace(settings.reader, kind=kind or settings.reader.kind), None
    with ExitStack() as stack:
        try:
            if reader.uses_pins and sys.platform == "linux":
                pins = stack.enter_context(closing(open_pins(settings.pin_library)))
        except DeviceError:
            if all(each.uses_pins for each in reader.kinds):
                raise
        with reading(
            reader, settings.wiring, pins, RealClock(), listener, report_resting=report_resting
        ):
            yield


def _typed_lines(spelling: str, settings_file: Path) -> Iterator[Tap | str]:
    for typed in map(str.strip, sys.stdin):
        line = as_meant(typed)
        # In decimal any number is a UID, so a short line is taken for a typing slip.
        if len(line) <= 3 or (re.fullmatch("[A-Za-z ]+", line) and re.search("[G-Zg-z]", line)):
            yield typed.lower()
        elif uid := uid_from(line, spelling):
            yield Tap(uid.hex().upper())
        elif not re.fullmatch(r"[0-9A-Fa-fXx\s:-]+", line):
            remark(
                f"{typed} is not a number. If the reader typed it, the keyboard's layout has"
                " changed its keys: switch the layout to English while you tag."
            )
        else:
            layout = f"On this keyboard's layout, {typed} stands for {line}. " * (line != typed)
            remark(layout + _misspelt(line, spelling, settings_file))


def _misspelt(line: str, spelling: str, settings_file: Path) -> str:
    cause = f'{line} is not a UID of 4, 7 or 10 bytes in the spelling "{spelling}".'
    learn = "`mystery-table scan --learn UID` finds a reader's spelling."
    if fitting := " or ".join(f'"{each}"' for each in spellings_of(line)):
        remedy = f"set usb_spelling under [reader] in {settings_file}"
        return f"{cause} It could be {fitting}: {remedy}. {learn}"
    if is_first_level(line):
        return (
            f"{cause} It is four bytes and their check byte, as the mfrc522 package gives them,"
            " which for a sticker is only the start of its UID. Use a reader that types all of it,"
            ' or have it type in decimal and set usb_spelling = "simplemfrc522" under [reader] in'
            f" {settings_file}."
        )
    return (
        f"{cause} No usb_spelling in {settings_file} fits it: it may have been cut short, or come"
        " from a 125 kHz reader."
    )


def _pass_lines(put: Callable[[str], None]) -> None:
    # It is unbuffered, as Python cannot exit while a thread holds a buffered stdin's lock.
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
