"""Opens the SQLite file, checks its version, and makes writes that happen wholly or not at all."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from mystery_table.files import DRAFT, put
from mystery_table.store.errors import Damaged, NotSaved, StoreError, TooNew
from mystery_table.store.lock import locked
from mystery_table.store.restoring import check_not_restoring

FILE = "table.sqlite3"
# Versions 2 and 3 added the seals and the totals, which `converting` fills.
VERSION = 3
SIGNATURE, PAGE = b"SQLite format 3\0", 4096
# A process that finds damage leaves this file, so that the table checks the whole database.
SUSPECT = ".suspect"
# A write waits this many seconds for another process's. An SD card can take a second over one.
BUSY = 2.0
# The table and its pages may both find an older database, and then one waits for the other.
_BUSY_UPGRADING = 600.0
# These are KiB. The usual 2 MB fill up with old games, which the system caches too.
_CACHE, _LARGE_CACHE = 256, 8192
# SQLite has no error codes for these kinds of damage.
_CUT, _BLANK = "it is cut short", "it holds no table's data"
_GARBLED = ("unsupported file format", "malformed JSON", _CUT, _BLANK)


class Database:
    def __init__(self, path: Path, schema: Iterable[str] = (), *, read_only: bool = False) -> None:
        """A read-only database needs no free disk, and reads as empty if its file is missing."""
        self.path, self.read_only = path, read_only
        self.before_commit: Callable[[sqlite3.Connection], None] = lambda db: None
        tables = "\n".join(schema)
        try:
            self._db = _reader(path, tables) if read_only else _writer(path, tables)
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise self._failure(error, "opened") from error

    @property
    def revision(self) -> tuple[int, int]:
        """Returns a value that changes after any write, by this process or another."""
        return self._db.total_changes, self.others_revision

    @property
    def others_revision(self) -> int:
        """Returns a value that changes after a write by another connection."""
        return int(self.read("PRAGMA data_version")[0][0])

    @property
    def version(self) -> int:
        return int(self.read("PRAGMA user_version")[0][0])

    def skip_syncs(self) -> None:
        """Stops waiting for the disk. Use it only if writes lost in a power cut are made again."""
        self.read("PRAGMA synchronous = NORMAL")

    def try_writing(self) -> None:
        """Raises `NotSaved` if writes fail, since SQLite opens a read-only file silently."""
        with self.writing() as db:
            db.execute(f"PRAGMA user_version = {VERSION}")

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._failure(error, "read") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Runs one transaction. When the block has ended without an error, it is on the disk."""
        try:
            self._db.execute("BEGIN IMMEDIATE")
            check_not_restoring(self.path.parent)
            yield self._db
            self.before_commit(self._db)
            self._commit()
        except sqlite3.Error as error:
            raise NotSaved(str(self._failure(error, "written"))) from error
        finally:
            if self._db.in_transaction:
                with suppress(sqlite3.Error):
                    self._db.execute("ROLLBACK")

    @contextmanager
    def writing_much(self) -> Iterator[sqlite3.Connection]:
        """Is `writing` with a larger cache, so that a page is not written again and again."""
        self.read(f"PRAGMA cache_size = -{_LARGE_CACHE}")
        try:
            with self.writing() as db:
                yield db
        finally:
            self.read(f"PRAGMA cache_size = -{_CACHE}")

    def check(self, table: str = "") -> None:
        """Reads every page and index, of one table or of all. All take longer with more games."""
        if self.read("PRAGMA page_size")[0][0] != PAGE:
            raise self.damage(_BLANK)
        if (found := self.read(f"PRAGMA integrity_check({table or 1})")[0][0]) != "ok":
            raise self.damage(" ".join(found.split()))

    def damage(self, cause: object) -> Damaged:
        """Returns the error to raise, and has the table check the whole database."""
        suspect(self.path)
        return Damaged(f"{self.path} is damaged: {cause}")

    def copy_to(self, path: Path) -> None:
        """Copies the data in one transaction, so others who have `path` open see all or none."""

        def unless_busy(status: int, _left: int, _pages: int) -> None:
            # Python would try again for ever.
            if status == sqlite3.SQLITE_BUSY:
                raise NotSaved(f"{path} cannot be written: another program is writing to it")

        try:
            with closing(sqlite3.connect(path, timeout=BUSY)) as copy:
                self._db.backup(copy, progress=unless_busy)
        except sqlite3.Error as error:
            raise self._failure(error, f"copied to {path}") from error

    def close(self) -> None:
        self._db.close()

    def _commit(self) -> None:
        try:
            self._db.execute("COMMIT")
        except sqlite3.Error as error:
            # When only the sync fails, the write stays in the journal, and a crash would bring back
            # a move that the players were told was not saved. So it is overwritten.
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_IOERR:
                with suppress(sqlite3.Error):
                    self._db.execute(f"PRAGMA user_version = {VERSION}")
            raise

    def _failure(self, error: Exception, done: str) -> StoreError:
        if _means_damage(error):
            return self.damage(error)
        return StoreError(f"{self.path} cannot be {done}: {error}")


