"""The PN532 and PC/SC readers keep the RC522's rules, and any of them is found unasked."""

import os
import sys
import threading
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest

from mystery_hardware.clock import RealClock
from mystery_hardware.devices import check_reader
from mystery_hardware.events import Crowded, DeviceError, PersonalTag, ReaderStatus, Tap
from mystery_hardware.readers.faults import Fault
from mystery_hardware.readers.kinds import READER_KINDS, ReaderSetup
from mystery_hardware.readers.pn532 import find_pn532
from mystery_hardware.readers.search import AnyReader
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.simulated.pn532 import SimulatedPN532
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_hardware.wiring import Wiring
from tests.hardware.panels import put
from tests.hardware.readers.pad import FOB, ITS_NEIGHBOUR, LONG, STICKER, Polled
from tests.hardware.readers.pcscd import Pcscd

HEALED = ReaderStatus(None)


class Desk(Polled):
    def __init__(self, pi, monkeypatch, stack):
        super().__init__()
        self.pi, self.clock, self._monkeypatch, self._stack = pi, pi.clock, monkeypatch, stack

    def fit(self, kind):
        self.pi.chip.unplug()
        if kind == "pn532":
            self.device = self.pi.chip = SimulatedPN532()
        else:
            self.device = Pcscd(self.clock)
            self._monkeypatch.setitem(sys.modules, "smartcard", SimpleNamespace(scard=self.device))
        return self.device

    def start(self, kind):
        setup = ReaderSetup(ReaderSettings(kind), Wiring(), None, self.clock)
        if kind == "auto":
            self.reader = AnyReader(setup, self.events.append)
        else:
            self.reader = READER_KINDS[kind].open(setup, self.events.append, self._stack)
        self._stack.callback(self.reader.close)
        self.wait(0.5)

    def hold(self, seconds, *uids, sak=0):
        placed = [self.device.place(uid, sak) for uid in uids]
        self.wait(seconds)
        for tag in placed:
            self.device.lift(tag)

    def check(self, kind):
        return check_reader(ReaderSettings(kind), Wiring(), None, self.clock)


@pytest.fixture
def desk(pi, monkeypatch):
    with ExitStack() as stack:
        yield Desk(pi, monkeypatch, stack)


@pytest.fixture(params=["pn532", "pcsc"])
def kind(request, desk):
    desk.fit(request.param)
    return request.param


@pytest.fixture(params=[False, True], ids=["named", "found"])
def pad(request, desk, kind):
    desk.start("auto" if request.param else kind)
    return desk


def test_quick_taps_each_count_with_their_whole_uid(pad):
    for uid in (STICKER, ITS_NEIGHBOUR, FOB, LONG):
        pad.hold(0.12, uid)
        pad.wait(0.08)
    assert pad.events == [Tap(STICKER), Tap(ITS_NEIGHBOUR), Tap(FOB), Tap(LONG)]


def test_a_resting_piece_counts_once_through_a_wobble_and_again_after_a_second_away(pad):
    pad.hold(3, STICKER)
    pad.wait(0.3)
    pad.hold(0.2, STICKER)
    assert pad.events == [Tap(STICKER)]
    pad.wait(1)
    pad.hold(0.2, STICKER)
    assert pad.events == [Tap(STICKER)] * 2


@pytest.mark.parametrize("uid, sak", [(STICKER, 0x20), ("08A1B2C3", 0)])
def test_a_phone_or_a_bank_card_keeps_its_uid(pad, uid, sak):
    pad.hold(1, uid, sak=sak)
    assert pad.events == [PersonalTag()]


def test_a_piece_that_lies_there_at_the_start_is_no_tap(desk, kind):
    desk.device.place(STICKER)
    desk.start(kind)
    desk.wait(2)
    assert desk.events == []


def test_an_unplugged_reader_says_so_once_and_what_rested_on_it_is_not_played_again(pad, kind):
    resting = pad.device.place(STICKER)
    pad.wait(0.3)
    pad.device.plugged_in = False
    pad.wait(4)
    pad.device.plugged_in = True
    pad.wait(1.5)
    pad.device.lift(resting)
    pad.hold(0.12, FOB)
    fault = {"pn532": Fault.PN532_SILENT, "pcsc": Fault.USB_MISSING}[kind]
    assert pad.events == [Tap(STICKER), ReaderStatus(fault), HEALED, Tap(FOB)]


def test_a_pn532_that_resets_itself_is_set_up_again_unnoticed(desk):
    desk.fit("pn532")
    desk.start("pn532")
    desk.device.place(STICKER)
    for _ in range(5):
        desk.wait(0.7)
        desk.device.reset()
    assert desk.events == [Tap(STICKER)]


