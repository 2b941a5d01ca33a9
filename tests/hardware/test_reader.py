import pytest

from mystery_hardware.clock import VirtualClock
from mystery_hardware.events import Crowded, PersonalTag, Tap
from mystery_hardware.readers.iso14443 import with_crc
from mystery_hardware.simulated.bench import Bench
from mystery_hardware.simulated.tags import SimulatedTag, State


class Pad:
    def __init__(self):
        self.clock, self.events = VirtualClock(), []
        self.bench = Bench(self.clock, self.events.append)

    def wait(self, seconds):
        end = self.clock.now() + seconds
        while self.clock.now() < end:
            self.bench.poll()
            self.clock.sleep(0.01)

    def hold(self, seconds, *tags):
        self.wait(0.1)
        for tag in tags:
            self.bench.chip.place(tag)
        self.wait(seconds)
        for tag in tags:
            self.bench.chip.lift(tag)


@pytest.mark.parametrize("data, crc", [("0000", "a01e"), ("1234", "26cf"), ("5000", "57cd")])
def test_crc_matches_the_standard(data, crc):
    assert with_crc(bytes.fromhex(data)).hex() == data + crc


@pytest.mark.parametrize("uid", ["E0020755", "04A1B2C3D4E580", "04A1B2C3D4E5F6071829"])
def test_a_resting_tag_is_one_tap_with_its_whole_uid(uid):
    pad = Pad()
    pad.hold(5, SimulatedTag(uid))
    assert pad.events == [Tap(uid)]


def test_a_tag_that_was_lifted_for_a_second_is_a_new_tap():
    pad, tag = Pad(), SimulatedTag("04A1B2C3D4E580")
    pad.hold(0.2, tag)
    pad.wait(1)
    pad.hold(0.2, tag)
    assert pad.events == [Tap(tag.uid)] * 2


def test_two_tags_together_never_make_up_a_uid():
    pad = Pad()
    pad.hold(1, SimulatedTag("04A1B2C3D4E580"), SimulatedTag("04A1B2FFEEDD80"))
    assert pad.events == [Crowded()]


def test_a_bank_card_is_reported_without_its_uid():
    pad = Pad()
    pad.hold(1, SimulatedTag("1A2B3C4D", sak=0x20))
    assert pad.events == [PersonalTag()]


def test_an_unexpected_frame_sends_a_woken_tag_back():
    tag = SimulatedTag("E0020755")
    assert tag.hear(b"\x26", 7) == b"\x04\x00"
    assert tag.hear(b"\x26", 7) is None
    assert tag.state is State.IDLE
