"""Keeps the backups of two other tables, and hands this one's to the two that keep it."""

import logging
import shutil
from pathlib import Path

from mystery_table.backups import series
from mystery_table.backups.elsewhere import Place, copied_to, note_copy
from mystery_table.fleet import shelves
from mystery_table.fleet.connection import Connection, Message
from mystery_table.fleet.shelves import Download, Held
from mystery_table.store.fleet import Facts
from mystery_table.store.restoring import KEPT_FOR_OTHERS
from mystery_table.store.store import Store

log = logging.getLogger(__name__)

KEEPERS = 2
# A series outlasts its card, until this many others have been written to since.
MOST_SERIES = 8
LOOK_EVERY, RETRY = 1.0, 30.0


class Keeping:
    def __init__(self, store: Store, connection: Connection, table: str) -> None:
        self._data, self._facts = store.data, Facts(store.database)
        self._connection, self._id = connection, table
        self._shelves: dict[str, list[Held]] = {}
        self._own: dict[Path, Held] = {}
        self._listed: list[Held] | None = None
        self._download: Download | None = None
        self._look_at = 0.0
        # This says when a series that could not be fetched is tried again.
        self._failed: dict[str, float] = {}
        self._fetching = ""
        for topic in (
            *(shelves.shelf_topic("+"), shelves.ask_topic(table), shelves.ROLL_CALL),
            f"{shelves.parts_topic(table)}/+",
        ):
            connection.subscribe(topic)
        # No list is retained, because that of a table which has died would stay for ever.
        connection.publish(shelves.ROLL_CALL, b"{}", retain=False)

    def hear(self, message: Message, now: float) -> None:
        """Raises `Malformed` for a message that makes no sense."""
        topic, payload = message.topic, message.payload
        if topic == shelves.ROLL_CALL:
            self._listed = None
        elif topic == shelves.ask_topic(self._id):
            shelves.answer(self._connection, payload, self._folders())
        elif topic.startswith(shelves.shelf_topic("")):
            self._shelves[topic.rpartition("/")[2]] = shelves.read_shelf(topic, payload)
        elif self._download:
            try:
                self._download.hear(topic, payload)
            except FileNotFoundError:
                # A later state has replaced it, and will be listed in a moment.
                self.close()
            except OSError as error:
                self._give_up(error, now)

    def step(self, now: float) -> None:
        if now < self._look_at:
            return
        self._look_at = now + LOOK_EVERY
        try:
            self._list()
            self._fetch(now)
        except OSError as error:
            self._give_up(error, now)

    def close(self) -> None:
        if self._download:
            self._download.close()
        self._download = None

    def _folders(self) -> list[Path]:
        own = series.own_series(self._data)
        return [*([own] if own else []), *series.all_in(self._data / KEPT_FOR_OTHERS)]

    def _list(self) -> None:
        # This is read before the files, so that it never says more than they hold.
        progress, before, self._own = copied_to(self._data, Place.CARD), self._own, {}
        for folder in self._folders():
            files = shelves.files_in(folder)
            if folder in before and before[folder].files == files:
                self._own[folder] = before[folder]
            elif files and (about := series.about(folder)):
                is_own = folder.parent != self._data / KEPT_FOR_OTHERS
                self._own[folder] = Held(self._id, folder.name, is_own, about, files)
        if (held := list(self._own.values())) != self._listed:
            self._listed = held
            topic = shelves.shelf_topic(self._id)
            self._connection.publish(topic, shelves.write_shelf(held), retain=False)
        theirs = (one for shelf in self._shelves.values() for one in shelf if not one.own)
        if {(one.name, one.files) for one in held if one.own} & {
            (one.name, one.files) for one in theirs if one.holder != self._id
        }:
            note_copy(self._data, Place.TABLE, progress)

    def _fetch(self, now: float) -> None:
        if self._download:
            if not self._download.is_done:
                return self._download.check()
            self.close()
            self._prune()
        for held in (one for table in self._wards() for one in self._shelves.get(table, ())):
            folder = self._data / KEPT_FOR_OTHERS / held.name
            is_lacking = not all((folder / name).exists() for name, _ in held.files)
            if held.own and is_lacking and now >= self._failed.get(held.name, now):
                self._fetching = held.name
                self._download = Download(self._connection, self._id, held, folder)
                break
        return None

    def _wards(self) -> list[str]:
        """Returns the tables after this one, in a ring of their ids. Those that are off keep their
        places, so that the ring stays the same from day to day."""
        others = sorted(table for table, _ in self._facts.tables_besides(self._id))
        return sorted(others, key=lambda table: table < self._id)[:KEEPERS]

    def _prune(self) -> None:
        series.prune(self._data / KEPT_FOR_OTHERS / self._fetching, 2)
        others = [one for one in self._folders() if one.parent == self._data / KEPT_FOR_OTHERS]
        others.sort(key=lambda one: (one.name == self._fetching, one.stat().st_mtime))
        for folder in others[:-MOST_SERIES]:
            shutil.rmtree(folder)

    def _give_up(self, error: Exception, now: float) -> None:
        log.warning("The backup %s was not fetched: %s", self._fetching, error)
        self._failed[self._fetching] = now + RETRY
        self.close()
