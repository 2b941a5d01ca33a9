"""`mystery-table run --real` as its own process, on a table that is built under a folder."""

import sys
from functools import partial
from pathlib import Path

from pytest import MonkeyPatch

from mystery_table.cli import main
from mystery_table.service import devices as rig
from tests.service.built import Built

if __name__ == "__main__":
    built = Built(Path(sys.argv[1]), MonkeyPatch())
    rig.open_devices = partial(rig.open_devices, root=built.root)
    sys.exit(main(["run", "--real", "--data", str(built.data)]))
