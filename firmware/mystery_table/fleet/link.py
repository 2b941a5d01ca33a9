"""The thread that keeps a table in touch with the café. It runs beside the pages, not the game."""

import logging
import secrets
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from random import Random
from threading import Event, Thread

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table.fleet import floor
from mystery_table.fleet.connection import Lost
from mystery_table.fleet.network import Network
from mystery_table.fleet.own_broker import OwnBroker
from mystery_table.fleet.session import Outdated, Session
from mystery_table.fleet.settings import BadSetting, LinkSettings, read_settings
from mystery_table.store.errors import StoreError
from mystery_table.store.fleet import Facts
from mystery_table.store.store import Store

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 0.25, 5.0


class Link:
    def __init__(self, data: Path, network: Network | None = None) -> None:
        self._data = data
        self._run = secrets.token_hex(6)
        self._stopping = Event()
        self._broker, self._id = OwnBroker(network or Network(), self._stopping), ""
        self._thread = Thread(target=self._work, name="link", daemon=True)
        self._session: Session | None = None
        self._forgotten: SimpleQueue[str] = SimpleQueue()
        self._wait = FIRST_WAIT
        # This tells staff why there is no connection.
        self.problem: Text | None = None

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            # The thread may be waiting for an absent broker. Abandoning it loses nothing.
            self._thread.join(2)
        self._broker.stop()

    @property
    def runs_the_broker(self) -> bool:
        return self._broker.is_running

    @property
    def connected(self) -> bool:
        session = self._session
        return session is not None and session.reports is not None

    @property
    def caught_up(self) -> bool:
        session = self._session
        return session is not None and session.caught_up

    def floor(self, store: Store) -> list[floor.Place]:
        """Lists the tables. Any thread may call this, with a store of its own."""
        session = self._session
        return floor.places(store, session.reports if session else None)

    def forget(self, store: Store, table: str) -> None:
        """Takes a table off every floor page. It comes back if it ever reports again."""
        gone = (floor.Condition.OFFLINE, floor.Condition.UNKNOWN)
        if any(o.id == table and o.condition in gone and not o.here for o in self.floor(store)):
            Facts(store.database).forget_table(table)
            self._forgotten.put(table)

    def _work(self) -> None:
        while not self._stopping.is_set():
            try:
                self._attempt()
            except Outdated:
                self._wait = FIRST_WAIT
            except (Lost, BadSetting) as error:
                self._complain(error.why)
            except (Malformed, StoreError) as error:
                self._complain(str(error))
            except Exception:
                # Nobody is there to start the thread again.
                self._complain(say("The link failed. The log says why."), trace=True)
            # The wait is random, so that a café's tables do not all reconnect in the same instant.
            self._stopping.wait(self._wait * Random().uniform(0.5, 1))
            self._wait = min(2 * self._wait, LONGEST_WAIT)

    def _attempt(self) -> None:
        with closing(Store(self._data)) as store:
            settings = read_settings(store.preferences)
            if not settings.is_paired:
                self._broker.stop()
            if settings.broker:
                self._talk(store, settings)
            else:
                self.problem = None

    def _talk(self, store: Store, settings: LinkSettings) -> None:
        address = self._broker.address(settings) if settings.is_paired else settings.address
        self._session = session = Session(store, settings, address, self._run)
        if self._id not in ("", session.id):
            # A restore has brought another id, and the earlier one would stay on every floor.
            self._forgotten.put(self._id)
        self._id = session.id
        try:
            while not self._stopping.is_set():
                session.step()
                if self.connected:
                    self.problem, self._wait = None, FIRST_WAIT
                    while not self._forgotten.empty():
                        session.clear(self._forgotten.get())
        finally:
            self._session = None
            session.close()

    def _complain(self, problem: Text, trace: bool = False) -> None:
        if problem != self.problem:
            log.warning("%s", problem, exc_info=trace)
        self.problem = problem
