"""`doctor` says what is wrong with this table, and how to fix it."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from mystery_hardware.clock import RealClock
from mystery_table.cli import FAILED, FINE
from mystery_table.cli.options import add_data
from mystery_table.computer.settings_file import load_settings, write_template
from mystery_table.doctor.computer import check_computer, is_a_board
from mystery_table.doctor.devices import check_devices
from mystery_table.doctor.finding import Finding, Verdict, column
from mystery_table.doctor.laptop import check_cameras, check_laptop
from mystery_table.doctor.live import try_everything


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument(
        "--live",
        action="store_true",
        help="then try the buttons, stand, sound, reader and screen by hand",
    )


def run(args: Namespace, root: Path = Path("/")) -> int:
    # The remedies name keys in this file, so it had better be there.
    write_template(args.data)
    settings, clock = load_settings(args.data), RealClock()
    # A laptop plays in a window, so its lack of pins is no fault.
    wired = sys.platform == "linux" and (args.live or is_a_board(root))
    faults = _report(check_computer(settings, args.data, root, wired))
    if not wired:
        faults += _report(check_laptop(settings, clock, root))
        if args.live:
            print("\nThe live test is for a Pi's wired parts, and needs Linux.")
        print(f"\n{faults} to mend." if faults else "\nNo faults.")
        return FAILED if faults else FINE
    faults += _report(check_devices(settings, clock, root))
    _report(filter(None, [check_cameras()]))
    if args.live:
        print("\nThe live test. Each step waits for 20 seconds; Ctrl+C stops it.")
        faults += _report(try_everything(settings, clock, root, _ask))
    if faults:
        print(f"\n{faults} to mend. Start with the first, which may be the cause of others.")
        return FAILED
    print("\nNo faults." if args.live else "\nNo faults. Add --live to try each part by hand.")
    return FINE


def _report(findings: Iterable[Finding]) -> int:
    faults = 0
    for finding in findings:
        print(finding, flush=True)
        faults += finding.verdict is Verdict.FAULT
    return faults


def _ask(request: str) -> None:
    print(column(">>", request), flush=True)
