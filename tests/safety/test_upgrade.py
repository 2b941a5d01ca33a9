"""Upgrades that fail, are cut short, or come in a package. `make boot-test` has a real systemd."""

import itertools
import json
import os
import shutil
import zipfile

import pytest

from image import package
from installer import actions
from installer.machine import Failure
from installer.places import BOOT, DATA, HOME, PREVIOUS, REQUESTS, STATUS, TABLE, TRIAL, WEB
from tests.hardware.panels import put
from tests.safety.conftest import files_in
from tests.safety.kiosk import Kiosk, killed_at, release

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
WORKING = {TABLE: "active", WEB: "active"}


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def kiosk(tmp_path):
    kiosk = Kiosk.playing(tmp_path / "pi", release(tmp_path / "first", "1.1"))
    put(kiosk.path(BOOT), {"mystery-table-key.pem": package.public_key(tmp_path / "key")})
    kiosk.path(REQUESTS).mkdir()
    return kiosk


def packed(folder, version="1.2", fault="", key="key", processor=None):
    contents = release(folder / f"contents{version}", version, fault).parent
    processor = processor or os.uname().machine
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(package, "PYTHONS", [f"3.{minor}" for minor in range(11, 30)])
        return package.pack(contents, processor, folder / key, folder / f"{version}.upgrade")


def upload(kiosk, file):
    shutil.copy(file, kiosk.path(f"{REQUESTS}/package.upgrade"))
    put(kiosk.path(REQUESTS), {"request": "upload"})


def answer(kiosk):
    actions.requested(kiosk)
    assert not list(kiosk.path(REQUESTS).iterdir())
    return json.loads(kiosk.text(STATUS))


def assert_playing_on(kiosk, version):
    assert kiosk.versions() == {version}
    assert {unit: kiosk.states[unit] for unit in WORKING} == WORKING
    assert kiosk.text(f"{DATA}/games") == "Ana won" and not kiosk.target(TRIAL)


@pytest.mark.parametrize("fault", ["check", "start", "crash", "pages"])
def test_a_broken_version_is_rolled_back_with_its_data_however_often(kiosk, tmp_path, fault):
    broken = release(tmp_path / "broken", "1.2", fault)
    for _ in range(3):
        with pytest.raises(Failure):
            kiosk.install(broken)
        assert_playing_on(kiosk, "1.1")
    assert kiosk.install(release(tmp_path / "mended", "1.3")).startswith("Upgraded")
    assert_playing_on(kiosk, "1.3")


def test_versions_that_were_never_seen_to_work_do_not_push_out_the_last_good_one(kiosk, tmp_path):
    kiosk.live("systemctl", "stop", TABLE, WEB)
    for version in "1.2", "1.3", "1.4":
        assert "not running" in kiosk.install(release(tmp_path / version, version, "start"))
        assert kiosk.text(f"{PREVIOUS}/version") == "1.1\n"
    assert "Back on 1.1" in actions.roll_back(kiosk, tmp_path / "1.4/system")
    kiosk.boot()
    assert_playing_on(kiosk, "1.1")


def test_a_table_with_no_screen_can_be_upgraded(kiosk, tmp_path):
    kiosk.has_screen = False
    kiosk.boot()
    kiosk.install(release(tmp_path / "next", "1.2"))
    assert kiosk.versions() == {"1.2"}


def test_a_reboot_is_asked_for_from_a_changed_boot_setting_until_it_happens(kiosk, tmp_path):
    assert "reboot" not in kiosk.install(release(tmp_path / "same", "1.2"))
    changed = release(tmp_path / "changed", "1.3", sysrq="1")
    assert "sudo reboot" in kiosk.install(changed)
    assert "sudo reboot" in kiosk.install(changed)
    kiosk.boot()
    assert "reboot" not in kiosk.install(changed)
    put(kiosk.path(BOOT), {"cmdline.txt": "rootwait\n"})
    assert "sudo reboot" in kiosk.install(changed)


def test_a_first_install_killed_at_each_write_and_run_again_asks_for_the_reboot(tmp_path):
    source = release(tmp_path / "first", "1.1")
    for write in itertools.count():
        put(tmp_path / str(write), {"etc/os-release": "VERSION_CODENAME=trixie"})
        kiosk = Kiosk(tmp_path / str(write))
        with killed_at(write) as kills:
            kiosk.install(source)
        assert kiosk.install(source).startswith("Installed. The table is not running.")
        put(kiosk.path(DATA), {"games": "Ana won"})
        kiosk.boot()
        assert_playing_on(kiosk, "1.1")
        if not kills:
            break
    assert write > 30


