"""Links tables by a code that is confirmed on both screens."""

from collections.abc import Callable
from functools import partial

from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.fleet.network import Network
from mystery_table.fleet.own_broker import NO_NETWORK
from mystery_table.fleet.pairing import Inviting, Joining, Pairing
from mystery_table.fleet.settings import (
    TABLE_ID,
    BadSetting,
    LinkSettings,
    read_settings,
    save_settings,
)
from mystery_table.store.fleet import Facts
from mystery_table.store.store import Store
from mystery_table.table.choice import Choice
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.staff.wifi import WifiMenus
from mystery_table.views import Label, Note, Notice, Tone

ADD, JOIN = say("Add a table"), say("Join a table")


class OtherTables:
    def __init__(self, store: Store, network: Network, back: Scene) -> None:
        self._store, self._network, self._back = store, network, back
        self._then: Callable[[], Response] | None = None

    def menu(self) -> Scene:
        settings = read_settings(self._store.preferences)
        items = [
            Action(
                Label("add", ADD, say("On the table that you have had longer")),
                partial(self._pair, Inviting, JOIN),
            )
        ]
        if not settings.is_usable:
            items.append(
                Action(
                    Label("join", JOIN, say("On the new table")), partial(self._pair, Joining, ADD)
                )
            )
        if settings.broker:
            items.append(Action(Label("leave", say("Unlink this table")), self.ask_to_leave))
        return Choice(say("Other tables"), items, self._back, hint=self._state(settings))

    def join(self, then: Callable[[], Response]) -> Response:
        """Joins a table on the way to something that needs the link."""
        self._then = then
        return self._pair(Joining, ADD)

    def _state(self, settings: LinkSettings) -> Text:
        if not settings.broker:
            return say("Linked tables share boxes, leaders and backups.")
        if not settings.is_usable:
            return say("A backup does not bring the link back. Join a table again.")
        if not settings.tls:
            return say("This link is not encrypted, so it carries no backups.")
        others = Facts(self._store.database).tables_besides(self._store.preferences.get(TABLE_ID))
        return say_n("Linked with {n} table.", "Linked with {n} tables.", max(1, len(others)))

    def _pair(self, side: type[Pairing], other_choice: Text) -> Response:
        if not self._network.addresses():
            menus = WifiMenus(self._store.preferences, self.menu())
            return menus.open(), Note(NO_NETWORK, say("Put both tables on the same network."))
        pairing = side(self._network, read_settings(self._store.preferences))
        return Comparing(pairing, other_choice, self)

    def finish(self, link: LinkSettings, other: str) -> Response:
        try:
            save_settings(self._store.preferences, link)
        except BadSetting as error:
            return self.failed(error.why)
        if self._then:
            return self._then()
        return self.menu(), Note(say("Linked with {table}.", table=other), tone=Tone.GOOD)

    def failed(self, why: Text) -> Response:
        return self.menu(), Note(say("The tables were not linked."), why, Tone.TROUBLE)

    def ask_to_leave(self) -> Scene:
        def leave() -> Response:
            name = read_settings(self._store.preferences).name
            save_settings(self._store.preferences, LinkSettings(name))
            return self.menu(), Note(say("This table is on its own."), tone=Tone.GOOD)

        lines = (say("It keeps its games and the boxes that it knows."),)
        sure = Action(Label("unlink", say("Unlink")), leave, settles=True)
        return Pages([Notice(say("Unlink this table?"), lines)], self.menu(), sure)


class Comparing(Scene):
    def __init__(self, pairing: Pairing, other_choice: Text, menus: OtherTables) -> None:
        self._pairing, self._other_choice, self._menus = pairing, other_choice, menus
        self.game = menus.menu().game
        # The thread's code is taken up only between presses, so OK confirms what was shown.
        self._code, self._confirmed = "", False

    def view(self) -> Notice:
        other = self._pairing.other
        if not self._code:
            step = say(
                "In its staff menu, choose Other tables, then {choice}.", choice=self._other_choice
            )
            lines = (step, say("Put both tables on the same network."))
            return Notice(say("Go to the other table"), lines, "lantern")
        if self._confirmed:
            return Notice(self._code, (say("Now confirm it on {table}.", table=other),), "lantern")
        return Notice(self._code, (say("Does {table} show this same code?", table=other),))

    def actions(self) -> dict[Button, Action]:
        if not self._code or self._confirmed:
            return {Button.UNDO: Action(Label("back", say("Back")), self._cancel)}
        return {
            Button.UNDO: Action(Label("different", say("No")), self._cancel),
            Button.OK: Action(Label("same", say("Yes")), self._confirm, settles=True),
        }

    def on_time(self, seconds: float) -> Response:
        pairing = self._pairing
        pairing.keep_going()
        self._code = pairing.code
        if link := pairing.linked:
            return self._menus.finish(link, pairing.other)
        return self._menus.failed(pairing.problem) if pairing.problem else None

    def _confirm(self) -> None:
        self._confirmed = True
        self._pairing.confirm()

    def _cancel(self) -> Scene:
        self._pairing.cancel()
        return self._menus.menu()
