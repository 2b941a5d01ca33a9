"""Restores a backup at the table, from a USB stick or from a linked table."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.backups.series import About
from mystery_table.computer.sticks import NO_STICK, sticks, takes_sticks
from mystery_table.fleet.network import Network
from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store
from mystery_table.table.choice import Choice
from mystery_table.table.device_state import DeviceState
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.working import Working
from mystery_table.views import Label, Note, Notice, Tone

if TYPE_CHECKING:
    from mystery_table.backups.on_sticks import Found
    from mystery_table.fleet.shelves import Held

# This fetches a backup if need be, and gives its file or its series. It runs on a thread.
Fetch = Callable[[], Path]
# The table takes a restore up within a second, and this scene goes with its old data.
_GIVE_UP = 30.0
_TRY_EARLIER = say("Restore the one before it? It may lack the last games.")


def restore(store: Store, devices: DeviceState, back: Scene) -> Scene:
    def from_stick() -> Response:
        if not takes_sticks():
            return Note(say("This table reads no sticks."), say("Use its Backup page."))
        if not sticks():
            return Note(NO_STICK, say("Then wait a few seconds."))
        return _look_on_sticks(partial(choose, store.data, back=menu), menu)

    items = [Action(Label("stick", say("From a USB stick")), from_stick)]
    if network := devices.network:
        label = Label("table", say("From another table"))
        items.append(Action(label, lambda: _from_tables(store, network, menu)))
    menu = Choice(say("Restore a backup"), items, back)
    return menu


def _from_tables(store: Store, network: Network, back: Scene) -> Response:
    # These are imported late, because TLS and MQTT would slow every launch.
    from mystery_table.fleet import fetching
    from mystery_table.fleet.connection import Lost
    from mystery_table.fleet.settings import read_settings
    from mystery_table.table.staff.other_tables import OtherTables

    data, settings = store.data, read_settings(store.preferences)

    def look() -> list[tuple[About, Fetch]] | Text:
        try:
            held = fetching.held_by_tables(network, settings)
        except Lost as lost:
            return lost.why
        return [(one.about, partial(fetch, one)) for one in held]

    def fetch(held: "Held") -> Path:
        try:
            return fetching.fetch(network, settings, held, data)
        except (Lost, OSError) as error:
            raise Malformed(str(error)) from error

    def offer(found: list[tuple[About, Fetch]] | Text) -> Response:
        if isinstance(found, list):
            return choose(data, found, back)
        return back, Note(say("No backup was found there."), found, Tone.TROUBLE)

    if not settings.is_usable:
        return OtherTables(store, network, back).join(partial(_from_tables, store, network, back))
    return Working(say("Looking for backups"), look, offer, back)


def offer_at_first_boot(data: Path, then: Callable[[], Scene], back: Scene) -> Scene:
    """Asks only if a stick that holds a backup is in. Otherwise it goes straight on."""

    def ask(found: Sequence[tuple[About, Fetch]]) -> Scene:
        return offer_to_restore(data, found, then, back) if found else then()

    return _look_on_sticks(ask, back) if sticks() else then()


def offer_to_restore(
    data: Path, found: Sequence[tuple[About, Fetch]], then: Callable[[], Scene], back: Scene
) -> Scene:
    answers = [
        Action(Label("restore", say("Restore a backup")), lambda: choose(data, found, menu)),
        Action(Label("new", say("Start as a new table")), then),
    ]
    hint = say("It brings back the games, the tags and the PIN.")
    menu = Choice(say("The USB stick has a backup"), answers, back, hint=hint)
    return menu


def _look_on_sticks(then: Callable[[list[tuple[About, Fetch]]], Response], back: Scene) -> Scene:
    def look() -> list["Found"]:
        from mystery_table.backups.on_sticks import found

        return found()

    def offer(found: list["Found"]) -> Response:
        return then([(about, partial(Path, path)) for about, path in found])

    return Working(say("Looking for backups"), look, offer, back)


def choose(data: Path, found: Sequence[tuple[About, Fetch]], back: Scene) -> Response:
    def confirm(about: About, fetch: Fetch) -> Scene:
        lines = (
            about.made,
            _detail(about),
            say("It replaces this table's games, tags and PIN. The wiring stays."),
        )
        return ask(Notice(say("Restore this backup?"), lines), fetch, or_earlier=False)

    def ask(question: Notice, fetch: Fetch, or_earlier: bool) -> Scene:
        def start() -> Scene:
            work = partial(_stage, data, fetch, or_earlier)
            return Working(say("Checking the backup"), work, partial(staged, fetch), menu)

        sure = Action(Label("restore", say("Restore")), start, settles=True)
        return Pages([question], menu, sure)

    def staged(fetch: Fetch, refusal: Text) -> Response:
        if refusal is _TRY_EARLIER:
            question = Notice(say("The latest copy is damaged"), (refusal,))
            return ask(question, fetch, or_earlier=True)
        if refusal:
            return menu, Note(say("The backup was not restored."), refusal, Tone.TROUBLE)
        return Restoring(menu)

    if not found:
        return back, Note(say("No backup was found there."))
    items = [
        Action(Label(f"backup {at}", about.made, _detail(about)), partial(confirm, about, fetch))
        for at, (about, fetch) in enumerate(found)
    ]
    menu = Choice(say("Which backup?"), items, back)
    return menu


def _detail(about: About) -> Text:
    if about.games is None:
        return about.table
    return say_n("{table}, {n} game", "{table}, {n} games", about.games, table=about.table)


def _stage(data: Path, fetch: Fetch, or_earlier: bool) -> Text:
    """Returns why the backup is not restored, or "" if it will be."""
    from mystery_table.backups.restoring import stage_kept

    path = None
    try:
        stage_kept(data, path := fetch(), or_earlier=or_earlier)
    except (Malformed, StoreError) as error:
        has_earlier = isinstance(error, Malformed) and path and path.is_dir() and not or_earlier
        return _TRY_EARLIER if has_earlier else str(error)[:90]
    return ""


class Restoring(Scene):
    def __init__(self, back: Scene) -> None:
        self._back, self._waited = back, 0.0

    def view(self) -> Notice:
        return Notice(say("Restoring"), (say("Leave the table switched on."),), "lantern")

    def actions(self) -> dict[Button, Action]:
        return {}

    def on_time(self, seconds: float) -> Response:
        self._waited += seconds
        return self._back if self._waited > _GIVE_UP else None