@pytest.mark.parametrize(("fault", "ends"), [("", {"1.1", "1.2"}), ("start", {"1.1"})])
def test_an_upgrade_killed_at_each_write_leaves_one_version(kiosk, tmp_path, fault, ends):
    upload(kiosk, packed(tmp_path, fault=fault))
    seen = set()
    for write in itertools.count():
        twin = kiosk.copy(tmp_path / str(write))
        with killed_at(write) as kills:
            actions.requested(twin)
        # In turn: the power was cut, or only the process died and systemd runs the recovery.
        twin.boot() if write % 2 else actions.recover(twin)
        [version] = twin.versions()
        assert_playing_on(twin, version)
        seen.add(version)
        if not twin.path(f"{REQUESTS}/request").exists():
            state = json.loads(twin.text(STATUS))["state"]
            assert state == {"1.1": "failed", "1.2": "done"}[version]
        if not kills:
            break
    assert seen == ends and write > 60


def test_an_upgrade_killed_at_each_write_and_run_again_starts_the_table(kiosk, tmp_path):
    source = release(tmp_path / "next", "1.2")
    for write in itertools.count():
        twin = kiosk.copy(tmp_path / str(write))
        with killed_at(write) as kills:
            twin.install(source)
        assert twin.install(source).startswith("Upgraded")
        assert_playing_on(twin, "1.2")
        if not kills:
            break


def test_staff_upload_a_package(kiosk, tmp_path):
    upload(kiosk, packed(tmp_path))
    told = answer(kiosk)
    assert (told["state"], told["version"], told["cause"]) == ("done", "1.2", None)
    assert_playing_on(kiosk, "1.2")


def cut_short(folder):
    file = packed(folder)
    file.write_bytes(file.read_bytes()[:-200])
    return file


def changed_after_signing(folder):
    with zipfile.ZipFile(packed(folder)) as good, zipfile.ZipFile(folder / "bad", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(b"unit of", b"unit by"))
    return folder / "bad"


def a_photograph(folder):
    put(folder, {"photo.jpg": "JFIF"})
    return folder / "photo.jpg"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (cut_short, "damaged"),
        (changed_after_signing, "damaged"),
        (a_photograph, "damaged"),
        (lambda folder: packed(folder, key="a stranger's"), "unsigned"),
        (lambda folder: packed(folder, processor="riscv64"), "wrong-system"),
        (lambda folder: packed(folder, version="1.0.9"), "older"),
        (lambda folder: packed(folder, fault="check"), "check-failed"),
        (lambda folder: packed(folder, fault="start"), "did-not-start"),
    ],
)
def test_a_package_that_will_not_do_is_refused_with_its_cause(kiosk, tmp_path, make, cause):
    before = files_in(kiosk.path(DATA))
    upload(kiosk, make(tmp_path))
    told = answer(kiosk)
    assert (told["state"], told["cause"]) == ("failed", cause) and told["detail"]
    assert_playing_on(kiosk, "1.1")
    assert files_in(kiosk.path(DATA)) == before


def test_a_full_card_is_named_before_anything_is_built(kiosk, tmp_path, monkeypatch):
    upload(kiosk, packed(tmp_path))
    usage = shutil.disk_usage(tmp_path)._replace(free=10**8)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert answer(kiosk)["cause"] == "no-space"
    assert not kiosk.path(f"{HOME}/b").exists()


def test_root_follows_no_link_that_the_tables_user_leaves(kiosk, tmp_path):
    kiosk.path(f"{REQUESTS}/package.upgrade").symlink_to(file := packed(tmp_path))
    kiosk.path(f"{REQUESTS}/request").symlink_to(tmp_path)
    assert answer(kiosk)["cause"] == "damaged" and file.exists()


def test_the_newest_package_on_a_stick_is_taken(kiosk, tmp_path):
    def ask_for_usb():
        put(kiosk.path(REQUESTS), {"request": "usb\n"})
        return answer(kiosk)

    assert ask_for_usb()["cause"] == "no-stick"
    part = {"path": "/dev/sda1", "tran": None, "fstype": "vfat", "mountpoint": None}
    disks = [{**part, "path": "/dev/sda", "tran": "usb", "fstype": None, "children": [part]}]
    listed, ask = json.dumps({"blockdevices": disks}), kiosk.ask
    kiosk.ask = lambda *command: listed if command[0] == "lsblk" else ask(*command)
    stick = kiosk.path("/run/mystery-table-sticks/sda1")
    put(stick, {"menu.pdf": "", "._new.upgrade": ""})
    assert ask_for_usb()["cause"] == "no-package"
    put(stick, {"z.upgrade": "cut short"})
    shutil.copy(packed(tmp_path, "1.9"), stick / "old.upgrade")
    shutil.copy(packed(tmp_path, "1.10"), stick / "NEW.UPGRADE.zip")
    assert ask_for_usb()["version"] == "1.10"
    part["mountpoint"] = "/media/mystery-table/sda1"
    listed = json.dumps({"blockdevices": disks})
    put(stick := kiosk.path(part["mountpoint"]), {"menu.pdf": ""})
    shutil.copy(packed(tmp_path, "1.11"), stick / "new.upgrade")
    assert ask_for_usb()["version"] == "1.11"
