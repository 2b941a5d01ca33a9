"""The installer, in a scratch root. Only Python's venv and pip are stand-ins."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import splash
from installer import boot
from installer.machine import Machine
from mystery_table.cli import _parser
from mystery_table.draw.splash import splash_pixels
from tests.hardware.panels import put
from tests.safety.conftest import files_in

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNITS = ["mystery-table.service", "mystery-table-web.service"]
PI = {
    "proc/device-tree/model": "Raspberry Pi Zero 2 W Rev 1.0\0",
    "etc/os-release": "VERSION_CODENAME=bookworm\n",
    "boot/firmware/config.txt": "#dtparam=spi=on\n[cm5]\ndtoverlay=dwc2",
    "boot/firmware/cmdline.txt": "console=tty1 rootwait\r\n",
    "etc/rpi-issue": "Raspberry Pi reference 2025-05-13\n",
}
SSH = "etc/systemd/system/multi-user.target.wants/ssh.service"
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
    (tmp_path / "a pi" / SSH).parent.mkdir(parents=True)
    (tmp_path / "a pi" / SSH).symlink_to("/lib/systemd/system/ssh.service")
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
    [apt] = (line for line in install(root, "--dry-run").splitlines() if "apt-get install" in line)
    assert {"libgl1", "python3-lgpio", "espeak-ng", "pcscd"} <= set(apt.split())
    assert "rm -rf" in install(root, "--dry-run", "--uninstall")
    assert (sorted(root.rglob("*")), files_in(root)) == before


def test_an_install_boots_into_the_game_and_offers_no_login(root):
    assert "sudo reboot" in install(root)
    assert [state(root, unit) for unit in UNITS] == ["enabled", "enabled"]
    assert state(root, "getty@tty1.service") == state(root, "ctrl-alt-del.target") == "masked"
    groups = (root / "etc/group").read_text().splitlines()
    joined = {line.split(":")[0] for line in groups if line.endswith(":mystery-table")}
    assert joined == {"spi", "gpio", "video", "render", "input", "audio", "dialout"}
    assert "nologin" in (root / "etc/passwd").read_text()
    card = root / "boot/firmware"
    assert (card / "config.txt").read_text().endswith("dwc2\n[all]\ndtparam=spi=on\n")
    assert (card / "cmdline.txt").read_bytes() == b"console=tty1 rootwait cgroup_enable=memory\n"


def test_an_upgrade_keeps_the_data_and_one_that_fails_keeps_the_program(root):
    install(root)
    put(root, {"var/lib/mystery-table/table.sqlite3": "games"})
    before, current = files_in(root), root / "opt/mystery-table/current"
    install(root, status=1, PIP_STATUS="1")
    assert current.readlink() == Path("a")
    install(root)
    assert current.readlink() == Path("b")
    assert before.items() <= files_in(root).items()


def test_uninstalling_leaves_only_the_data_and_may_be_repeated(root):
    install(root)
    put(root, {"var/lib/mystery-table/table.sqlite3": "games"})
    for _ in range(2):
        install(root, "--uninstall")
    (root / SSH).unlink()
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


def test_the_login_is_not_taken_from_somebody_with_no_other_way_in(root):
    (root / SSH).unlink()
    before = files_in(root)
    assert "enable --now ssh" in install(root, status=1)
    assert files_in(root) == before
    install(root, "--without-ssh")
    assert state(root, "getty@tty1.service") == "masked"


@pytest.mark.parametrize(
    ("config", "is_on"),
    [
        ("dtparam=spi=on\n", True),
        ("[cm4]\notg_mode=1\n[all]\ndtparam=i2c_arm=on,spi=on\r\n", True),
        ("[pi4]\ndtparam=spi=on\n", False),
        ("dtparam=spi=on\ndtparam=spi=off\n", False),
    ],
)
def test_spi_is_turned_on_unless_it_is_on_for_every_pi(root, config, is_on):
    put(root, {"boot/firmware/config.txt": config})
    boot.configure(Machine(root))
    added = "" if is_on else "[all]\ndtparam=spi=on\n"
    assert (root / "boot/firmware/config.txt").read_bytes().decode() == config + added


def test_a_card_with_debians_kernel_gets_the_overlay_once_and_keeps_its_owners_lines(root):
    config = "upstream_kernel=1\n[all]\ndtparam=spi=on\n"
    put(root, {"boot/firmware/config.txt": config, "etc/default/raspi-firmware-custom": "mine=1"})
    boot.configure(Machine(root))
    (root / "run/reboot-required").unlink()
    boot.configure(Machine(root))
    assert not (root / "run/reboot-required").exists()
    for place, kept in (boot.CONFIG, "upstream_kernel=1"), (boot.DEBIANS_CUSTOM, "mine=1"):
        lines = Machine(root).text(place).splitlines()
        assert lines.count("dtoverlay=mystery-table") == 1
        assert lines[0] == kept and "dtparam=spi=on" not in lines
    overlay = Machine(root).path(boot.OVERLAY).read_bytes()
    assert overlay == (SYSTEMD / "boot/mystery-table.dtbo").read_bytes()


@pytest.mark.skipif(not shutil.which("dtc"), reason="needs device-tree-compiler")
def test_the_overlay_is_compiled_from_its_source():
    def text_of(overlay):
        command = ["dtc", "-q", "-I", "dtb", "-O", "dts", "-"]
        return subprocess.run(command, input=overlay, capture_output=True, check=True).stdout

    fresh = subprocess.check_output(["dtc", "-@", "-O", "dtb", SYSTEMD / "boot/mystery-table.dts"])
    assert text_of(fresh) == text_of((SYSTEMD / "boot/mystery-table.dtbo").read_bytes())


@pytest.mark.parametrize(
    ("size", "depth"), [((800, 480), 32), ((1920, 1080), 16), ((240, 320), 16)]
)
def test_the_first_picture_is_in_the_middle_of_any_screen(size, depth):
    picture, (width, height), wide = splash_pixels((320, 240), depth), size, depth // 8
    rows = splash.rows(picture, width, height, width * wide + 8)
    assert [len(row) for row in rows] == [width * wide + 8] * height
    zoom = min(width // 320, height // 240)
    for x, y in product(range(0, 320 * bool(zoom), 7), range(0, 240, 7)):
        across, down = (width - 320 * zoom) // 2 + x * zoom, (height - 240 * zoom) // 2 + y * zoom
        assert rows[down][across * wide :][:wide] == picture[(y * 320 + x) * wide :][:wide]


def test_every_dependency_is_locked_at_a_version_that_suits():
    project = tomllib.loads((SYSTEMD.parent / "pyproject.toml").read_text())["project"]
    locked = dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", (SYSTEMD / "requirements.txt").read_text()))
    for wanted in map(Requirement, project["dependencies"]):
        assert locked.get(wanted.name.lower(), "0") in wanted.specifier, f"{wanted}: run make lock"
        assert wanted.name.lower() in locked, f"{wanted}: run make lock"


@pytest.mark.parametrize("library", ["flask", "lgpio"])
def test_the_check_finds_a_broken_library_that_the_table_loads_late(tmp_path, library):
    put(tmp_path, {f"{library}.py": "raise ImportError('this one is broken')"})
    command = [sys.executable, SYSTEMD / "check.py", "imports"]
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 1 and "this one is broken" in done.stderr


def test_systemd_has_nothing_to_say_about_the_units(root):
    install(root)
    (root / SSH).unlink()
    for program in "usr/bin/python3", "usr/sbin/nft", "bin/sh", "bin/date", "bin/touch":
        put(root, {program: ""})
        (root / program).chmod(0o755)
    for target in "sysinit", "basic", "multi-user":
        put(root, {f"etc/systemd/system/{target}.target": "[Unit]\nDefaultDependencies=no\n"})
    # It exits with 0 on a misspelt key, so what it prints is the test.
    units = [path.name for path in SYSTEMD.glob("mystery-table*")]
    command = ["systemd-analyze", "verify", "--man=no", f"--root={root}", *units]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("unit", UNITS)
def test_each_unit_starts_a_command_that_exists(unit):
    [line] = (x for x in (SYSTEMD / unit).read_text().splitlines() if x.startswith("ExecStart="))
    _, *arguments = line.split()
    assert _parser(arguments[0]).parse_args(arguments).data == Path("/var/lib/mystery-table")


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck():
    image = SYSTEMD.parent / "image"
    scripts = [*SYSTEMD.glob("*.sh"), *image.glob("*.sh"), *image.glob("files/usr/local/sbin/*")]
    done = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
