"""Lets staff into their menu, and sets the PIN and the card that open it."""

import math
from collections.abc import Callable
from functools import partial
from string import digits

from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.cafe.staff_lock import PIN_LENGTH, Lock
from mystery_table.store.tags import Tagged, Tags
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Pin, Tone, View


class PinPad(Scene):
    def __init__(
        self, title: Text, hint: Text, done: Callable[[str], Response], back: Scene
    ) -> None:
        self._title, self._hint, self._done, self._back = title, hint, done, back
        self.game = back.game
        self._entered, self._cursor = "", 0

    def view(self) -> View:
        return Pin(self._title, len(self._entered), PIN_LENGTH, self._cursor, self._hint)

    def actions(self) -> dict[Button, Action]:
        erase = Action(Label("erase", say("Erase")), self._erase)
        return {
            Button.LEFT: Action(Label("previous", say("Previous")), partial(self._turn, -1)),
            Button.RIGHT: Action(Label("next", say("Next")), partial(self._turn, 1)),
            Button.OK: Action(Label("choose", say("Choose")), partial(self._add, self._cursor)),
            Button.UNDO: erase if self._entered else going_back(self._back),
        }

    def on_pick(self, key: str) -> Response:
        return self._add(int(key)) if key in set(digits) else None

    def on_typed(self, character: str) -> Response:
        return self.on_pick(character)

    def _turn(self, by: int) -> None:
        self._cursor = (self._cursor + by) % 10

    def _erase(self) -> None:
        self._entered = self._entered[:-1]

    def _add(self, digit: int) -> Response:
        # The cursor goes back to 0, or it would give the digit away.
        self._entered, self._cursor = f"{self._entered}{digit}", 0
        if len(self._entered) < PIN_LENGTH:
            return None
        pin, self._entered = self._entered, ""
        return self._done(pin)


class Gate(PinPad):
    """Asks for the PIN. During the wait after wrong tries, the staff card still works."""

    def __init__(self, lock: Lock, tags: Tags, inside: Callable[[], Scene], back: Scene) -> None:
        hint = say("Tap the staff card, or enter the PIN.")
        super().__init__(say("Staff only"), hint, self._try, back)
        self._lock, self._tags, self._inside = lock, tags, inside

    def view(self) -> View:
        if not (seconds := math.ceil(self._lock.wait)):
            return super().view()
        wait = (
            say_n("Try again in {n} minute.", "Try again in {n} minutes.", math.ceil(seconds / 60))
            if seconds > 60
            else say_n("Try again in {n} second.", "Try again in {n} seconds.", seconds)
        )
        return Notice(say("Too many wrong PINs"), (wait, say("The staff card still works.")), "key")

    def actions(self) -> dict[Button, Action]:
        return {Button.UNDO: going_back(self._back)} if self._lock.wait else super().actions()

    def on_pick(self, key: str) -> Response:
        return None if self._lock.wait else super().on_pick(key)

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        if not self._tags.is_staff_card(uid):
            return Note(say("That is not the staff card."), tone=Tone.REFUSED)
        self._lock.admit()
        return self._inside()

    def _try(self, pin: str) -> Response:
        if self._lock.try_pin(pin):
            return self._inside()
        return Note(say("That is not the PIN."), tone=Tone.REFUSED)


class NewCard(Scene):
    def __init__(self, tags: Tags, then: Scene) -> None:
        self._tags, self._then, self.game = tags, then, then.game

    def view(self) -> Notice:
        lines = (
            say("Any spare tag will do. It opens the staff menu without the PIN."),
            say("An earlier staff card stops working."),
        )
        return Notice(say("Tap the new staff card"), lines, "key")

    def actions(self) -> dict[Button, Action]:
        return {Button.UNDO: Action(Label("back", say("Not now")), lambda: self._then)}

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        if tagged:
            return Note(say("That is a game piece."), say("Use a spare tag."), Tone.REFUSED)
        self._tags.set_staff_cards([uid])
        return self._then, Note(say("That is now the staff card."), tone=Tone.GOOD)


def new_pin(chosen: Callable[[str], Response], back: Scene) -> Scene:
    """Asks twice, since the digits are never shown."""

    def confirm(pin: str, again: str) -> Response:
        if pin == again:
            return chosen(pin)
        return first, Note(say("The two PINs differ."), say("Please start again."), Tone.REFUSED)

    def ask_again(pin: str) -> Scene:
        return PinPad(say("Enter it once more"), "", partial(confirm, pin), first)

    first = PinPad(say("Choose a staff PIN"), say("Keep it from the guests."), ask_again, back)
    return first


def way_in(lock: Lock, tags: Tags, inside: Callable[[], Scene], back: Scene) -> Scene:
    lock.refresh()
    if lock.has_pin:
        return Gate(lock, tags, inside, back)
    title = say("No staff PIN yet")
    if not lock.can_claim:
        how = say(
            "Staff: put an empty file called mystery-table-reset.txt on the table's memory card,"
            " or run: mystery-table staff reset"
        )
        return Pages([Notice(title, (how, say("No game is lost.")), "key")], back)

    def claim(pin: str) -> Response:
        lock.claim(pin)
        return NewCard(tags, inside()), Note(say("The PIN is set."), tone=Tone.GOOD)

    lines = (
        say("This is for the staff, or whoever owns the table."),
        say("For 12 hours, the first screen will tell everybody that a PIN was set."),
    )
    start = Action(Label("set-pin", say("Set a PIN")), lambda: new_pin(claim, back))
    return Pages([Notice(title, lines, "key")], back, start)
