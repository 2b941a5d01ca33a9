"""Real time until open pages tell of an outage, and until they are live again after it.

Run it as `python -m tests.web.freshness`. It needs Chromium and Mosquitto.
"""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from mystery_table.cafe import access
from mystery_table.store.store import Store
from tests.web.browser import chromium
from tests.web.cafe import PASSWORD
from tests.web.outages import Room


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        closing(Store(Path(folder) / "data")) as store,
        chromium() as browser,
        Room() as room,
    ):
        access.set_password(store.preferences, PASSWORD)
        for name, outage in room.open(browser, store).outages.items():
            began = monotonic()
            outage.start()
            room.expect_told(outage)
            told = monotonic()
            outage.end()
            room.expect_all_well()
            print(f"{name:8} told in {told - began:4.1f} s, live in {monotonic() - told:4.1f} s")


if __name__ == "__main__":
    main()