def test_on_a_pn532_two_at_once_count_as_none_and_one_beside_a_resting_one_counts(desk):
    chip = desk.fit("pn532")
    desk.start("pn532")
    first, second = chip.place(STICKER), chip.place(ITS_NEIGHBOUR)
    desk.wait(1)
    assert desk.events == [Crowded()]
    chip.lift(second)
    desk.wait(0.5)
    desk.hold(0.2, FOB)
    # It lists two at most, so for as long as these lie there they hide the first.
    desk.wait(1)
    desk.hold(2, "F0000001", "F0000002")
    desk.wait(1)
    chip.lift(first)
    assert desk.events == [Crowded(), Tap(STICKER), Tap(FOB), Crowded()]


def test_a_pn532_on_a_serial_port():
    chip, (near, far) = SimulatedPN532(), os.openpty()

    def answer():
        with suppress(OSError):
            while data := os.read(near, 300):
                os.write(near, b"".join(chip.hear(data)))

    thread = threading.Thread(target=answer, daemon=True)
    thread.start()
    with closing(find_pn532(os.ttyname(far), Wiring(), RealClock())) as reader:
        assert reader.tags() == []
        sticker = chip.place(STICKER)
        assert reader.tags() == reader.tags() == [sticker]
        with pytest.raises(DeviceError, match="Another program"):
            find_pn532(os.ttyname(far), Wiring(), RealClock())
    os.close(far)
    thread.join()
    os.close(near)
    with pytest.raises(DeviceError, match="no serial port"):
        find_pn532("/no/such/port", Wiring(), RealClock())


def test_a_bank_card_is_not_asked_and_a_stack_that_pcsc_cannot_read_is_named(desk):
    pcscd = desk.fit("pcsc")
    desk.start("pcsc")
    desk.hold(1, STICKER, sak=0x20)
    assert pcscd.asked == 0
    desk.wait(1)
    desk.hold(2, "")
    assert desk.events == [PersonalTag(), Crowded()]


@pytest.mark.parametrize(
    "result, fault, words",
    [
        (Pcscd.SCARD_E_NO_SERVICE, Fault.PCSC_STOPPED, "pcscd.socket"),
        (Pcscd.SCARD_W_SECURITY_VIOLATION, Fault.NOT_ALLOWED, "access_pcsc"),
    ],
)
def test_a_pcscd_that_stops_or_refuses_is_named_and_waited_for(desk, result, fault, words):
    pcscd = desk.fit("pcsc")
    desk.start("pcsc")
    pcscd.result = result
    desk.wait(1)
    pcscd.result = 0
    desk.wait(1)
    assert desk.events == [ReaderStatus(fault), HEALED] and words in desk.events[0].remedy
    assert pcscd.contexts == 1


def test_an_acr122u_that_the_kernel_has_taken_is_named_even_in_a_search(desk, tmp_path):
    desk.fit("pcsc").plugged_in = False
    put(tmp_path, {"1-1:1.0/uevent": "", "pn533_usb/bind": ""})
    (tmp_path / "1-1:1.0/driver").symlink_to(tmp_path / "pn533_usb")
    with pytest.raises(DeviceError, match="blacklist pn533_usb"):
        desk.check("auto")


def test_the_doctor_names_the_reader_that_it_finds(desk, kind):
    assert {"pn532": "PN532, version 1.6", "pcsc": "ACR122U"}[kind] in desk.check("auto")


def test_a_table_with_no_reader_takes_each_that_is_plugged_in(desk, port):
    rc522 = desk.pi.chip
    rc522.unplug()
    port.pull_out()
    desk.start("auto")
    assert desk.events == [ReaderStatus(Fault.NO_READER)]
    assert all(f"[{kind}]" in desk.events[0].remedy for kind in READER_KINDS.keys() - {"camera"})
    port.plug_in()
    desk.wait(2)
    port.type(FOB + "\n")
    desk.wait(0.1)
    port.pull_out()
    desk.wait(2)
    rc522.plug_in()
    desk.wait(2)
    rc522.place(SimulatedTag(STICKER))
    desk.wait(0.1)
    assert desk.events[1:] == [
        HEALED,
        Tap(FOB),
        ReaderStatus(Fault.USB_MISSING),
        HEALED,
        Tap(STICKER),
    ]


def test_a_usb_reader_that_is_plugged_in_beside_a_wired_one_takes_over(desk, port):
    port.pull_out()
    desk.start("auto")
    port.plug_in()
    desk.wait(2)
    port.type(FOB + "\n")
    desk.wait(0.1)
    assert desk.events == [Tap(FOB)]


def test_a_keyboard_style_reader_with_no_link_by_id_is_found_by_its_name(desk, port, tmp_path):
    facts = {"name": "Some NFC Reader\n", "capabilities/key": "fffffffe"}
    put(tmp_path / "sys/class/input/event4/device", facts)
    (tmp_path / "dev/input").mkdir(parents=True)
    port.path = port.path.rename(tmp_path / "dev/input/event4")
    assert desk.check("auto") == f"USB reader at {port.path}"
