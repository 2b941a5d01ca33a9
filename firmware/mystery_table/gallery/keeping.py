"""The screens of backups and of linking tables, which need a stick or a second table."""

from collections.abc import Iterator
from pathlib import Path

from mystery_table.backups.series import About
from mystery_table.fleet.network import Network
from mystery_table.fleet.pairing import Pairing
from mystery_table.fleet.settings import LinkSettings
from mystery_table.table.device_state import DeviceState
from mystery_table.table.flow import Flow
from mystery_table.table.scene import Scene
from mystery_table.table.staff import restoring
from mystery_table.table.staff.other_tables import JOIN, Comparing, OtherTables


class ExamplePairing(Pairing):
    """It uses no network, and never ends."""

    def __init__(self) -> None:
        self.other, self.code, self.linked, self.problem = "mystery-table-4f2a", "", None, None

    def confirm(self) -> None:
        pass

    def _exchange(self) -> LinkSettings:
        return LinkSettings()


def keeping_scenes(flow: Flow) -> Iterator[Scene]:
    home, data, network = flow.home(), flow.store.data, Network(list)
    found = [
        (About("2026-03-14 21:05", "mystery-table-4f2a", 1412), Path),
        (About("2026-03-01 09:30", "mystery-table-2026-03-01.zip"), Path),
    ]
    yield restoring.restore(flow.store, DeviceState(network=network), home)
    yield restoring.offer_to_restore(data, found, lambda: home, home)
    if isinstance(listed := restoring.choose(data, found, home), Scene):
        yield listed
        if isinstance(question := listed.on_pick("backup 0"), Scene):
            yield question
    yield restoring.Restoring(home)

    menus, pairing = OtherTables(flow.store, network, home), ExamplePairing()
    yield menus.menu()
    yield (comparing := Comparing(pairing, JOIN, menus))
    pairing.code = "482 913"
    comparing.on_time(0)
    yield comparing
    yield menus.ask_to_leave()
