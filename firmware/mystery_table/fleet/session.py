"""A table's exchange with the broker, for as long as one connection lasts."""

import logging
from time import monotonic

from mystery_engine.game import Malformed
from mystery_engine.phrase import say
from mystery_table.fleet import floor, shelves
from mystery_table.fleet.bindings import share_boxes
from mystery_table.fleet.connection import Connection, Lost, Message
from mystery_table.fleet.keeping import Keeping
from mystery_table.fleet.ledger import Ledger
from mystery_table.fleet.messages import FILTERS, Report, read_report, write_report
from mystery_table.fleet.results import Results
from mystery_table.fleet.settings import (
    TABLE_ID,
    LinkSettings,
    new_table_id,
    read_settings,
    table_id,
)
from mystery_table.store.fleet import Facts
from mystery_table.store.restoring import end_series
from mystery_table.store.store import Store

log = logging.getLogger(__name__)

POLL_SECONDS = 0.2
PATIENCE_SECONDS = 30
# A broker drops messages for a table that falls far behind, and does not say so.
REREAD_SECONDS = 3600


class Outdated(Exception):
    """The settings, the id or the whole database changed, so a new session is needed."""


class Session:
    def __init__(
        self, store: Store, settings: LinkSettings, address: tuple[str, int], run: str
    ) -> None:
        self._store, self._settings, self._run = store, settings, run
        self.id = table_id(store.preferences)
        # Any write that the link loses in a power cut is made again later. So it need not hold the
        # lock while a slow card syncs. The table's own writes are still synced.
        store.database.skip_syncs()
        self._topic, self._echo = f"tables/{self.id}", f"echo/{run}"
        self._facts, self._results = Facts(store.database), Results(store)
        self._ledger = Ledger(self._facts)
        self._revision = self._facts.revision()
        self._opened = self._file()
        self._data_version = self._tags_revision = -1
        self._published: Report | None = None
        # These filters have yet to be read to their end. It is None until the broker accepts us.
        self._unread: list[str] | None = None
        self._next_poll = self._heard_at = self._read_at = monotonic()
        # Other threads read this, so it is replaced and never changed. It is None until known.
        self.reports: dict[str, Report] | None = None
        self._reports: dict[str, Report] = {}
        # This is True once all of the broker's retained messages have been read.
        self.caught_up = False
        will = write_report(Report(settings.name, run))
        self._connection = Connection(settings, address, (self._topic, will))
        self._keeping: Keeping | None = None

    def step(self) -> None:
        """Does one step, waiting at most `POLL_SECONDS`. Raises `Lost` or `Outdated`."""
        for message in self._connection.receive(max(0, self._next_poll - monotonic())):
            self._hear(message)
        now = monotonic()
        if self._connection.accepted and (
            self._unread is None or (not self._unread and now > self._read_at + REREAD_SECONDS)
        ):
            self._start_reading(now)
        if now >= self._next_poll:
            self._next_poll = now + POLL_SECONDS
            self._poll(now)
        # Publishing waits until all is read, and goes singly so as to see others' repairs.
        is_free = self._unread == [] and not self._connection.unacknowledged
        if is_free and (owed := self._ledger.next_due(now)):
            self._connection.publish(*owed)

    def clear(self, table: str) -> None:
        self._connection.publish(f"tables/{table}", b"")

    def close(self) -> None:
        if self._keeping:
            self._keeping.close()
        self._connection.close()

    def _start_reading(self, now: float) -> None:
        self._unread, self._heard_at, self._read_at = list(FILTERS), now, now
        self._connection.subscribe(self._echo)
        self._read(FILTERS[0])

    def _read(self, topics: str) -> None:
        """MQTT does not mark the last retained message, so we queue one of our own behind it."""
        self._connection.subscribe(topics)
        self._connection.publish(self._echo, topics.encode(), retain=False)

    def _hear(self, message: Message) -> None:
        self._heard_at = now = monotonic()
        try:
            if message.topic == self._echo:
                self._hear_echo(message.payload, now)
            elif message.topic == self._topic:
                self._hear_of_itself(message)
            elif self._keeping and message.topic.startswith(shelves.ROOT):
                self._keeping.hear(message, now)
            elif message.topic.startswith("tables/"):
                self._hear_of_table(message)
            else:
                self._check_not_restored()
                self._ledger.hear(message.topic, message.payload, now)
        except Malformed as error:
            log.warning("A message on %.100r was dropped: %s", message.topic, error)

    def _hear_echo(self, payload: bytes, now: float) -> None:
        if not self._unread or payload != self._unread[0].encode():
            return
        del self._unread[0]
        self.reports = self._reports
        if self._unread:
            self._read(self._unread[0])
        else:
            self.caught_up = True
            self._ledger.doubt(self._facts.topics(), now)
            # A backup holds names and the hash of the PIN, so it never travels in the clear.
            if self._settings.tls and not self._keeping:
                self._keeping = Keeping(self._store, self._connection, self.id)

    def _hear_of_table(self, message: Message) -> None:
        table = message.topic.removeprefix("tables/")
        reports = {other: report for other, report in self._reports.items() if other != table}
        if message.payload:
            reports[table] = read_report(message.topic, message.payload)
            self._facts.remember_table(table, reports[table].name)
        else:
            self._facts.forget_table(table)
        self._reports = reports
        if self.reports is not None:
            self.reports = reports

    def _hear_of_itself(self, message: Message) -> None:
        """Handles a report under this table's id: an echo, a late will, or a cloned table's."""
        if message.retained or (
            self._published and message.payload == write_report(self._published)
        ):
            return
        self._published = None
        if not message.payload:
            return
        report = read_report(message.topic, message.payload)
        # Only a clone can be online under another run. The table with the higher run gives way.
        if report.online and report.run < self._run:
            log.warning("Another table has this one's id, so this one takes a new id")
            new_table_id(self._store.preferences)
            # A copy of a card would go on with the original's series of backups.
            end_series(self._store.data)
            self._connection.close(with_will=False)
            raise Outdated

    def _poll(self, now: float) -> None:
        if self._unread != [] and now > self._heard_at + PATIENCE_SECONDS:
            raise Lost(say("The broker does not answer. Check that this user may read and write."))
        self._check_not_restored()
        data_version = self._store.database.others_revision
        if data_version != self._data_version:
            self._data_version = data_version
            self._check_settings()
            self._results.notice()
        self._share()
        if self._keeping:
            self._keeping.step(now)
        report = floor.own_report(self._store, self._run)
        if self._unread is not None and report != self._published:
            self._published = report
            self._connection.publish(self._topic, write_report(report))

    def _share(self) -> None:
        since, self._revision = self._revision, self._facts.revision()
        heard_of_boxes = any(one.startswith("boxes/") for one in self._facts.topics(since))
        revision = self._store.tags.revision()
        if heard_of_boxes or revision != self._tags_revision:
            is_done = share_boxes(self._store, self.id, self._settings.name)
            self._tags_revision = revision if is_done else -1
        self._ledger.make_due(self._facts.topics(since))

    def _check_settings(self) -> None:
        preferences = self._store.preferences
        if (read_settings(preferences), preferences.get(TABLE_ID)) != (self._settings, self.id):
            raise Outdated

    def _check_not_restored(self) -> None:
        """Detects a restore, which lowers the revision, or a recovery, which swaps the file."""
        if self._file() != self._opened or self._facts.revision() < self._revision:
            raise Outdated

    def _file(self) -> int | None:
        try:
            return self._store.database.path.stat().st_ino
        except OSError:
            return None
