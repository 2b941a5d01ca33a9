"""`mystery-table run --real` as its own process, on a table that is built under a folder.

SIGUSR1 unplugs its reader, and SIGUSR2 plugs it in again.
"""

import signal
import sys
from functools import partial
from pathlib import Path

from pytest import MonkeyPatch

from mystery_table.cli import main
from mystery_table.service import devices as rig
from tests.service.built import Built

if __name__ == "__main__":
    built = Built(Path(sys.argv[1]), MonkeyPatch())
    signal.signal(signal.SIGUSR1, lambda *_: built.chip.unplug())
    signal.signal(signal.SIGUSR2, lambda *_: built.chip.plug_in())
    rig.open_devices = partial(rig.open_devices, root=built.root)
    sys.exit(main(["run", "--real", "--data", str(built.data)]))
