"""The `mystery-table` command. Each sub-command is a module, loaded only when it is asked for."""

import argparse
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from mystery_engine.game import Malformed, Refusal
from mystery_hardware.events import DeviceError
from mystery_table.store.errors import StoreError
from mystery_table.store.restoring import is_restoring

FINE, FAILED, UNREADABLE = 0, 1, 2

# Each name has a module here with `configure(parser)` and `run(args) -> exit status`.
COMMANDS = {
    "run": "Start the table: real devices on a Pi, the virtual table anywhere else.",
    "demo": "Let bots play one game through the whole product. Needs no display.",
    "replay": "Referee game records.",
    "export": "Print the latest game's record.",
    "scan": "Print the UID of each tag that is tapped.",
    "doctor": "Check the wiring and the set-up, and say how to mend each fault.",
    "deck": "Check, install or start your own deck and domino pictures.",
    "voice": "List and add the voices that record names and your own cards.",
    "print": "Write a game's cards or tiles as a PDF, ready to cut out.",
    "tag": "Tag a box's pieces, one tap each.",
    "box": "List, check, export and import boxes, and mark pieces missing.",
    "simulate": "Let bots play many games, and report the balance.",
    "case": "Print one mystery, with every clue and its answer.",
    "stories": "Check or install your own crimes and manners of speech.",
    "screens": "Write every screen as a PNG, at every supported size.",
    "staff": "Reset the staff card and PIN, or export the usage figures.",
    "backup": "Write everything that a table keeps into one file.",
    "restore": "Put a backup onto this table.",
    "web": "Serve the guests' and the staff's pages.",
}
# A command that only one game has lives in that game's folder.
_OF_GAMES = {
    "case": "mystery_table.games.dooing.mystery.command",
    "stories": "mystery_table.games.dooing.mystery.stories.command",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot spell is no reason to stop.
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parser(argv[0] if argv else None).parse_args(argv)
    try:
        _finish_any_restore(argv[0], args)
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except Malformed as error:
        return complain(error, UNREADABLE)
    except (Refusal, DeviceError, StoreError) as error:
        return complain(error, FAILED)
    except BrokenPipeError:
        # Our output's reader has closed the pipe, so Python must not try to flush it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FINE
    except OSError as error:
        return complain(f"{error.filename}: {error.strerror}" if error.filename else error, FAILED)
    except KeyboardInterrupt:
        return 130


def complain(error: object, status: int) -> int:
    # In this package, `print` is the name of a sub-command's module.
    sys.stderr.write(f"mystery-table: {error}\n")
    return status


def _finish_any_restore(command: str, args: argparse.Namespace) -> None:
    """Finishes a waiting restore before a command runs. A table does so itself, and the pages leave
    it waiting because staff may want to cancel it there."""
    left_alone = command in ("run", "demo", "restore") or (command == "web" and not args.action)
    if not left_alone and "data" in args and is_restoring(args.data):
        import_module(f"{__name__}.restore").finish_first(args.data)


class _Version(argparse.Action):
    """Looks the version up only when asked. argparse's own would slow every command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        sys.stdout.write(f"{parser.prog} {version('mystery-table')}\n")
        parser.exit()


def _load(command: str) -> ModuleType:
    """Modules live for good, so the garbage collector need not search them, now or later."""
    gc.disable()
    try:
        return import_module(_OF_GAMES.get(command, f"{__name__}.{command}"))
    finally:
        gc.freeze()
        gc.enable()


def _parser(wanted: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mystery-table",
        description="A referee for two Scooby-Doo table games. An unofficial fan project.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == wanted:
            module = _load(name)
            if getattr(module, "USES_DATA", False):
                module.configure(command, import_module(f"{__name__}.options").add_data)
            else:
                module.configure(command)
            command.set_defaults(run=module.run)
    return parser
