"""The installer, in a scratch root. Only Python's venv and pip are stand-ins."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from mystery_table.cli import _parser
from tests.hardware.panels import put
from tests.safety.conftest import files_in

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNITS = ["mystery-table.service", "mystery-table-web.service"]
PI = {
    "proc/device-tree/model": "Raspberry Pi Zero 2 W Rev 1.0\0",
    "etc/os-release": "VERSION_CODENAME=bookworm\n",
    "boot/firmware/config.txt": "#dtparam=spi=on\n[cm5]\ndtoverlay=dwc2",
    "boot/firmware/cmdline.txt": "console=tty1 rootwait\r\n",
}
PYTHON = """#!/bin/sh
for venv; do :; done
mkdir -p "$venv/bin"
for name in pip python mystery-table; do
    printf '#!/bin/sh\\nexit ${PIP_STATUS:-0}\\n' > "$venv/bin/$name" && chmod +x "$venv/bin/$name"
done
"""

pytestmark = pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd")


@pytest.fixture
def root(tmp_path):
    put(tmp_path, {"bin/python3": PYTHON})
    (tmp_path / "bin/python3").chmod(0o755)
    put(tmp_path / "a pi", PI)
    return tmp_path / "a pi"


def install(root, *options, status=0, **environment):
    environment = {**os.environ, **environment, "PATH": f"{root.parent}/bin:{os.environ['PATH']}"}
    command = [SYSTEMD / "install.sh", "--root", root, *options]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def state(root, unit):
    command = ["systemctl", "--root", root, "is-enabled", unit]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def test_a_dry_run_changes_nothing(root):
    before = sorted(root.rglob("*")), files_in(root)
    assert "apt-get install" in install(root, "--dry-run")
    assert "rm -rf" in install(root, "--dry-run", "--uninstall")
    assert (sorted(root.rglob("*")), files_in(root)) == before


def test_an_install_boots_into_the_game_and_offers_no_login(root):
    assert "sudo reboot" in install(root)
    assert [state(root, unit) for unit in UNITS] == ["enabled", "enabled"]
    assert state(root, "getty@tty1.service") == state(root, "ctrl-alt-del.target") == "masked"
    groups = (root / "etc/group").read_text().splitlines()
    joined = {line.split(":")[0] for line in groups if line.endswith(":mystery-table")}
    assert joined == {"spi", "gpio", "video", "render", "input", "audio"}
    assert "nologin" in (root / "etc/passwd").read_text()
    boot = root / "boot/firmware"
    assert (boot / "config.txt").read_text().endswith("dwc2\n[all]\ndtparam=spi=on\n")
    assert (boot / "cmdline.txt").read_bytes() == b"console=tty1 rootwait cgroup_enable=memory\n"


def test_an_upgrade_keeps_the_data_and_one_that_fails_keeps_the_program(root):
    install(root)
    put(root, {"var/lib/mystery-table/table.sqlite3": "games"})
    before, current = files_in(root), root / "opt/mystery-table/current"
    install(root, status=1, PIP_STATUS="1")
    assert current.readlink() == Path("a")
    assert "try-restart" in install(root)
    assert current.readlink() == Path("b")
    assert before.items() <= files_in(root).items()


def test_uninstalling_leaves_only_the_data_and_may_be_repeated(root):
    install(root)
    put(root, {"var/lib/mystery-table/table.sqlite3": "games"})
    for _ in range(2):
        install(root, "--uninstall")
    left = [str(path.relative_to(root)) for path in root.rglob("*mystery-table*")]
    assert left == ["var/lib/mystery-table"] and not any(p.is_symlink() for p in root.rglob("*"))
    assert (root / "var/lib/mystery-table/table.sqlite3").read_text() == "games"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"proc/device-tree/model": "A laptop"}, "not a Raspberry Pi"),
        ({"etc/os-release": "VERSION_CODENAME=bullseye"}, "Bookworm or Trixie"),
    ],
)
def test_another_system_is_refused_untouched(root, change, cause):
    put(root, change)
    before = files_in(root)
    assert cause in install(root, status=1)
    assert files_in(root) == before


def test_systemd_has_nothing_to_say_about_the_units(root):
    install(root)
    put(root, {"usr/bin/python3": ""})
    (root / "usr/bin/python3").chmod(0o755)
    for target in "sysinit", "basic", "multi-user":
        put(root, {f"etc/systemd/system/{target}.target": "[Unit]\nDefaultDependencies=no\n"})
    # It exits with 0 on a misspelt key, so what it prints is the test.
    command = ["systemd-analyze", "verify", "--man=no", f"--root={root}", *UNITS]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("unit", UNITS)
def test_each_unit_starts_a_command_that_exists(unit):
    [line] = (x for x in (SYSTEMD / unit).read_text().splitlines() if x.startswith("ExecStart="))
    _, *arguments = line.split()
    assert _parser(arguments[0]).parse_args(arguments).data == Path("/var/lib/mystery-table")


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck():
    done = subprocess.run(["shellcheck", *SYSTEMD.glob("*.sh")], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
