"""The messages by which tables list the backups that they hold, and pass them on in parts."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from mystery_engine.game import Malformed
from mystery_table.backups import series
from mystery_table.files import put
from mystery_table.fleet.connection import Connection
from mystery_table.fleet.messages import FORMAT, read_document
from mystery_table.store.disk import drafts
from mystery_table.store.fleet import canonical
from mystery_table.store.recovery import has_room

ROOT = "copies/"
# A message here asks every table to list what it holds.
ROLL_CALL = f"{ROOT}roll-call"
PART = 256 * 1024
_PATIENCE = 15.0


class Held(NamedTuple):
    """The latest state of one series at one table."""

    holder: str
    name: str
    # This is True if the series is the holder's own.
    own: bool
    about: series.About
    # These are the names and the sizes of a full copy and of its changes.
    files: tuple[tuple[str, int], ...]


def shelf_topic(table: str) -> str:
    return f"{ROOT}shelf/{table}"


def ask_topic(table: str) -> str:
    return f"{ROOT}ask/{table}"


def parts_topic(asker: str) -> str:
    return f"{ROOT}part/{asker}"


def files_in(folder: Path) -> tuple[tuple[str, int], ...]:
    with suppress(OSError):
        return tuple((file.name, file.stat().st_size) for file in series.latest_files(folder))
    return ()


def write_shelf(held: list[Held]) -> bytes:
    return canonical({"format": FORMAT, "series": [one[1:] for one in held]}).encode()


def read_shelf(topic: str, payload: bytes) -> list[Held]:
    try:
        return list(_held(topic.rpartition("/")[2], read_document(payload)["series"]))
    except (LookupError, TypeError, ValueError, OverflowError):
        raise Malformed("it is no list of backups") from None


def _held(holder: str, rows: list[Any]) -> Iterator[Held]:
    for row in rows:
        match row:
            case [str(name), bool(own), [str(made), str(table), int(games)], [*pairs]]:
                files = tuple((str(file), int(size)) for file, size in pairs)
                if _is_fit(name, *(file for file, _ in files)) and len(files) == 2:
                    about = series.About(_shown(made), _shown(table), games)
                    yield Held(holder, name, own, about, files)
                    continue
        raise ValueError


def _shown(text: str) -> str:
    return "".join(filter(str.isprintable, text))[:64]


def _is_fit(name: str, *files: str) -> bool:
    """Only such names can be read or written, so no message reaches any other file."""
    return bool(series.NAME.fullmatch(name)) and all(map(series.FILE.fullmatch, files))


def answer(connection: Connection, payload: bytes, folders: list[Path]) -> None:
    """Sends the part that was asked for, which is empty if the file has been replaced."""
    match read_document(payload):
        case {"series": str(name), "file": str(file), "at": int(at), "reply": str(reply)}:
            if _is_fit(name, file) and re.fullmatch("[0-9a-f]{12}/[0-9a-f]{12}", reply):
                part = b""
                for path in (folder / file for folder in folders if folder.name == name):
                    with suppress(OSError, ValueError, OverflowError), path.open("rb") as source:
                        source.seek(at)
                        part = source.read(PART)
                connection.publish(parts_topic(reply), part, retain=False)
                return
    raise Malformed("it asks for no part of a backup")


class Download:
    """Fetches the files that a folder lacks, one part at a time. Its methods raise `OSError`."""

    def __init__(self, connection: Connection, asker: str, held: Held, folder: Path) -> None:
        self._connection, self._asker, self._held, self._folder = connection, asker, held, folder
        self._lacking = [one for one in held.files if not (folder / one[0]).exists()]
        folder.mkdir(parents=True, exist_ok=True)
        if not has_room(folder, sum(size for _, size in self._lacking)):
            raise OSError("the memory card has no room for it")
        self._work = ExitStack()
        self._draft = self._work.enter_context(drafts(folder)) / "copy"
        self._at, self._awaited, self._asked_at = 0, "", monotonic()
        self._ask()

    @property
    def is_done(self) -> bool:
        return not self._lacking

    def check(self) -> None:
        if monotonic() > self._asked_at + _PATIENCE:
            raise TimeoutError("the other table does not answer")

    def hear(self, topic: str, part: bytes) -> None:
        if topic != self._awaited or self.is_done:
            return
        (name, size), self._at = self._lacking[0], self._at + len(part)
        if not part or self._at > size:
            raise FileNotFoundError(f"the other table no longer has {name}")
        with self._draft.open("ab") as file:
            file.write(part)
        if self._at == size:
            put(self._draft, self._folder / name)
            self._lacking, self._at = self._lacking[1:], 0
        self._ask()

    def close(self) -> None:
        self._work.close()

    def _ask(self) -> None:
        if self._lacking:
            reply, self._asked_at = f"{self._asker}/{secrets.token_hex(6)}", monotonic()
            self._awaited = parts_topic(reply)
            words = {"series": self._held.name, "file": self._lacking[0][0], "at": self._at}
            payload = json.dumps({"format": FORMAT, **words, "reply": reply})
            self._connection.publish(ask_topic(self._held.holder), payload.encode(), retain=False)
