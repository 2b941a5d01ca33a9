import errno
import threading
from random import Random
from types import SimpleNamespace

import pytest

from mystery_hardware.events import Crowded, ReaderStatus, Tap
from mystery_hardware.readers.bus import ReopeningBus, SpiBus, open_spidev
from mystery_hardware.readers.faults import Fault
from mystery_hardware.readers.reader import DOZE_AFTER, polling
from mystery_hardware.simulated.field import Interference
from tests.hardware.readers.pad import FOB, STICKER, Pad

HEALED = ReaderStatus(None)


class Counted(SpiBus):
    """Keeps the time for which a 2 MHz bus would be busy, and can trip the chip at any transfer."""

    def __init__(self, chip):
        super().__init__(self)
        self.chip, self.busy, self.transfers, self.reset_at = chip, 0, 0, None
        chip.counted = self

    def xfer2(self, data):
        self.transfers += 1
        self.busy += 20e-6 + len(data) * 8 / 2e6
        if self.transfers == self.reset_at:
            self.chip.reset()
        return self.chip.xfer2(data)


@pytest.mark.parametrize("version", [0x91, 0x92, 0x88, 0x89, 0xB2, 0x12, 0x15])
def test_a_clone_works(version):
    pad = Pad(version=version)
    pad.hold(0.12, STICKER)
    assert pad.events == [Tap(STICKER)]


def test_a_chip_that_resets_itself_at_any_transfer_of_a_read_gives_one_tap():
    for transfer in range(1, 120):
        pad = Pad(bus=Counted)
        pad.chip.counted.reset_at = pad.chip.counted.transfers + transfer
        pad.hold(0.15, STICKER)
        assert pad.events == [Tap(STICKER)], transfer


@pytest.mark.parametrize(
    "reads, fault, wire", [(0, Fault.NO_POWER, "3.3V"), (255, Fault.NO_DATA, "MISO")]
)
def test_an_unplugged_chip_names_a_wire_once_and_is_back_within_a_second(reads, fault, wire):
    pad = Pad()
    pad.place(STICKER)
    pad.wait(0.2)
    pad.chip.unplug(reads)
    pad.wait(5)
    assert pad.events == [Tap(STICKER), ReaderStatus(fault)]
    assert wire in fault and wire in pad.events[1].remedy
    pad.chip.plug_in()
    pad.wait(0.5)
    pad.hold(0.12, FOB)
    assert pad.events[2:] == [HEALED, Tap(FOB)]


def test_a_piece_left_on_a_broken_reader_is_not_played_when_it_heals():
    pad = Pad()
    pad.chip.unplug()
    pad.wait(1)
    pad.place(STICKER)
    pad.chip.plug_in()
    pad.wait(2)
    assert pad.events == [ReaderStatus(Fault.NO_POWER), HEALED]


def test_every_poll_of_a_chip_that_raises_no_flag_returns_by_its_deadline():
    pad = Pad()
    pad.chip.hung = True
    for _ in range(5):
        began = pad.clock.now()
        pad.reader.poll()
        assert pad.clock.now() - began < 0.07
    assert pad.events == [ReaderStatus(Fault.UNSTEADY)]


def test_a_hung_chip_is_brought_back_by_its_reset_pin():
    pad = Pad(reset_pin=SimpleNamespace(on=lambda: None, off=lambda: vars(pad.chip).update(hung=0)))
    pad.chip.hung = True
    pad.wait(1)
    pad.hold(0.12, STICKER)
    assert pad.events == [ReaderStatus(Fault.UNSTEADY), HEALED, Tap(STICKER)]


@pytest.mark.parametrize(
    "code, fault, remedy",
    [(errno.ENOENT, Fault.SPI_OFF, "raspi-config"), (errno.EACCES, Fault.NOT_ALLOWED, "spi group")],
)
def test_an_spi_node_that_cannot_be_opened_at_first_is_waited_for(pi, code, fault, remedy):
    def bus(chip):
        pi.chip = chip
        return ReopeningBus(lambda: SpiBus(open_spidev(0, 1, 1_000_000)))

    pi.error = OSError(code, "no")
    pad = Pad(bus=bus)
    pad.wait(2)
    assert "/dev/spidev0.1" in pad.events[0].remedy and remedy in pad.events[0].remedy
    pi.error = None
    pad.wait(0.5)
    pad.hold(0.12, STICKER)
    assert pad.events == [ReaderStatus(fault), HEALED, Tap(STICKER)]

    pi.error = OSError(errno.ESHUTDOWN, "gone")
    pad.wait(1)
    pi.error = None
    pad.wait(0.5)
    assert pad.events[3:] == [ReaderStatus(Fault.SPI_OFF), HEALED]
    assert pi.open_now == 1


@pytest.mark.parametrize("lying_there", [(), (STICKER,), (STICKER, FOB)])
def test_an_idle_reader_sleeps_and_leaves_the_bus_idle(lying_there):
    pad = Pad(*lying_there, bus=Counted)
    before = pad.chip.counted.busy
    pad.wait(1)
    busy = pad.chip.counted.busy - before
    assert busy / (1 + busy) < 0.05


def test_every_fault_fits_the_screen():
    assert max(map(len, Fault)) <= 45


def test_the_thread_outlives_an_unexpected_error(caplog, monkeypatch):
    monkeypatch.setattr("mystery_hardware.readers.reader.RETRY_EVERY", 0)
    polls, polled_again = [], threading.Event()

    def poll():
        polls.append(1)
        if len(polls) == 1:
            raise ValueError("odd")
        polled_again.set()
        return 1

    with polling(SimpleNamespace(poll=poll)):
        assert polled_again.wait(10)
    assert "odd" in caplog.text


def test_a_reader_left_alone_looks_half_as_often_and_still_reads_a_quick_tap():
    pad = Pad(bus=Counted)

    def transfers_in_a_second():
        before = pad.chip.counted.transfers
        pad.wait(1)
        return pad.chip.counted.transfers - before

    awake = transfers_in_a_second()
    pad.clock.sleep(DOZE_AFTER)
    assert transfers_in_a_second() < awake / 2
    pad.hold(0.03, STICKER)
    assert pad.events == [Tap(STICKER)]
    pad.wait(1)
    assert transfers_in_a_second() == pytest.approx(awake, rel=0.02)


@pytest.mark.parametrize("register", range(1, 0x3C))
def test_any_upset_register_heals_unnoticed_and_no_resting_piece_counts_twice(register):
    pad = Pad()
    pad.place(STICKER)
    pad.wait(0.1)
    for value in (0x00, 0xFF):
        pad.chip.upset(register, value)
        pad.wait(0.7)
    pad.hold(0.12, FOB)
    assert pad.events == [Tap(STICKER), Tap(FOB)]


def test_a_loose_miso_reads_00_on_a_pi_and_is_named():
    pad = Pad()
    pad.chip.unplug(0x00)
    pad.wait(0.5)
    assert "MISO" in pad.events[0].fault


def test_a_stack_that_gives_only_noise_is_told_one_at_a_time_once():
    pad = Pad()
    pad.chip.disturb(Interference(Random(1), lost=0.5, parity=1, drowned=1))
    pad.hold(3, STICKER, FOB)
    assert pad.events == [Crowded()]
