"""The staff menu. A visit to it lasts from the PIN until staff leave."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.backups.elsewhere import safety
from mystery_table.cafe.boxes.tagging import keep_place
from mystery_table.cafe.staff_lock import Lock
from mystery_table.computer import date
from mystery_table.fleet.network import Network
from mystery_table.play.missing_pieces import reported
from mystery_table.play.playable import Catalog
from mystery_table.store.errors import NotSaved
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table.boxes.menus import BoxMenus
from mystery_table.table.choice import Choice
from mystery_table.table.device_state import DeviceState
from mystery_table.table.first_boot.place import choose_language, set_date
from mystery_table.table.first_boot.steps import SetUp
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.house_rules import house_rules
from mystery_table.table.reporting import reports_for_staff
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.sound_and_motion import sound_and_motion
from mystery_table.table.staff.backups import backups
from mystery_table.table.staff.gate import NewCard, new_pin, way_in
from mystery_table.table.staff.getting_pieces import GET_THE_PIECES, GettingPieces
from mystery_table.table.staff.hardware_test import HardwareTest
from mystery_table.table.staff.restoring import restore
from mystery_table.table.staff.upgrade import Upgrading, upgrade
from mystery_table.table.staff.upkeep import shut_down
from mystery_table.table.staff.usage import usage
from mystery_table.table.staff.web_pages import web_pages
from mystery_table.table.staff.wifi import WifiMenus
from mystery_table.views import Label, Menu, Note, Tone

# A visit ends after this many seconds without a tap or a press.
PATIENCE, PATIENCE_WITH_BOXES = 2 * 60, 10 * 60


class Staff:
    def __init__(
        self,
        store: Store,
        origin: Origin,
        games: Catalog,
        devices: DeviceState,
        leave: Callable[[Scene], Scene],
    ) -> None:
        """`leave` gives the players' scene that a staff scene interrupted."""
        self._store, self._origin, self._leave = store, origin, leave
        self.lock, self._games, self._devices = Lock(store, origin), games, devices
        self._boxes = BoxMenus(store, games, virtual=origin is not Origin.TABLE)
        self._pieces = GettingPieces(store, games, devices)
        # This is None while there is no visit.
        self.patience: float | None = None

    def first(self, home: Scene) -> Scene:
        """Starts a new table's set-up, or resumes any tagging or upgrade that was under way."""
        if (set_up := self._set_up) and self.lock.is_new:
            self.patience = math.inf
            return set_up.first_boot(self.lock, partial(self.offer_tagging, home))
        upgrades = self._devices.upgrades
        tagging = (
            self._boxes.first(home, self._getting_pieces) if self._devices.needs_tags else home
        )
        scene = Upgrading(upgrades, home) if upgrades and upgrades.busy else tagging
        if scene is not home:
            self.patience = PATIENCE_WITH_BOXES
        return scene

    def offer_tagging(self, home: Scene) -> Scene:
        if not self._devices.needs_tags:
            return home
        self.patience = PATIENCE_WITH_BOXES
        game = min(self._games.values(), key=lambda game: len(game.piece_set.shipped()))
        count = len(game.piece_set.shipped())
        hint = say(
            "Start with {game}: it takes only {count} stickers.", game=game.title, count=count
        )
        answers = [
            Action(Label("tag", say("Tag my pieces")), partial(self._boxes.tagging, home)),
            Action(GET_THE_PIECES, lambda: self._pieces.menu(offer)),
            Action(Label("not-now", say("Not now")), lambda: home),
            Action(
                Label("restore", say("Restore a backup")),
                lambda: restore(self._store, self._devices, offer),
            ),
        ]
        offer = Choice(say("Tag your box"), answers, None, hint=hint)
        return offer

    def walked_away(self) -> None:
        """Ends a visit. Its tagging is dropped too, or the next start would hand it to a guest."""
        self.patience = None
        with suppress(NotSaved):
            keep_place(self._store, None)

    def gate(self, back: Scene) -> Scene:
        self.patience = PATIENCE
        return way_in(self.lock, self._store.tags, partial(self.menu, back), back)

    def menu(self, back: Scene) -> Scene:
        """Returns the menu. The caller has already checked the card or the PIN."""
        store, preferences, boxes = self._store, self._store.preferences, self._boxes

        def item(key: str, text: Text, opens: Callable[[Scene], Response]) -> Action:
            return Action(Label(key, text), lambda: opens(menu))

        def unhurried(opens: Callable[[Scene], Scene], back: Scene) -> Scene:
            self.patience = PATIENCE_WITH_BOXES
            return opens(back)

        # The date comes first only while it needs setting.
        is_undated = self._devices.controls and not date.is_known()
        dating = item("date", say("Set the date"), lambda at: set_date(lambda: self.menu(back), at))

        def reports(at: Scene) -> Scene:
            self.patience = PATIENCE_WITH_BOXES
            return reports_for_staff(store, self._games, at, partial(self.menu, back))

        items = [
            *([item("reports", say("Reported missing"), reports)] if reported(store) else []),
            *([dating] if is_undated else []),
            item("check", say("Box check"), partial(unhurried, boxes.check)),
            item("replace", say("Replace a piece"), partial(unhurried, boxes.replace)),
            item("missing", say("A piece is missing"), partial(unhurried, boxes.mark_missing)),
            item("tag", say("Tagging"), partial(unhurried, boxes.tagging)),
            item("pieces", GET_THE_PIECES.text, partial(unhurried, self._pieces.menu)),
            item("hardware", say("Hardware test"), partial(HardwareTest, self._devices)),
            item("house-rules", say("House rules"), partial(house_rules, self._games, preferences)),
            item("language", say("Language"), self._language),
            item("volume", say("Volume"), partial(sound_and_motion, preferences)),
            *(
                item(*own)
                for game in self._games.values()
                for mode in game.ways_to_play
                for own in scenes_of(mode).staff_items(preferences)
            ),
            item("usage", say("Usage"), partial(usage, store, self._origin, self._games)),
            item("web", say("Web pages"), partial(web_pages, preferences)),
            item("card", say("New staff card"), partial(NewCard, store.tags)),
            item("pin", say("Change the PIN"), self._change_pin),
            item(
                "backup", say("Backup"), partial(unhurried, partial(backups, store, self._devices))
            ),
            *(
                item(key, text, partial(unhurried, opens))
                for key, text, opens in self._of_a_built_table()
            ),
            item("shut-down", say("Shut down"), partial(shut_down, self._devices.power_off)),
        ]
        self.patience = PATIENCE
        menu = StaffMenu(self, items, back, self._leave)
        return menu

    @property
    def _set_up(self) -> SetUp | None:
        controls = self._devices.controls
        return SetUp(controls, self._devices, self._store) if controls else None

    def _of_a_built_table(self) -> Iterator[tuple[str, Text, Callable[[Scene], Scene]]]:
        if set_up := self._set_up:
            yield "wifi", say("Wi-Fi"), lambda back: WifiMenus(self._store.preferences, back).open()
            yield "set-up", say("Set-up"), set_up.menu
        if network := self._devices.network:
            yield "tables", say("Other tables"), partial(self._other_tables, network)
        if upgrades := self._devices.upgrades:
            yield "upgrade", say("Upgrade"), partial(upgrade, upgrades)

    def _other_tables(self, network: Network, back: Scene) -> Scene:
        # This is imported late, because TLS and MQTT would slow every launch.
        from mystery_table.table.staff.other_tables import OtherTables

        return OtherTables(self._store, network, back).menu()

    def warning(self) -> Text:
        """Tells staff, at each visit, for as long as a dead card would lose something."""
        said, is_safe = safety(self._store)
        return "" if is_safe else said

    def _getting_pieces(self, welcome: Scene) -> Scene:
        """Asks for the PIN, because a guest may meet the welcome, and this opens the pages."""
        return way_in(self.lock, self._store.tags, partial(self._pieces.menu, welcome), welcome)

    def _language(self, back: Scene) -> Scene:
        return choose_language(self._store.preferences, lambda: back, back)

    def _change_pin(self, back: Scene) -> Scene:
        def change(pin: str) -> Response:
            self.lock.set_pin(pin)
            return back, Note(say("The PIN is set."), tone=Tone.GOOD)

        return new_pin(change, back)


class StaffMenu(Choice):
    def __init__(
        self, staff: Staff, items: list[Action], back: Scene, leave: Callable[[Scene], Scene]
    ) -> None:
        hint = say("The game is paused.") if back.game else ""
        super().__init__(say("Staff menu"), items, back, hint=hint)
        self._staff, self._leave = staff, leave
        self._warning = staff.warning()

    def view(self) -> Menu:
        view = super().view()
        return replace(view, hint=self._warning or view.hint)

    def actions(self) -> dict[Button, Action]:
        leave = Action(Label("back", say("Leave")), partial(self._leave, self))
        return {**super().actions(), Button.UNDO: leave}

    def on_time(self, seconds: float) -> Response:
        self._staff.patience, self._warning = PATIENCE, self._staff.warning()
        return None
