from random import Random

import pytest

from mystery_hardware.events import Crowded, PersonalTag, Tap
from mystery_hardware.readers.iso14443 import with_crc
from mystery_hardware.simulated.field import Interference
from mystery_hardware.simulated.tags import SimulatedTag
from tests.hardware.readers.pad import FOB, ITS_NEIGHBOUR, LONG, STICKER, Pad


def poor(seed, **more):
    return Interference(Random(seed), lost=1 / 16, parity=1 / 16, **more)


def one_bit_off(uid):
    number = int(uid, 16)
    return [f"{number ^ 1 << bit:0{len(uid)}X}" for bit in range(len(uid) * 4)]


@pytest.mark.parametrize("data, crc", [("0000", "a01e"), ("1234", "26cf"), ("5000", "57cd")])
def test_crc_matches_the_standard(data, crc):
    assert with_crc(bytes.fromhex(data)).hex() == data + crc


@pytest.mark.parametrize("uid", [FOB, STICKER, LONG, "88123456"])
def test_a_resting_tag_is_one_tap_with_its_whole_uid(uid):
    pad = Pad()
    pad.hold(2, uid)
    assert pad.events == [Tap(uid)]


def test_stickers_that_share_their_first_three_bytes_are_two_pieces():
    pad = Pad()
    pad.hold(0.12, STICKER)
    pad.hold(0.12, ITS_NEIGHBOUR)
    assert pad.events == [Tap(STICKER), Tap(ITS_NEIGHBOUR)]


@pytest.mark.parametrize("noisy", [False, True])
def test_pieces_held_for_120_ms_and_200_ms_apart_all_count(noisy):
    pad, dice = Pad(), Random(1)
    pad.chip.disturb(poor(1) if noisy else None)
    uids = ["04A1B2" + dice.randbytes(4).hex().upper() for _ in range(100)]
    for uid in uids:
        pad.hold(0.12, uid)
        pad.wait(0.08)
    assert pad.events == [Tap(uid) for uid in uids]


@pytest.mark.parametrize("away, taps", [(0.05, 1), (0.4, 1), (1, 2)])
@pytest.mark.parametrize("beside", [(), (ITS_NEIGHBOUR,)])
def test_a_piece_is_a_new_tap_only_after_a_proper_lift(away, taps, beside):
    pad = Pad(*beside)
    pad.hold(0.2, STICKER)
    pad.wait(away)
    pad.hold(0.2, STICKER)
    assert pad.events == [Tap(STICKER)] * taps


def test_a_card_that_rests_for_a_minute_in_poor_reception_is_one_tap():
    pad = Pad()
    pad.chip.disturb(poor(2))
    pad.hold(60, STICKER)
    assert pad.events == [Tap(STICKER)]


def test_seconds_of_nothing_but_garble_do_not_renew_a_tap():
    pad = Pad()
    pad.place(STICKER)
    for interference in (None, Interference(Random(3), parity=1), None):
        pad.chip.disturb(interference)
        pad.wait(2)
    assert pad.events == [Tap(STICKER)]


def test_garble_from_other_pieces_does_not_keep_a_lifted_one_from_counting_again():
    pad = Pad()
    pad.hold(0.2, STICKER)
    pad.wait(0.2)
    pad.hold(0.8, FOB, LONG)
    pad.wait(0.05)
    pad.hold(0.12, STICKER)
    assert pad.events == [Tap(STICKER), Crowded(), Tap(STICKER)]


def test_a_stalled_thread_and_then_a_lost_reply_do_not_renew_a_tap():
    pad = Pad()
    pad.place(STICKER)
    pad.wait(0.2)
    pad.clock.sleep(5)
    pad.chip.disturb(Interference(Random(0), lost=1))
    pad.reader.poll()
    pad.chip.disturb(None)
    pad.wait(0.2)
    assert pad.events == [Tap(STICKER)]


def test_a_piece_lying_there_at_start_up_counts_only_once_lifted_and_put_back():
    pad = Pad(STICKER)
    pad.wait(2)
    assert pad.events == []
    pad.chip.lift(*pad.tags)
    pad.wait(1)
    pad.hold(0.12, STICKER)
    assert pad.events == [Tap(STICKER)]


def test_a_piece_lying_there_at_start_up_is_reported_to_those_who_ask():
    assert Pad(STICKER, report_resting=True).events == [Tap(STICKER)]


def test_neither_of_two_pieces_lying_there_at_start_up_is_played():
    pad = Pad(STICKER, FOB)
    pad.wait(1)
    pad.chip.lift(pad.tags[0])
    pad.wait(1)
    assert pad.events == [Crowded()]


def test_a_tag_that_joins_a_resting_one_is_read_whichever_bit_differs():
    for uid in one_bit_off(STICKER):
        pad = Pad(STICKER)
        pad.hold(0.12, uid)
        pad.wait(0.1)
        assert pad.events == [Tap(uid)]


@pytest.mark.parametrize("seed", range(8))
def test_tags_piled_up_in_poor_reception_are_one_tap_each(seed):
    pad, uids = Pad(), [STICKER, ITS_NEIGHBOUR, FOB]
    pad.chip.disturb(poor(seed, unnoticed=0.05, drowned=seed % 2))
    tags = []
    for uid in uids:
        tags += pad.place(uid)
        pad.wait(1.5)
    for tag in reversed(tags):
        pad.chip.lift(tag)
        pad.wait(1)
    assert pad.events == [Tap(uid) for uid in uids]


@pytest.mark.parametrize("uid", [FOB, STICKER])
def test_two_that_arrive_together_are_refused_whichever_bit_differs(uid):
    for other in one_bit_off(uid):
        pad = Pad()
        pad.hold(0.12, uid, other)
        assert pad.events == [Crowded()]


def test_a_crowd_is_remarked_on_once_and_the_piece_that_stays_is_read():
    pad = Pad()
    pad.place(STICKER)
    pad.hold(3, FOB)
    pad.wait(0.12)
    assert pad.events == [Crowded(), Tap(STICKER)]


def test_no_uid_is_ever_made_up_however_bad_the_air():
    dice, taps = Random(4), 0
    for _ in range(60):
        pad, uids = Pad(), dice.sample([STICKER, ITS_NEIGHBOUR, FOB, LONG], dice.randint(1, 3))
        pad.chip.disturb(Interference(dice, lost=0.1, parity=0.1, unnoticed=0.3, drowned=0.5))
        pad.hold(0.4, *uids)
        assert set(pad.events) <= {Crowded(), *map(Tap, uids)}
        taps += any(isinstance(event, Tap) for event in pad.events)
    assert taps > 10


@pytest.mark.parametrize("uid, sak", [("1A2B3C4D", 0x20), (STICKER, 0x28), ("08112233", 0x00)])
def test_a_phone_or_a_bank_card_is_reported_without_its_uid(uid, sak):
    pad = Pad()
    pad.hold(1, SimulatedTag(uid, sak))
    assert pad.events == [PersonalTag()]


def test_a_phone_that_keeps_changing_its_uid_is_remarked_on_once():
    pad = Pad()
    for number in range(40):
        pad.hold(0.05, SimulatedTag(f"08{number:06X}", 0x20))
    assert pad.events == [PersonalTag()]
