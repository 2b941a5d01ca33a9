"""Drivers that were written against real chips, unmodified, check the simulated one."""

import sys
from functools import partial

import pytest
from gpiozero.pins.mock import MockFactory

from mystery_hardware.devices import check_reader
from mystery_hardware.events import DeviceError, ReaderStatus, Tap
from mystery_hardware.readers.bus import Mfrc522Bus, ReopeningBus
from mystery_hardware.readers.faults import Fault
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_hardware.wiring import Wiring
from tests.hardware.readers.pad import FOB, ITS_NEIGHBOUR, LONG, STICKER, Pad


def put(pi, uid):
    pi.chip.place(SimulatedTag(uid))
    pi.clock.sleep(0.01)


def through_the_package(pi):
    def bus(chip):
        pi.chip, pi.clock = chip, None
        return ReopeningBus(partial(Mfrc522Bus, 0, 0, 1_000_000, 25))

    return Pad(bus=bus)


@pytest.mark.parametrize("uid", [FOB, STICKER])
def test_pi_rc522_reads_whole_uids(pi, package, uid):
    rfid = package("pirc522").RFID(pin_irq=None)
    assert rfid.read_id() is None
    put(pi, uid)
    assert bytes(rfid.read_id()).hex().upper() == uid


def test_pi_rc522_is_stopped_by_a_collision(pi, package):
    rfid = package("pirc522").RFID(pin_irq=None)
    put(pi, STICKER)
    put(pi, ITS_NEIGHBOUR)
    assert rfid.read_id() is None


@pytest.mark.parametrize(
    "uid, number", [(FOB, 962106709424), (STICKER, 0x8804A1B29F), (ITS_NEIGHBOUR, 0x8804A1B29F)]
)
def test_mfrc522_has_the_faults_that_it_has_on_real_chips(pi, package, uid, number):
    simple = package("mfrc522").SimpleMFRC522()
    put(pi, uid)
    assert [simple.read_id_no_block() for _ in range(4)] == [number, None, number, None]


def test_an_empty_poll_costs_mfrc522_its_known_2013_transfers(pi, package):
    simple = package("mfrc522").SimpleMFRC522()
    before = pi.transfers
    assert simple.read_id_no_block() is None
    assert pi.transfers - before == 2013


def test_the_mfrc522_bus_reads_whole_uids(pi, package):
    package("mfrc522")
    pad, uids = through_the_package(pi), [STICKER, ITS_NEIGHBOUR, FOB, LONG]
    for uid in uids:
        pad.hold(0.12, uid)
    assert pad.events == [Tap(uid) for uid in uids]


def test_the_mfrc522_bus_waits_for_spi(pi, package):
    package("mfrc522")
    pi.error = FileNotFoundError(2, "No such file or directory")
    pad = through_the_package(pi)
    pi.error = None
    pad.wait(0.5)
    assert pad.events == [ReaderStatus(Fault.SPI_OFF), ReaderStatus(None)]


def test_the_mfrc522_bus_takes_the_right_reset_pin_and_releases_no_other(pi, package):
    package("mfrc522")
    pins, pi.outputs[12] = MockFactory(), 1
    found = check_reader(ReaderSettings(bus="mfrc522"), Wiring(reader_reset=24), pins, pi.clock)
    assert found == "RC522, version 92"
    assert (pi.numbering, pi.outputs, pi.open_now, pins.pins) == (11, {12: 1, 24: 1}, 0, {})


@pytest.mark.parametrize("bus, remedy", [("mfrc522", "--no-deps"), ("spidev", "python3-spidev")])
def test_a_missing_package_is_named_with_its_remedy(pi, bus, remedy):
    sys.modules[bus] = None
    with pytest.raises(DeviceError, match=remedy):
        check_reader(ReaderSettings(bus=bus), Wiring(), MockFactory(), pi.clock)


@pytest.mark.parametrize("gain, register", [(18, 0x08), (33, 0x48), (48, 0x78)])
def test_the_gain_reaches_the_chip(pi, gain, register):
    check_reader(ReaderSettings(gain=gain), Wiring(), MockFactory(), pi.clock)
    assert pi.chip.xfer2([0x80 | 0x26 << 1, 0])[1] == register
