import fcntl
import time
from itertools import product
from random import Random

import pytest

from mystery_engine.record import read_record
from mystery_hardware.calibration import calibrated
from mystery_hardware.display_settings import TURNS, ScreenSettings
from mystery_hardware.events import Button
from mystery_hardware.readers.keyboard import EVIOCGRAB
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cafe.staff_lock import reset
from mystery_table.games.catalog import GAMES
from mystery_table.store.games import Origin
from mystery_table.table.first_boot.screen import CORNERS
from tests.examples import DECK, DOMINOES
from tests.hardware.panels import add_sound_card
from tests.hardware.readers.conftest import UsbPort

STICKERS = ["04A1B2C3D4E580", "04A1B2FFEEDD80", "04112233445580", "04665544332280"]


def test_from_the_first_screen_to_the_first_sticker(new_table):
    owner = new_table
    owner.plug_in()
    owner.choose("start", "en", "right", "right", "right")
    assert owner.loop.painter.area.size == (240, 320)
    owner.choose("left", "yes")
    owner.sees("RC522")
    owner.built.chip.place(SimulatedTag(STICKERS[0]), stays=5)
    owner.sees("four buttons")
    owner.choose("no", "back")
    owner.choose("no", "there", "lifted", "skip")
    owner.sees("No speaker was found")
    add_sound_card(owner.built.root, 0, "vc4hdmi")
    add_sound_card(owner.built.root, 1, "Device", usb=True)
    owner.wait(1)
    owner.choose("Device", "no", "vc4hdmi", "again", "yes", "Europe", "M", "Europe/Madrid")
    owner.choose("skip")
    assert owner.title == "Choose a staff PIN" and owner.system.zone == "Europe/Madrid"
    owner.type("2m5 8²0")
    owner.choose(*"2580", "back")
    assert owner.title == "Tag your box" and "28 stickers" in owner.words
    owner.choose("tag", "choose")
    assert owner.view.items[0].key == "tag dominoes"
    assert (owner.settings.screen.rotate, owner.settings.sound_card) == (180, "vc4hdmi")
    owner.plug_in()
    assert owner.title == "Welcome!" and owner.table.flow.staff_area.lock.try_pin("2580")


def test_the_set_up_waits_all_night_and_starts_again_if_it_is_unplugged_before_the_pin(new_table):
    new_table.plug_in()
    new_table.choose("start", "es", "yes", "skip", "no", "there", "lifted", "skip", "skip", "keep")
    new_table.choose("skip")
    new_table.wait(12 * 3600)
    assert new_table.title == "Choose a staff PIN"
    new_table.plug_in()
    assert new_table.title == "Mystery Table"


def test_a_guest_who_replugs_a_table_in_use_cannot_set_its_pin(new_table):
    def knock():
        new_table.plug_in()
        new_table.table.scene = new_table.table.flow.staff(new_table.table.scene)
        return list(new_table.table.screen.buttons)

    new_table.plug_in()
    new_table.store.games.begin(read_record(DOMINOES, lambda _: DECK, GAMES).setup, Origin.TABLE)
    assert knock() == [Button.UNDO]
    reset(new_table.store)
    assert Button.OK in knock()


def test_a_touch_layer_that_is_turned_and_off_is_calibrated_before_any_button(new_table):
    def aim(x, y):
        new_table.touch(0.07 + 0.85 * y, 0.95 - 0.88 * x)

    new_table.plug_in()
    aim(0.5, 0.5)
    for astray in (0.3, 0, 0, 0):
        aim(new_table.view.ring[0] + astray, new_table.view.ring[1])
    assert "missed" in new_table.words
    for _ in range(5):
        aim(*(ring := new_table.view.ring))
        if new_table.title == "Touch the ring":
            aim(*ring)
    assert new_table.title == "Language"
    aim(0.6, 0.93)
    assert new_table.title == "Is this the right way up?"
    assert new_table.settings.screen.upright((0.07, 0.95)) == pytest.approx((0, 0), abs=0.01)


def test_a_touch_layer_that_is_right_takes_two_rings_and_is_left_alone(new_table):
    new_table.plug_in()
    new_table.touch(0.5, 0.5)
    for _ in range(2):
        new_table.touch(new_table.view.ring[0] + 0.02, new_table.view.ring[1])
    assert new_table.title == "Language" and new_table.settings.screen.touch_edges[2] == 1000


@pytest.mark.parametrize("rotate, turn, mirror", list(product((0, 90), TURNS, (False, True))))
def test_four_shaky_touches_find_any_touch_layer(rotate, turn, mirror):
    dice, whole = (
        Random(turn),
        ScreenSettings(rotate=rotate, touch_rotate=turn, touch_mirror=mirror),
    )
    aimed = [whole.upright(whole.upright(whole.upright(spot))) for spot in CORNERS]
    felt = [tuple(0.08 + 0.86 * at + dice.uniform(-0.015, 0.015) for at in spot) for spot in aimed]
    found = calibrated(ScreenSettings(rotate=rotate), CORNERS, felt)
    assert (found.touch_rotate, found.touch_mirror) == (turn, mirror)
    assert found.touch_edges == pytest.approx((80, 80, 940, 940), abs=25)


@pytest.mark.parametrize("name", ["usb-Sycreader_RFID-event-kbd", "usb-No_Name_HID-event-kbd"])
def test_a_reader_that_types_is_found_and_learnt_from_three_stickers(new_table, monkeypatch, name):
    def tap(uid):
        time.sleep(0.12)
        port.type(f"{int.from_bytes(bytes.fromhex(uid), 'little')}\n")

    (folder := new_table.built.root / "dev/input/by-id").mkdir()
    port = UsbPort(folder)
    port.path = folder / name
    port.plug_in()
    new_table.built.chip.unplug()
    touch_layer = fcntl.ioctl
    monkeypatch.setattr(
        fcntl,
        "ioctl",
        lambda fd, asked, *rest: (port.ioctl if asked == EVIOCGRAB else touch_layer)(
            fd, asked, *rest
        ),
    )
    new_table.plug_in()
    if "RFID" in name:
        new_table.until(lambda: port.grabs)
        # The kernel gives what a reader types only to whoever has taken it over. A pipe does not.
        monkeypatch.setattr("mystery_hardware.readers.keyboard_monitor.keyboards", dict)
    new_table.choose("start", "en", "yes")
    new_table.wait(0)
    for done, uid in enumerate(STICKERS[:2], 1):
        tap(uid)
        new_table.sees(f"{done} of 3")
    grabs = port.grabs
    tap(STICKERS[2])
    new_table.sees("Tap one more")
    new_table.until(lambda: port.grabs > grabs)
    new_table.devices.typing.close()
    monkeypatch.setattr("mystery_hardware.readers.keyboard_monitor.keyboards", dict)
    tap(STICKERS[3])
    new_table.sees("The reader works")
    reader = new_table.settings.reader
    assert reader.usb_spelling == "decimal-reversed"
    assert reader.usb_device == ("" if "RFID" in name else str(port.path))
    new_table.unplug()
    port.pull_out()