def suspect(path: Path) -> None:
    if path.name == FILE:
        with suppress(OSError):
            path.with_name(SUSPECT).touch()


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _means_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    garbled = isinstance(error, UnicodeDecodeError) or str(error) in _GARBLED
    return garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _writer(path: Path, tables: str) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        _create(path, tables)
    if journal_of(path).exists():
        # Closing a writable connection would merge a newer release's journal into its file.
        _connect(path, "mode=ro").close()
    db = _connect(path, "mode=rw")
    try:
        db.execute("PRAGMA journal_mode = WAL")
        # In WAL mode only FULL keeps a committed move through a power cut.
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        # A restore passes the whole database through the journal, which would stay that large.
        db.execute("PRAGMA journal_size_limit = 8388608")
        db.execute(f"PRAGMA cache_size = -{_CACHE}")
        if _version(db) < VERSION:
            db.execute(f"PRAGMA busy_timeout = {_BUSY_UPGRADING * 1000:.0f}")
            _set_up(db, tables)
            db.execute(f"PRAGMA busy_timeout = {BUSY * 1000:.0f}")
    except BaseException:
        db.close()
        raise
    return db


def _create(path: Path, tables: str) -> None:
    """Creates the file whole or not at all, so that an empty file can only mean damage."""
    # The name is fixed, because the table and its pages may both be creating the database.
    work = path.with_name(f"{DRAFT}database")
    try:
        with locked(work, wait=True):
            if not path.exists():
                draft = work / os.urandom(6).hex()
                with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                    db.executescript(f"PRAGMA page_size = {PAGE}; PRAGMA synchronous = OFF")
                    _set_up(db, tables)
                    db.execute("PRAGMA journal_mode = WAL")
                put(draft, path)
    except OSError:
        if not path.exists():
            raise
    shutil.rmtree(work, ignore_errors=True)


def _set_up(db: sqlite3.Connection, tables: str) -> None:
    _add_functions(db)
    db.executescript(f"BEGIN IMMEDIATE; {tables} PRAGMA user_version = {VERSION}; COMMIT;")


def _reader(path: Path, tables: str) -> sqlite3.Connection:
    db = _existing(path) if path.exists() else _empty(tables)
    if _version(db) < VERSION:
        # SQLite looks here for the tables that an older file lacks, until a writer has added them.
        with closing(_empty(tables)) as newer:
            db.execute("ATTACH ':memory:' AS newer")
            db.deserialize(newer.serialize(), name="newer")
    db.execute("PRAGMA query_only = ON")
    return db


def _empty(tables: str) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    _set_up(db, tables)
    return db


def _add_functions(db: sqlite3.Connection) -> None:
    db.create_function("crc32", 2, lambda text, start: zlib.crc32(text or b"", start))


def _existing(path: Path) -> sqlite3.Connection:
    journal = journal_of(path)
    try:
        # With no journal to merge, a writer changes nothing, and it removes its files on closing.
        return _connect(path, "mode=ro" if journal.exists() else "mode=rw")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
    # A full or read-only disk has no room for the journal's shared index, so nobody is writing.
    if journal.exists() and journal.stat().st_size:
        return _connect(path, "mode=ro&vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE")
    return _connect(path, "immutable=1")


def _connect(path: Path, how: str, first: str = "") -> sqlite3.Connection:
    _check_length(path)
    uri = f"{path.absolute().as_uri()}?{how}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=BUSY)
    # A garbled line should spoil only its own game, and not send all of them back to a backup.
    db.text_factory = lambda text: text.decode(errors="replace")
    _add_functions(db)
    try:
        db.execute(first)
        if _version(db) > VERSION:
            raise TooNew(f"{path} was made by a newer Mystery Table. Upgrade this one.")
        if _version(db) < 1:
            raise sqlite3.DatabaseError(_BLANK)
    except BaseException:
        db.close()
        raise
    return db


def _check_length(path: Path) -> None:
    """Detects a truncated file. SQLite would pad it, or take it for new and delete its journal."""
    size = path.stat().st_size
    # If a full disk took only part of a page, the journal may still hold all of it.
    if size < PAGE or (size % PAGE and not journal_of(path).exists()):
        raise sqlite3.DatabaseError(_CUT)


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchall()[0][0])
