"""`run` starts the table."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import pygame

from mystery_hardware.clock import Clock, RealClock
from mystery_hardware.devices import on_a_pi
from mystery_table.cli import FAILED, FINE, complain, main
from mystery_table.cli.options import add_data
from mystery_table.games.catalog import GAMES
from mystery_table.service.data_folder import Opened
from mystery_table.service.loop import Events, Loop
from mystery_table.service.process import serve
from mystery_table.store.errors import NotSaved
from mystery_table.store.games import Origin
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table

if TYPE_CHECKING:
    from mystery_hardware.desktop import Desktop
    from mystery_table.laptop.asking import Way

# A window's keys and clicks do not wake the loop, so it sleeps at most this many seconds.
_WINDOW_REST = 0.02


def configure(parser: ArgumentParser) -> None:
    body = parser.add_mutually_exclusive_group()
    body.add_argument("--virtual", action="store_true", help="the virtual table, even on a Pi")
    body.add_argument("--real", action="store_true", help="real devices, even if this is no Pi")
    body.add_argument(
        "--pieces",
        choices=("camera", "usb", "picker"),
        help="real pieces in a window, read in this way (default: the window asks)",
    )
    add_data(parser)


def run(args: Namespace) -> int:
    if args.real and sys.platform != "linux":
        cause = "--real drives a Pi's screen and pins, and needs Linux"
        return complain(f"{cause}. Leave it out to play with real pieces in a window.", FAILED)
    if args.real or (on_a_pi() and not (args.virtual or args.pieces)):
        serve(args.data, _real)
    elif _has_display():
        _in_a_window(args.data, "bots" if args.virtual else args.pieces)
    elif args.pieces:
        return complain("--pieces needs a window, and there is no display", FAILED)
    else:
        from mystery_table.cli.demo import play

        print("There is no display, so bots will play a demonstration here.\n", file=sys.stderr)
        return play(args.data, GAMES["dominoes"])
    return FINE


def _in_a_window(data: Path, pieces: str | None) -> None:
    from mystery_hardware.desktop import Desktop
    from mystery_table.draw.sprites import Sprites
    from mystery_table.laptop.asking import Asking, Way

    desktop = Desktop(icon=Sprites(0).picture("ghost", 128))
    way = Way(pieces) if pieces else Asking(data, desktop, RealClock()).run()
    while way and way is not Way.BOTS:
        desktop.asks_again = False
        serve(data, partial(_laptop, way, desktop), rest=_WINDOW_REST)
        way = Asking(data, desktop, RealClock()).run() if desktop.asks_again else None
    if way:
        serve(data, partial(_virtual, desktop), rest=_WINDOW_REST)


def _has_display() -> bool:
    # On Linux with no desktop, SDL's own search for a driver prints its libraries' errors.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & set(
        os.environ
    ):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("offscreen", "dummy")


@contextmanager
def _real(opened: Opened, clock: Clock, events: Events) -> Iterator[Loop]:
    from mystery_table.computer.power import power_off
    from mystery_table.computer.settings_file import load_settings, write_template
    from mystery_table.computer.upgrades import installed_upgrades
    from mystery_table.fleet.network import Network
    from mystery_table.service.device_controls import RealControls
    from mystery_table.service.devices import open_devices

    data = opened.store.data
    write_template(data)
    with open_devices(load_settings(data), clock, events.put) as devices:
        flow = Flow(opened.store, Origin.TABLE, Random(), GAMES)
        flow.devices.power_off = power_off
        flow.devices.controls = RealControls(devices, data)
        flow.devices.needs_tags = not devices.settings.reader.kinds[0].sees
        flow.devices.upgrades = installed_upgrades()
        flow.devices.network = Network()
        yield Loop(Table(flow, clock.now(), opened.message), devices, events, clock)


@contextmanager
def _laptop(
    way: "Way", desktop: "Desktop", opened: Opened, clock: Clock, events: Events
) -> Iterator[Loop]:
    from mystery_table.laptop.window import LaptopWindow, laptop_table

    table = laptop_table(opened.store, way, Random(), clock.now(), opened.message)
    with closing(LaptopWindow(table, way, desktop, clock, events.put, main)) as window:
        yield Loop(table, window, events, clock)


@contextmanager
def _virtual(desktop: "Desktop", opened: Opened, clock: Clock, events: Events) -> Iterator[Loop]:
    from mystery_hardware.simulated.bench import Bench
    from mystery_table.virtual.box import tag_box
    from mystery_table.virtual.window import Window

    store = opened.store
    with closing(Bench(clock, events.put, stand=True)) as bench:
        # The first screen already says that nothing can be saved.
        with suppress(NotSaved):
            tag_box(store)
        table = Table(Flow(store, Origin.VIRTUAL, Random(), GAMES), clock.now(), opened.message)
        with closing(Window(table, bench, desktop, clock, events.put)) as window:
            yield Loop(table, window, events, clock)
