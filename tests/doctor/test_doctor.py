import os
import queue
import shutil
import sys
from argparse import Namespace
from contextlib import ExitStack
from itertools import product

import pytest

from mystery_hardware.clock import VirtualClock
from mystery_hardware.display_settings import TURNS, ScreenSettings
from mystery_hardware.events import Button, PersonalTag, ReaderStatus
from mystery_hardware.simulated.pins import SimulatedPins
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cli import doctor
from mystery_table.computer.settings_options import Settings
from mystery_table.decks.installed import PICTURES, keep
from mystery_table.doctor import live
from mystery_table.doctor.finding import Verdict
from mystery_table.doctor.target import TARGET, judge_touch
from mystery_table.service.devices import WiredParts
from tests.hardware.panels import add_panel, put
from tests.service.built import SPI_NODE, Built


@pytest.fixture
def table(tmp_path, monkeypatch):
    return Built(tmp_path, monkeypatch)


@pytest.fixture
def examine(table, capsys):
    def report(live=False):
        status = doctor.run(Namespace(data=table.data, live=live), table.root)
        return status, " ".join(capsys.readouterr().out.split())

    return report


def test_a_sound_table_has_no_faults(examine, table):
    assert "note power The voltage was not checked" in examine()[1]
    put(table.root / "sys/class/hwmon/hwmon1", {"name": "rpi_volt\n", "in0_lcrit_alarm": "0\n"})
    status, report = examine()
    assert status == 0 and "FAULT" not in report and "note" not in report
    for line in ("ok SPI", "ok GPIO", "RC522, version 92", "320x240", "ok permissions", "ok touch"):
        assert line in report


def test_a_linux_laptop_is_not_faulted_for_lacking_a_pis_parts(examine, table, monkeypatch):
    (table.root / "proc/device-tree/model").unlink()
    spi_off(table, monkeypatch)
    no_lgpio(table, monkeypatch)
    status, report = examine()
    assert status == 0 and "camera" in report
    assert not any(word in report for word in ("FAULT", "SPI", "GPIO", "voltage"))


def spi_off(table, _):
    (table.root / SPI_NODE).unlink()


def spi_taken(table, _):
    spi_off(table, _)
    put(table.root, {"fb_ili9486/bind": "", "sys/bus/spi/devices/spi0.0/modalias": ""})
    (table.root / "sys/bus/spi/devices/spi0.0/driver").symlink_to(table.root / "fb_ili9486")


def spi_1_off(table, _):
    table.set("[reader]\nspi_bus = 1")


def unplugged(table, _):
    table.chip.unplug()


