"""install.sh's options."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from installer import actions
from installer.machine import Failure, Machine, say

SOURCE = Path(__file__).parents[1]


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if not args.root.is_dir():
        parser.error("--root needs a folder that exists.")
    machine = Machine(args.root.resolve(), args.dry_run)
    os.umask(0o022)
    # An SSH connection that drops must not leave the table stopped.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        if machine.is_live and not machine.dry and os.geteuid() != 0:
            raise Failure("run this with sudo.")
        ending = _act(machine, args)
    except (Failure, OSError) as error:
        print(f"install.sh: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("install.sh: stopped. Run it again to finish.", file=sys.stderr)
        return 130
    say("That was a dry run: nothing was changed." if machine.dry else ending)
    return 0


def _act(machine: Machine, args: argparse.Namespace) -> str:
    if args.uninstall:
        return actions.uninstall(machine, SOURCE)
    if args.roll_back:
        return actions.roll_back(machine, SOURCE)
    if args.recover:
        return actions.recover(machine)
    if args.requested:
        return actions.requested(machine)
    return actions.install(machine, SOURCE, args.any_machine, args.without_ssh)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="install.sh",
        description="Installs this copy of Mystery Table as a kiosk, or upgrades to it."
        " The data is always kept.",
    )
    flag = parser.add_argument
    flag("--dry-run", action="store_true", help="print each step, and change nothing")
    flag("--without-ssh", action="store_true", help="install although SSH is off")
    flag("--any-machine", action="store_true", help="install on a Debian that is no Raspberry Pi")
    flag(
        "--root",
        type=Path,
        default=Path("/"),
        metavar="DIR",
        help="rehearse in a scratch folder: no packages are installed and nothing is started",
    )
    action = parser.add_mutually_exclusive_group().add_argument
    action("--uninstall", action="store_true", help="remove the kiosk, and bring back the login")
    action("--roll-back", action="store_true", help="go back to the last version that worked")
    # For the units.
    action("--requested", action="store_true", help=argparse.SUPPRESS)
    action("--recover", action="store_true", help=argparse.SUPPRESS)
    return parser
