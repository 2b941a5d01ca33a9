"""The screens of a built table's set-up, which the virtual table never shows."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from mystery_engine.phrase import say
from mystery_hardware.display_settings import Spot
from mystery_hardware.sound_cards import Socket, SoundCard
from mystery_table.cafe import hotspot
from mystery_table.computer.settings_options import Settings
from mystery_table.computer.upgrades import Progress, Upgrades
from mystery_table.computer.wifi import HOTSPOT, Network, State
from mystery_table.table.attract import Attracting
from mystery_table.table.date_entry import ask_date
from mystery_table.table.first_boot.steps import SetUp
from mystery_table.table.first_boot.wired import PATIENCE, TryingLight
from mystery_table.table.flow import Flow
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Scene
from mystery_table.table.staff.text_entry import TextEntry
from mystery_table.table.staff.upgrade import page_for, upgrade
from mystery_table.table.staff.web_pages import StaffAddress
from mystery_table.table.staff.wifi import WifiMenus

EXAMPLE_DAY = datetime(2027, 9, 13, 16, 30)


class ExampleControls:
    """A table with a keyboard-style reader and three outputs. It changes nothing."""

    settings = Settings()

    def __init__(self) -> None:
        self.lines: list[tuple[str, str]] = []

    def use(self, settings: Settings) -> None:
        self.settings = settings

    def save(self) -> bool:
        return True

    def last_touch(self) -> Spot | None:
        return None

    def reader_name(self) -> str:
        return "PC/SC reader ACS ACR122U PICC Interface 00 00"

    def typed_lines(self) -> list[tuple[str, str]]:
        lines, self.lines = self.lines, []
        return lines

    def sound_cards(self) -> list[SoundCard]:
        names = {"Device": Socket.USB, "Headphones": Socket.JACK, "vc4hdmi": Socket.HDMI}
        return [SoundCard(name, socket) for name, socket in names.items()]

    def has_pins(self) -> bool:
        return True

    def wired_presses(self) -> int:
        return 0

    def stand_is_closed(self) -> bool:
        return False

    def shine(self) -> None:
        """It has no light."""


def set_up_scenes(flow: Flow) -> Iterator[Scene]:
    controls, home, preferences = ExampleControls(), flow.home(), flow.store.preferences
    set_up = SetUp(controls, flow.devices, flow.store)
    yield set_up.first_boot(flow.staff_area.lock, lambda: home)
    yield (offer := flow.staff_area.offer_tagging(home))
    yield _picked(offer, "pieces", "shop")
    yield StaffAddress(preferences, "k7mp-x3rd-9tsa", home)
    yield (menu := set_up.menu(home))
    yield from (_picked(menu, key) for key in ("touch", "turn", "sound", "time-zone"))
    yield _picked(menu, "sound", "Device")
    for part in "buttons", "stand":
        yield _picked(menu, part)
        yield _picked(menu, part, "yes")
    if isinstance(unfelt := _picked(menu, "buttons", "yes").on_time(PATIENCE), Scene):
        yield unfelt
    yield TryingLight(controls, lambda: home, home)
    yield from (ask_date((part,), lambda _: None, home, EXAMPLE_DAY) for part in ("day", "minute"))
    yield _picked(menu, "time-zone", "America")
    yield _picked(menu, "time-zone", "America", "M")
    yield (reader := _picked(menu, "reader"))
    for lines in (["04A1B2C3"], ["04A1B2C4", "04A1B2C5"]):
        controls.lines = [("", line) for line in lines]
        reader.on_time(0)
        yield reader

    name = "mystery-table-4f2a"
    menus = WifiMenus(preferences, home)
    yield menus.menu(State(has_wifi=True, has_cable=False, profile=HOTSPOT, name=name))
    names = ("Café Misterio", "The Haunted Bakery Guest Network", "Upstairs")
    yield menus.networks(home, [Network(name, 80 - 25 * at) for at, name in enumerate(names)])
    entry = TextEntry(say("Wi-Fi password"), 63, lambda _: None, home)
    entry.on_typed("Zoinks & jinkies")
    yield entry
    pages = [hotspot.joining_page(name, "k7mp-x3rd-9tsa")]
    yield Pages(pages, home)
    yield Attracting(flow.usage, flow.games, flow.store.preferences, lambda: pages, lambda _: None)

    yield upgrade(Upgrades(flow.store.data, Path(flow.store.data, "no-upgrade-yet")), home)
    for progress in (
        Progress("working"),
        Progress("done", "1.1.0", reboot=True),
        Progress("failed", cause="needs-network"),
    ):
        yield Pages([page_for(progress)], home)


def _picked(scene: Scene, *keys: str) -> Scene:
    for key in keys:
        response = scene.on_pick(key)
        following = response[0] if isinstance(response, tuple) else response
        scene = following if isinstance(following, Scene) else scene
    return scene
