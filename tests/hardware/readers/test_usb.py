from functools import partial
from random import Random

import pytest

from mystery_hardware.events import PersonalTag, ReaderStatus, Tap
from mystery_hardware.readers.faults import Fault
from mystery_hardware.readers.keyboard import Keyboard
from mystery_hardware.readers.spelling import learn, uid_from
from mystery_hardware.readers.usb import UsbReader
from tests.hardware.readers.pad import FOB, STICKER, Pad, Polled

SPELT = [
    ("hex", "E0020755"),
    ("hex", "E0:02:07:55"),
    ("hex", "00E0020755"),
    ("hex-reversed", "550702E0"),
    ("decimal", "3758229333"),
    ("decimal", "0003758229333"),
    ("decimal-reversed", "1426522848"),
    ("simplemfrc522", "962106709424"),
]


class Desk(Polled):
    def __init__(self, port, spelling="hex", device=""):
        super().__init__()
        self.port = port
        self.reader = UsbReader(partial(Keyboard, device), spelling, self.clock, self.events.append)
        self.wait(0.2)

    def type(self, text, layout="qwerty", then=0.2):
        for character in text:
            self.port.type(character, layout)
            self.wait(0.008)
        self.wait(then)


def spell(uid, spelling):
    ordered = uid[::-1] if spelling.endswith("reversed") else uid
    return ordered.hex().upper() if "hex" in spelling else f"{int.from_bytes(ordered):010}"


@pytest.mark.parametrize("layout, end", [("qwerty", "\n"), ("azerty", ""), ("keypad", "\n\n")])
@pytest.mark.parametrize("spelling, typed", SPELT)
def test_every_spelling_is_the_same_piece(port, spelling, typed, layout, end):
    desk = Desk(port, spelling)
    desk.type(typed + end, layout)
    assert desk.events == [Tap(FOB)]


@pytest.mark.parametrize("layout", ["qwerty", "azerty"])
def test_a_box_tagged_on_an_rc522_plays_on_a_usb_reader(port, layout):
    pad, desk = Pad(), Desk(port)
    pad.hold(0.12, STICKER)
    desk.type("04:A1:B2:C3:D4:E5:80\n", layout)
    assert desk.events == pad.events == [Tap(STICKER)]


@pytest.mark.parametrize("spelling", ["hex", "hex-reversed", "decimal", "decimal-reversed"])
def test_any_uid_survives_its_spelling_and_teaches_it(spelling):
    dice = Random(5)
    for _ in range(300):
        uid = dice.choice([dice.randbytes(4), *(b"\x04" + dice.randbytes(n) for n in (6, 9))])
        assert uid_from(spell(uid, spelling), spelling) == uid
        assert learn(spell(uid, spelling), uid) == (spelling, True)


@pytest.mark.parametrize("spelling, typed", SPELT)
def test_a_spelling_is_learnt_from_one_known_piece(spelling, typed):
    assert learn(typed, bytes.fromhex(FOB)) == (spelling, True)


@pytest.mark.parametrize(
    "typed, learnt",
    [
        ("04A1B2C3", ("hex", False)),
        ("80E5D4C3", ("hex-reversed", False)),
        (str(0x04A1B2C3), ("decimal", False)),
        (str(0x8804A1B29F), ("simplemfrc522", False)),
        ("12345678", None),
    ],
)
def test_learning_notices_a_reader_that_cuts_uids(typed, learnt):
    assert learn(typed, bytes.fromhex(STICKER)) == learnt


@pytest.mark.parametrize(
    "spelling, typed",
    [
        ("hex", "3758229333"),
        ("hex", "E00207"),
        ("hex", "E002X755"),
        ("hex", "1" * 500),
        ("decimal", "E0020755"),
        ("decimal", "0000000000"),
        ("decimal", "9" * 30),
        ("simplemfrc522", "962106709425"),
    ],
)
def test_what_is_no_uid_is_a_fault_that_the_next_good_tap_clears(port, spelling, typed):
    desk = Desk(port, spelling)
    desk.type(typed + "\n")
    assert typed not in desk.events[0].remedy
    desk.type(dict(SPELT)[spelling] + "\n")
    assert desk.events == [ReaderStatus(Fault.USB_SPELLING), ReaderStatus(None), Tap(FOB)]


def test_pieces_200_ms_apart_count_without_enter(port):
    desk, uids = Desk(port), [FOB, "11223344", "55667788"]
    for uid in uids:
        desk.type(uid, then=0.2 - 8 * 0.008)
    assert desk.events == [Tap(uid) for uid in uids]


def test_a_number_typed_over_and_over_is_one_tap_until_it_stops_for_a_second(port):
    desk = Desk(port)
    for then in (0.3, 0.3, 0.3, 1, 0.3):
        desk.type(FOB + "\n", then=then)
    assert desk.events == [Tap(FOB)] * 2


def test_a_phone_is_reported_without_its_number(port):
    desk = Desk(port)
    desk.type("08A1B2C3\n")
    assert desk.events == [PersonalTag()]


def test_a_reader_pulled_mid_number_loses_the_digits_and_reconnects(port):
    desk = Desk(port, "decimal")
    desk.type("37582", then=0.02)
    port.pull_out()
    desk.wait(2)
    port.plug_in()
    desk.wait(0.5)
    desk.type("3758229333\n")
    assert desk.events == [ReaderStatus(Fault.USB_MISSING), ReaderStatus(None), Tap(FOB)]
    assert port.grabs == 2


def test_a_number_that_was_being_typed_as_the_reader_was_opened_is_dropped(port):
    port.type("29333\n")
    assert Desk(port, "decimal").events == []


def test_a_number_cut_short_or_with_keys_lost_by_the_kernel_is_dropped(port):
    desk = Desk(port, "decimal")
    desk.type("3758229333\n375")
    desk.type("375", then=0)
    port.send(0, 3, 0)
    desk.type("333\n")
    assert desk.events == [Tap(FOB)]


def test_keys_are_never_read_from_a_reader_that_others_can_hear(port):
    port.busy = True
    desk = Desk(port)
    desk.type(FOB + "\n")
    assert desk.events == [ReaderStatus(Fault.USB_BUSY)]


def test_an_ordinary_keyboard_is_taken_only_when_it_is_named(port):
    port.path = port.path.rename(port.path.with_name("usb-Some_Keyboard-event-kbd"))
    (status,) = Desk(port).events
    assert (status.fault, port.grabs) == (Fault.USB_MISSING, 0)
    assert str(port.path) in status.remedy
    assert (Desk(port, device=str(port.path)).events, port.grabs) == ([], 1)


def test_of_two_readers_neither_is_guessed(port):
    port.path.with_name("usb-NFC-event-kbd").touch()
    assert Desk(port).events == [ReaderStatus(Fault.USB_SEVERAL)]
