"""Tells a new owner where the pieces come from, and hands over their PDFs."""

import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mystery_engine.phrase import say
from mystery_table.cafe import access, hotspot
from mystery_table.computer import commands
from mystery_table.computer.sticks import NO_STICK, StickFault, sticks, write_to_stick
from mystery_table.play.playable import Catalog
from mystery_table.store.store import Store
from mystery_table.table.choice import Choice
from mystery_table.table.device_state import DeviceState
from mystery_table.table.pages import Pages, Walkthrough
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.staff.web_pages import StaffAddress
from mystery_table.table.staff.wifi import WifiMenus
from mystery_table.table.working import Working
from mystery_table.views import Label, Note, Notice, Tone

GET_THE_PIECES = Label("pieces", say("Get the pieces"))
FOLDER = "Mystery Table"
# This is in seconds, and allows for a small Pi and a deck full of photos.
_LONGEST_PRINT = 300

_SHOP_BOUGHT = (
    Notice(
        say("Shop-bought dominoes"),
        (
            say("Any set of 28 with seven pictures or numbers will do."),
            say("Put a sticker in the middle of each back, so that all the backs look alike."),
        ),
        "figure",
    ),
    Notice(
        say("Match the pictures"),
        (
            say("Pair each of your pictures with one of the table's. Scooby is the special one."),
            say("Keep to those pairs as you tag."),
        ),
        "ghost",
    ),
    Notice(
        say("Use your own names"),
        (say("Under Deck on the staff pages, give the pictures your set's names and photos."),),
        "star",
    ),
)


@dataclass(frozen=True)
class GettingPieces:
    store: Store
    games: Catalog
    devices: DeviceState

    def menu(self, back: Scene) -> Scene:
        answers = [
            Action(Label("phone", say("PDFs to my phone")), lambda: self._to_phone(menu)),
            Action(Label("stick", say("PDFs to a USB stick")), lambda: self._to_stick(menu)),
            Action(
                Label("shop", say("Shop-bought dominoes")), lambda: Walkthrough(_SHOP_BOUGHT, menu)
            ),
        ]
        hint = say("Print them on card, and put a sticker on each.")
        menu = Choice(GET_THE_PIECES.text, answers, back, hint=hint)
        return menu

    def _to_phone(self, back: Scene) -> Response:
        preferences = self.store.preferences
        if not access.own_address():
            note = Note(say("The table is not on a network yet."), say("Connect it first."))
            return (WifiMenus(preferences, back).open(), note) if self.devices.controls else note

        def address() -> Scene:
            return StaffAddress(preferences, access.open_pages(preferences), back, "/print")

        joining = hotspot.joining_pages(preferences)
        return (
            Pages(joining, back, Action(Label("next", say("Next")), address))
            if joining
            else address()
        )

    def _to_stick(self, back: Scene) -> Response:
        if not sticks():
            return Note(NO_STICK, tone=Tone.REFUSED)

        def written(fault: StickFault | None) -> Response:
            if fault:
                return back, Note(fault.why, tone=Tone.TROUBLE)
            lines = (
                say(
                    "They are in the folder “{folder}”. You can pull the stick out.", folder=FOLDER
                ),
                say("Print at actual size, and fold each piece over its sticker."),
            )
            return Walkthrough([Notice(say("The PDFs are on the stick"), lines, "star")], back)

        def write(paper: str) -> Scene:
            return Working(say("Writing the PDFs"), partial(self._write, paper), written, back)

        papers = Label("a4", "A4"), Label("letter", say("US Letter"))
        return Choice(say("Paper"), [Action(one, partial(write, one.key)) for one in papers], back)

    def _write(self, paper: str) -> StickFault | None:
        try:
            write_to_stick(
                FOLDER, {f"{game}-{paper}.pdf": self._pdf(game, paper) for game in self.games}
            )
        except StickFault as fault:
            return fault
        return None

    def _pdf(self, game: str, paper: str) -> bytes:
        """Prints in another process, because the table would never get ReportLab's memory back."""
        from tempfile import TemporaryDirectory

        options = ["--fold", "--paper", paper, "--data", str(self.store.data)]
        options += [] if self.devices.needs_tags else ["--codes"]
        with TemporaryDirectory() as folder:
            file = Path(folder) / "pieces.pdf"
            command = sys.executable, "-m", "mystery_table.cli", "print", game, "-o", str(file)
            commands.run(*command, *options, timeout=_LONGEST_PRINT)
            return file.read_bytes()
