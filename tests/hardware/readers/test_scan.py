"""`scan` on the production path: real threads and the real clock, over a stand-in spidev."""

import threading

import pytest
from gpiozero import Device

from mystery_hardware.clock import RealClock
from mystery_hardware.readers.usb import Lines
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cli import main, scan
from tests.hardware.readers.pad import FOB, STICKER


@pytest.fixture
def run(pi, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", None)
    pi.chip, pi.clock = SimulatedChip(RealClock()), None

    def scanned(*options):
        return main(["scan", "--data", str(tmp_path), *options]), *capsys.readouterr()

    return scanned


@pytest.fixture
def until_the_first_event(monkeypatch):
    """However busy the machine is, the scan lasts until the reader has said something."""
    print_until = scan._print_until

    def patient(end, events, clock, data):
        events.put(events.get(timeout=20))
        return print_until(end, events, clock, data)

    monkeypatch.setattr(scan, "_print_until", patient)


@pytest.fixture
def typing(port, monkeypatch):
    """Types once the reader has been open for long enough to be believed."""
    read = Lines.read

    def then_type(text):
        def first_read(lines):
            monkeypatch.setattr(Lines, "read", read)
            threading.Event().wait(0.11)
            port.type(text)
            return read(lines)

        monkeypatch.setattr(Lines, "read", first_read)

    return then_type


@pytest.mark.parametrize("bus", ["spidev", "mfrc522"])
@pytest.mark.usefixtures("until_the_first_event")
def test_a_piece_that_lies_there_is_printed_once(run, pi, package, tmp_path, bus):
    if bus == "mfrc522":
        package(bus)
    (tmp_path / "settings.toml").write_text(f'[reader]\nbus = "{bus}"')
    pi.chip.place(SimulatedTag(STICKER))
    assert run("--reader", "rc522", "--seconds", "0.2") == (0, STICKER + "\n", "")
    assert pi.open_now == 0


@pytest.mark.usefixtures("until_the_first_event")
def test_a_reader_that_stays_dead_fails_with_the_remedy(run, pi):
    pi.chip.unplug(0xFF)
    status, out, err = run("--seconds", "0")
    assert (status, out) == (1, "")
    assert "MISO" in err


@pytest.mark.usefixtures("until_the_first_event")
def test_a_usb_reader_needs_no_pins(run, typing, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-at-all")
    typing(FOB + "\n")
    assert run("--reader", "usb", "--seconds", "0") == (0, FOB + "\n", "")


def test_learning_prints_settings_that_load(run, typing, tmp_path):
    typing("1426522848\n")
    status, out, _ = run("--learn", "e0:02:07:55")
    (tmp_path / "settings.toml").write_text("[reader]\n" + out)
    assert (status, scan.load_settings(tmp_path).reader.usb_spelling) == (0, "decimal-reversed")


@pytest.mark.parametrize(
    "typed, status, says",
    [("04A1B2C3\n", 0, "cuts UIDs"), ("123\n", 1, "typed 123"), ("", 1, "nothing was tapped")],
)
def test_learning_says_what_went_wrong(run, typing, typed, status, says):
    typing(typed)
    result, _, err = run("--learn", STICKER, "--seconds", "0")
    assert result == status and says in err


@pytest.mark.parametrize("option", ["--seconds=nan", "--seconds=-1", "--learn=04A1"])
def test_a_bad_option_is_refused(run, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        run(option)
    assert "is not a" in capsys.readouterr().err
