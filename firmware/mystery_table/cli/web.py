"""`web` serves the guests' and the staff's pages, and sets who may reach them."""

import logging
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from getpass import getpass
from pathlib import Path
from threading import Event

from mystery_engine.game import Malformed
from mystery_table.cafe import access
from mystery_table.cli import FINE
from mystery_table.cli.options import add_data
from mystery_table.store.preferences import Preferences
from mystery_table.store.store import Store


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        choices=("open", "close", "password"),
        help="open the pages to the local network, close them again, or set the staff's password;"
        " a running server follows. With none, serve the pages",
    )
    parser.add_argument(
        "--port", type=_port, default=access.PORT.default, help="default: %(default)s"
    )
    add_data(parser)


def run(args: Namespace) -> int:
    if args.action is None:
        _serve(args.data, args.port)
        return FINE
    with closing(Store(args.data)) as store:
        {"open": _open, "close": _close, "password": _password}[args.action](store.preferences)
    return FINE


def _port(word: str) -> int:
    if not word.isdecimal() or int(word) > 65535:
        raise ArgumentTypeError(f"a port is a number up to 65535, not '{word}'")
    return int(word)


def _open(preferences: Preferences) -> None:
    if password := access.open_pages(preferences):
        print(f"The staff's password is {password}. Write it down: it is shown only once.")
    link = access.guest_link(preferences)
    print(f"The pages are open at {link}" if link else "The pages are open, but no network is up.")


def _close(preferences: Preferences) -> None:
    access.close_pages(preferences)
    print("The pages can be reached only from this computer.")


def _password(preferences: Preferences) -> None:
    try:
        password = _typed_twice() if sys.stdin.isatty() else sys.stdin.readline()
    except (EOFError, UnicodeError):
        raise Malformed("no password could be read, so nothing was changed") from None
    access.set_password(preferences, password)
    print("The password is set, and everybody is logged out.")


def _typed_twice() -> str:
    if (password := getpass("New password: ")) != getpass("Once more: "):
        raise Malformed("the two passwords differ, so nothing was changed")
    return password


def _serve(data: Path, port: int) -> None:
    from mystery_table.fleet.link import Link
    from mystery_table.games.catalog import GAMES
    from mystery_table.web.app import make_app
    from mystery_table.web.encryption import fingerprint_in
    from mystery_table.web.serving import LOOPBACK, serve

    def listening(host: str, port: int) -> None:
        address = host if host == LOOPBACK else access.own_address() or LOOPBACK
        reach = "this computer only" if host == LOOPBACK else "the local network"
        url = f"http://{address}:{port}/"
        staff = f"{'http' if host == LOOPBACK else 'https'}://{address}:{port}/staff"
        print(f"Guests: {url}  Staff: {staff}  ({reach})", file=sys.stderr, flush=True)
        if host != LOOPBACK:
            digits = fingerprint_in(data)
            print(f"The certificate's SHA-256 is {digits}", file=sys.stderr, flush=True)

    # A few phones asking at once is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    stop = Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    link = Link(data)
    link.start()
    try:
        serve(make_app(data, link, GAMES), data, port, stop, listening)
    finally:
        link.stop()
