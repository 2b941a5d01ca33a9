"""`run`: the table."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from random import Random

import pygame

from mystery_engine.dominoes import DOMINOES
from mystery_hardware.clock import RealClock
from mystery_hardware.devices import on_a_pi
from mystery_table.cli import FINE
from mystery_table.cli.options import add_data
from mystery_table.loop import Events, Loop
from mystery_table.scenes.flow import Flow
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table import Table


def configure(parser: ArgumentParser) -> None:
    body = parser.add_mutually_exclusive_group()
    body.add_argument("--virtual", action="store_true", help="the virtual table, even on a Pi")
    body.add_argument("--real", action="store_true", help="real devices, even if this is no Pi")
    add_data(parser)


def run(args: Namespace) -> int:
    if args.real or (on_a_pi() and not args.virtual):
        _run_real(args.data)
    elif _has_display():
        _run_virtual(args.data)
    else:
        from mystery_table.cli.demo import play

        print("There is no display, so bots will play a demonstration here.\n", file=sys.stderr)
        play(args.data, DOMINOES)
    return FINE


def _has_display() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("offscreen", "dummy")


def _run_real(data: Path) -> None:
    from mystery_table.rig import open_rig
    from mystery_table.settings import load_settings, write_template

    clock, events = RealClock(), Events()
    write_template(data)
    with closing(Store(data)) as store, open_rig(load_settings(data), clock, events.put) as rig:
        table = Table(Flow(store, Origin.TABLE, Random()), clock.now())
        Loop(table, rig, events, clock).run(rest=0.05)


def _run_virtual(data: Path) -> None:
    from mystery_hardware.simulated.bench import Bench
    from mystery_table.decks.installed import installed_deck
    from mystery_table.virtual.box import tag_box
    from mystery_table.virtual.window import Window

    clock, events = RealClock(), Events()
    with closing(Store(data)) as store, closing(Bench(clock, events.put, stand=True)) as bench:
        tag_box(store.tags, installed_deck(data))
        table = Table(Flow(store, Origin.VIRTUAL, Random()), clock.now())
        Loop(table, Window(table, bench, clock, events.put), events, clock).run(rest=0.02)
