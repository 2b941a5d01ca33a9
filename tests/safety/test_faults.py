"""Short runs of the scripts whose full counts are in docs/developers/measurements.md."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts need Linux")


def script(name, *arguments):
    path = Path(__file__).parent / "faults" / name
    done = subprocess.run([sys.executable, path, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_no_shown_move_is_lost_to_a_kill():
    assert " 0  shown moves lost" in script("kills.py", "8")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_each_write_of_a_move_fails_in_turn():
    assert script("writes.py", "1").count("said 'not saved', and the old state stood") == 2


def test_a_full_disk_and_a_read_only_one():
    probe = "unshare --mount" + " --map-root-user" * bool(os.geteuid()) + " true"
    if subprocess.run(probe, shell=True, capture_output=True).returncode:
        pytest.skip("this user may not make a mount namespace")
    assert script("disk.py").count("ok  ") == 9