def no_lgpio(_, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    monkeypatch.setitem(sys.modules, "lgpio", None)


def not_in_group(_, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: not str(path).endswith(SPI_NODE))
    monkeypatch.setattr("grp.getgrgid", lambda _: Namespace(gr_name="spi"))


def stuck_button(table, _):
    table.pins.connect(table.wiring.ok, closed=True)


def no_panel(table, _):
    table.framebuffer.unlink()


def weak_supply(table, _):
    put(table.root / "sys/class/hwmon/hwmon1", {"name": "rpi_volt\n", "in0_lcrit_alarm": "1\n"})


def full_card(_, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: Namespace(free=3 * 1024**2))


def torn_deck(table, _):
    put(table.data / "decks", {"deck.json": '{"format": 1, "entr'})


def lost_picture(table, _):
    keep(table.data, PICTURES, [{"id": "van", "art": f"{0:032}.png"}])


def data_is_a_file(table, _):
    table.data = table.framebuffer


@pytest.mark.parametrize(
    "damage, words",
    [
        (spi_off, "do_spi 0"),
        (spi_taken, "The fb_ili9486 driver has taken"),
        (spi_1_off, "dtoverlay=spi1-1cs"),
        (unplugged, "FAULT reader"),
        (no_lgpio, "apt install python3-lgpio"),
        (not_in_group, "adduser $USER spi"),
        (stuck_button, "OK, on pin 33 (GPIO 13), reads as held down"),
        (no_panel, "dtoverlay line"),
        (weak_supply, "official power supply"),
        (full_card, "Only 3 MB"),
        (torn_deck, "`mystery-table deck install FILE` again"),
        (lost_picture, "`mystery-table deck reset --dominoes`"),
        (data_is_a_file, "Games cannot be saved"),
    ],
)
def test_each_fault_gets_its_remedy_and_hides_no_other_check(
    table, examine, monkeypatch, damage, words
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    damage(table, monkeypatch)
    status, report = examine()
    assert status == 1 and words in report and " screen " in report


def test_an_empty_stand_and_an_upright_screen_are_only_noted(table, examine):
    table.pins.connect(table.wiring.stand_switch, closed=False)
    add_panel(table.root, 240, 320)
    status, report = examine()
    assert status == 0 and "No figure is felt" in report and "rotate = 90 or 270" in report


def test_the_live_test_from_start_to_end(table, examine, monkeypatch):
    for part in ("buttons", "stand"):  # They wait for seconds; see the tests on virtual time.
        monkeypatch.setattr(live.LiveTest, part, lambda _: ())
    table.chip.place(SimulatedTag("04A1B2C3D4E580"))
    table.finger(*TARGET)
    status, report = examine(live=True)
    assert status == 0 and "It read 04A1B2C3D4E580" in report and "where the finger is" in report
    assert len(set(table.framebuffer.read_bytes())) > 4


class Builder(VirtualClock):
    """Answers each request with the next script of (seconds, pin, closed)."""

    def __init__(self, stack, *answers, figure_felt=True):
        super().__init__()
        settings = Settings(sound="none")
        self.pins, self.events = SimulatedPins(self), queue.SimpleQueue()
        self.pins.connect(settings.wiring.stand_switch, closed=figure_felt)
        self._answers, self._plan, self.lit = iter(answers), [], False
        parts = WiredParts(settings, self.pins, self, self.events.put, stack)
        self.test = live.LiveTest(settings, parts, self.events, self, self._hear)

    def _hear(self, _request):
        self._plan = [(self.now() + after, *rest) for after, *rest in next(self._answers, [])]

    def sleep(self, seconds):
        super().sleep(seconds)
        self.lit |= bool(self.pins.pin(12).state)
        while self._plan and self._plan[0][0] <= self.now():
            _, pin, closed = self._plan.pop(0)
            self.pins.connect(pin, closed=closed)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_crossed_and_dead_buttons_are_named(stack):
    def press(button):
        pin = Settings().wiring.buttons[button]
        return [(1, pin, True), (1.1, pin, False)]

    builder = Builder(stack, press(Button.RIGHT), [], press(Button.OK), press(Button.UNDO))
    assert [finding.text for finding in builder.test.buttons()] == [
        "LEFT is wired to pin 31 (GPIO 6). Move it to pin 29 (GPIO 5), or set left_pin = 6.",
        "RIGHT did not answer. Check its wires to pin 31 (GPIO 6) and to ground.",
        "OK works.",
        "UNDO works.",
    ]


@pytest.mark.parametrize(
    "at_first, script, words",
    [
        (True, [(1, 16, False), (3, 16, True)], "It feels the figure"),
        (False, [(4, 16, True)], "It feels the figure"),
        (False, [(1, 16, True), (3, 16, False)], "figure_closes = false"),
        (True, [], "never moved"),
    ],
)
def test_the_stand_is_lit_and_its_switch_judged(stack, at_first, script, words):
    builder = Builder(stack, script, figure_felt=at_first)
    *_, verdict = builder.test.stand()
    assert words in verdict.text and builder.lit


@pytest.mark.parametrize(
    "event, words", [(PersonalTag(), "another gain"), (ReaderStatus("Off", "Plug it in"), "Plug")]
)
def test_a_reader_that_reads_nothing_gets_a_remedy(stack, event, words):
    builder = Builder(stack)
    builder.events.put(event)
    finding = builder.test.reader()
    assert finding.verdict is Verdict.FAULT and words in finding.text


@pytest.mark.parametrize("rotate, wrong", [(0, False), (90, True)])
@pytest.mark.parametrize("turn, mirror", list(product(TURNS, (False, True))))
def test_one_touch_finds_the_settings_that_a_touch_layer_needs(rotate, wrong, turn, mirror):
    right = ScreenSettings(rotate=rotate, touch_rotate=turn, touch_mirror=mirror)
    now = ScreenSettings(rotate=rotate, touch_rotate=90 * wrong, touch_mirror=wrong)
    grid = product([step / 25 for step in range(26)], repeat=2)
    raw = next(spot for spot in grid if right.upright(spot) == pytest.approx(TARGET))
    finding = judge_touch(now.upright(raw), now)
    if now == right:
        assert finding.verdict is Verdict.OK
    else:
        assert f"touch_rotate = {turn} and touch_mirror = {str(mirror).lower()}" in finding.text
