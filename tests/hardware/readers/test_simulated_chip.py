"""Register numbers are spelt out here, so that a slip in registers.py cannot agree with itself."""

import pytest

from mystery_hardware.clock import VirtualClock
from mystery_hardware.readers.bus import SpiBus
from mystery_hardware.readers.iso14443 import cascade, with_crc
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.tags import SimulatedTag, State
from tests.hardware.readers.pad import FOB, STICKER


class Probe(SpiBus):
    def __init__(self, *uids):
        self.clock = VirtualClock()
        self.chip = SimulatedChip(self.clock)
        super().__init__(self.chip)
        for register, value in {0x2A: 0x80, 0x2B: 0xA9, 0x2D: 39, 0x15: 0x40, 0x14: 0x83}.items():
            self.write(register, value)
        self.tags = [SimulatedTag(uid) for uid in uids]
        for tag in self.tags:
            self.chip.place(tag)
        self.clock.sleep(0.005)

    def send(self, frame, framing=0, wait=0.003):
        for register, value in {0x01: 0, 0x04: 0x7F, 0x0A: 0x80}.items():
            self.write(register, value)
        self.write(0x09, *frame)
        self.write(0x01, 0x0C)
        self.write(0x0D, 0x80 | framing)
        self.clock.sleep(wait)
        return self.read(*[0x09] * self.read(0x0A)[0])


def test_registers_after_a_soft_reset():
    probe = Probe()
    probe.write(0x01, 0x0F)
    assert probe.read(0x01) == b"\x30"
    probe.clock.sleep(0.001)
    values = probe.read(0x01, 0x04, 0x0C, 0x0E, 0x11, 0x14, 0x15, 0x26, 0x2A, 0x37)
    assert values.hex() == "201410a03f8000480092"


@pytest.mark.parametrize("uids, flag, due", [([FOB], 0x20, 0.00046), ([], 0x01, 0.00118)])
def test_flags_rise_in_their_own_time(uids, flag, due):
    probe = Probe(*uids)
    probe.send(b"\x26", 7, wait=due - 0.00002)
    assert probe.read(0x04)[0] == 0x40
    probe.clock.sleep(0.00003)
    assert probe.read(0x04)[0] == 0x40 | flag
    probe.clock.sleep(1)
    assert probe.read(0x04, 0x01) == bytes([0x40 | flag, 0x0C])


def test_a_tag_needs_time_in_the_field_and_the_field_needs_full_modulation():
    probe = Probe()
    probe.chip.place(SimulatedTag(STICKER))
    assert [probe.send(b"\x52", 7) for _ in range(3)] == [b"", b"", b"\x44\x00"]
    for register in (0x14, 0x15):
        probe = Probe(STICKER)
        probe.write(register, 0)
        assert probe.send(b"\x52", 7) == b""


@pytest.mark.parametrize(
    "frame, framing", [(b"\x26", 7), (b"\x95\x20", 0), (b"\x93\x30\x00", 0), (b"\x93\x21", 0)]
)
def test_an_unexpected_frame_sends_a_woken_tag_back(frame, framing):
    probe = Probe(FOB)
    assert probe.send(b"\x26", 7) == b"\x04\x00"
    assert probe.send(frame, framing) == b""
    assert probe.tags[0].state is State.IDLE


def test_hardware_crc_selects_and_a_halted_tag_hears_only_wupa():
    probe = Probe(FOB)
    probe.send(b"\x26", 7)
    for register, value in {0x11: 0x3D, 0x12: 0x80, 0x13: 0x80}.items():
        probe.write(register, value)
    assert probe.send(b"\x93\x70" + cascade(bytes.fromhex(FOB))[0]) == b"\x00"
    probe.send(b"\x50\x00")
    probe.write(0x12, 0)
    probe.write(0x13, 0)
    assert (probe.send(b"\x26", 7), probe.send(b"\x52", 7)) == (b"", b"\x04\x00")


def test_transmit_ends_by_itself():
    probe = Probe(FOB)
    probe.send(b"\x26", 7)
    probe.send(with_crc(b"\x93\x70" + cascade(bytes.fromhex(FOB))[0]))
    probe.write(0x04, 0x7F)
    probe.write(0x09, *with_crc(b"\x50\x00"))
    probe.write(0x01, 0x04)
    probe.clock.sleep(0.001)
    assert (probe.read(0x01, 0x04), probe.tags[0].state) == (b"\x00\x50", State.HALT)


@pytest.mark.parametrize("bit", range(32))
def test_bit_oriented_anticollision_singles_out_one_of_two(bit):
    without, with_it = (0x55AA33CC & ~(1 << bit), 0x55AA33CC | 1 << bit)
    winner = with_it.to_bytes(4, "little")
    probe = Probe(without.to_bytes(4, "little").hex(), winner.hex())
    probe.send(b"\x26", 7)
    probe.send(b"\x93\x20")
    assert probe.read(0x06, 0x0E) == bytes([0x08, 0x80 | (bit + 1) % 32])

    whole, odd = divmod(bit + 1, 8)
    ask = bytes([0x93, (2 + whole) << 4 | odd]) + winner[: whole + bool(odd)]
    rest = int.from_bytes(probe.send(ask, odd << 4 | odd), "little") << 8 * whole
    assert (rest | with_it % (2 << bit)).to_bytes(5, "little") == cascade(winner)[0]
    assert [tag.state for tag in probe.tags] == [State.IDLE, State.READY]


def test_the_fifo_overflows_at_64_bytes_and_only_a_flush_empties_it():
    probe = Probe()
    probe.write(0x09, *range(70))
    probe.write(0x01, 0)
    assert probe.read(0x0A, 0x06) == b"\x40\x10"
    probe.write(0x0A, 0x80)
    assert probe.read(0x0A, 0x06) == b"\x00\x00"
