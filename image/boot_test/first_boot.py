"""From a newly written card to a tagged box, on the table's own screen."""

import array
import csv
import re
from pathlib import Path

from image.boot_test import dominoes, supplies
from image.boot_test.table import Table, expect, until

# Not a name by which the table would know it for a reader.
UNNAMED_READER = "HID 08ff:0009"
STICKERS = [f"04A1B2C3D4E5{number:02X}" for number in range(len(dominoes.TILES))]
STAFF_CARD = "04FFEEDDCCBB80"
WAV_HEADER, AUDIBLE = 44, 500


def new_card(table: Table) -> str:
    """It boots to a picture, grows, and has no password or secret of the builder's."""
    took = table.switch_on()
    table.wait_for("Touch the screen")
    table.photograph("first-screen")
    expect("Failed units", table.run("systemctl --failed --no-legend"), "")
    size = int(table.run("df --output=size --block-size=M / | tail -1").rstrip("M"))
    expect("The root file system fills the 4 GB card", size > 3500)
    expect("Passwords", table.run("cut -d: -f2 /etc/shadow | tr -d '!*\n'"), "")
    name = table.run("hostname")
    expect(f"{name} is a name of its own", bool(re.fullmatch(r"mystery-table-\w{4}", name)))
    expect("Logins", table.run("systemctl list-units --no-legend --state=active 'getty@*'"), "")
    return took


def set_up(table: Table) -> str:
    """A reader and a speaker are plugged in only when the table asks for them."""
    table.wait_for("Touch the screen")
    # The pointer is where it is aimed, so two rings are enough.
    for spot in (0.5, 0.5), (0.12, 0.18), (0.88, 0.82):
        table.machine.click(*spot)
        table.settle()
    table.wait_for("Language")
    table.choose("English")
    table.wait_for("right way up")
    table.press("right", "right")
    until("the picture to turn", lambda: not table.shows("right way up"), 60)
    table.press("left", "left")
    table.wait_for("right way up")
    table.press("ok")

    table.wait_for("Tap a sticker")
    table.plug_in_typing_reader(UNNAMED_READER, backwards=True)
    for sticker in STICKERS[:3]:
        table.tap(sticker)
    table.wait_for("Tap one more")
    table.tap(STICKERS[3])

    table.wait_for("Where is the speaker")
    recording = table.machine.plug_in_speaker()
    table.wait_for("USB speaker")
    table.choose("USB speaker")
    table.wait_for("Did you hear")
    until("a sound from the USB speaker", lambda: _is_heard(table, recording), 90)
    levels = re.findall(r"\[(\S+)dB\]", table.run("amixer --card 0 scontents"))
    expect("The speaker's levels", {round(float(level)) for level in levels}, {0})
    table.press("ok")
    # Emulating it would slow all that follows.
    table.machine.unplug("speaker")

    for row in "Oceania", "A", "Adelaide":
        table.choose(row)
    table.wait_for("Date and time")
    table.choose("Skip")
    table.wait_for("staff PIN")
    expect("The zone", table.run("readlink /etc/localtime").endswith("Australia/Adelaide"))
    until("the Wi-Fi's country", lambda: "country AU" in table.run("iw reg get"), 60)
    table.enter_pin()
    table.wait_for("once more")
    table.enter_pin()
    table.wait_for("new staff card")
    table.tap(STAFF_CARD)
    return ""


def tag_the_box(table: Table) -> str:
    """The dominoes are suggested, and tagged on the keyboard-style reader."""
    table.wait_for("28 stickers")
    table.press("ok")
    table.wait_for("Name this box")
    table.press("ok")
    table.choose("28")
    for sticker in STICKERS:
        table.tap(sticker)
    table.photograph("tagged")
    rows = list(csv.DictReader(table.run("mystery-table box export").splitlines()))
    table.uids = {frozenset(row["piece"].split("-")): row["uid"].replace(":", "") for row in rows}
    expect("The box's stickers", sorted(table.uids.values()), STICKERS)
    table.choose("Done")

    table.unplug_typing_reader()
    supplies.plug_in_pcsc_reader(table)
    return ""


def _is_heard(table: Table, recording: Path) -> bool:
    table.press("left")
    sound = recording.read_bytes()[WAV_HEADER:]
    return max(array.array("h", sound[: len(sound) // 2 * 2]), default=0) > AUDIBLE
