import signal
from contextlib import closing, contextmanager
from random import Random

from mystery_hardware.events import Button, Hold
from mystery_hardware.simulated.bench import Bench
from mystery_table.games.catalog import GAMES
from mystery_table.service.loop import Loop
from mystery_table.service.process import serve
from mystery_table.store.games import Origin
from mystery_table.store.status import read_status
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.virtual.headless import Offscreen


def test_damage_met_while_running_is_mended_and_sigterm_ends_the_table(tmp_path):
    messages, statuses = [], []

    def damage(database):
        database.read("PRAGMA wal_checkpoint(TRUNCATE)")
        size = database.path.stat().st_size
        # In place, and sparing the first page, as a failing card would.
        with database.path.open("r+b") as file:
            file.seek(4096)
            file.write(b"\xff" * (size - 4096))
        database.read("PRAGMA shrink_memory")

    def stop():
        if status := read_status(tmp_path):
            statuses.append(status)
            signal.raise_signal(signal.SIGTERM)

    @contextmanager
    def body(opened, clock, events):
        messages.append(opened.message)
        with closing(Bench(clock, events.put)) as bench:
            table = Table(Flow(opened.store, Origin.VIRTUAL, Random(1), GAMES), clock.now())
            devices = Offscreen(bench, (320, 240))
            if len(messages) == 1:
                damage(opened.store.database)
                events.put(Hold(Button.UNDO))
            else:
                devices.poll = stop
            yield Loop(table, devices, events, clock)

    serve(tmp_path, body, rest=0.001)
    assert [one and str(one.text) for one in messages] == [None, "The saved games were damaged."]
    assert not statuses[0].playing and read_status(tmp_path) is None
