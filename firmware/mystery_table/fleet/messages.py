"""The topics and their payloads. Whatever is read here is safe to store and to show."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any

from mystery_engine.game import Malformed
from mystery_table.store.fleet import Fact, canonical
from mystery_table.store.tags import VIRTUAL_BOX

FORMAT = 1
# The format is in the topic too, so that two formats never overwrite each other.
ROOT = f"mystery-table/{FORMAT}/"
SIZE_LIMIT = 1024 * 1024
TEXT_LIMIT = 4000
# In the key of a missing piece, this takes the place of the UID.
MISSING = "missing"
HIDDEN = "names/hidden"
# Mosquitto queues 1,000 messages for a client and drops the rest, so history comes in slices.
FILTERS = ("tables/+", "boxes/+", HIDDEN, *(f"results/{digit:x}/+" for digit in range(16)))

_UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_Check = Callable[[Any], bool]


@dataclass(frozen=True)
class Report:
    """A table's report on itself."""

    name: str
    # This is new each time that the link starts. It tells apart two tables that have one id.
    run: str
    online: bool = False
    game: str | None = None
    fault: str | None = None
    box: str | None = None
    missing: int = 0


def results_topic(first_game: str) -> str:
    return f"results/{first_game[0]}/{first_game}"


def box_topic(box: str) -> str:
    # A name may hold characters that a topic may not.
    return f"boxes/{sha256(box.encode()).hexdigest()[:16]}"


def write_report(report: Report) -> bytes:
    return canonical({"format": FORMAT, **asdict(report)}).encode()


def read_report(topic: str, payload: bytes) -> Report:
    if not re.fullmatch(r"tables/[0-9a-f]{12}", topic):
        raise Malformed("the topic does not end in a table's id")
    return Report(**_fields(read_document(payload), _REPORT))


def write_facts(facts: Iterable[Fact]) -> bytes:
    rows = ",".join(f"[{fact.key},{fact.version},{fact.body}]" for fact in facts)
    return f'{{"format":{FORMAT},"facts":[{rows}]}}'.encode()


def read_facts(topic: str, payload: bytes) -> list[Fact]:
    rows = read_document(payload).get("facts")
    if type(rows) is not list or any(type(row) is not list or len(row) != 3 for row in rows):
        raise Malformed("facts must be a list of [key, version, body]")
    return [checked_fact(topic, *row) for row in rows]


def checked_fact(topic: str, key: Any, version: Any, body: Any) -> Fact:
    if not _count(version):
        raise Malformed("a version must be a count")
    read = _binding if topic.startswith("boxes/") else _hidden if topic == HIDDEN else _result
    body = read(topic, key, body)
    return Fact(canonical(key), version, canonical(body), topic)


def _result(topic: str, key: Any, body: Any) -> dict[str, Any] | None:
    first = topic.rpartition("/")[2]
    if not re.fullmatch(_UUID, first) or topic != results_topic(first):
        raise Malformed("the topic does not end in a game's UUID")
    if not _text(key) or not re.fullmatch(_UUID, key):
        raise Malformed("a result's key must be a game's UUID")
    if body is None:
        return None
    result = _fields(body, _RESULT)
    seats = range(1, len(result["players"]) + 1)
    if len(result["scores"]) != len(seats) or not set(result["winners"]) <= set(seats):
        raise Malformed("the scores or the winners do not fit the players")
    return result


def _binding(topic: str, key: Any, body: Any) -> dict[str, Any] | None:
    if not _list_of(_text)(key) or len(key) != 4 or not all(key):
        raise Malformed("a piece's key must be [box, game, piece, UID]")
    if key[0] == VIRTUAL_BOX or topic != box_topic(key[0]):
        raise Malformed("the box does not belong on this topic")
    return None if body is None else _fields(body, {"table": _text, "name": _text})


def _hidden(_topic: str, key: Any, body: Any) -> dict[str, Any] | None:
    if not _list_of(_text)(key) or len(key) != 1:
        raise Malformed("a hidden name's key must be [name]")
    return None if body is None else _fields(body, {})


def read_document(payload: bytes) -> dict[str, Any]:
    if len(payload) > SIZE_LIMIT:
        raise Malformed(f"it is longer than {SIZE_LIMIT} bytes")
    try:
        document = json.loads(payload)
    except (ValueError, RecursionError):
        raise Malformed("it is not JSON") from None
    if type(document) is not dict or document.get("format") != FORMAT:
        raise Malformed(f"it is not in format {FORMAT}")
    return document


def _fields(value: Any, checks: Mapping[str, _Check]) -> dict[str, Any]:
    if type(value) is not dict:
        raise Malformed("a body must be an object or null")
    for name, check in checks.items():
        if name not in value or not check(value[name]):
            raise Malformed(f"{name} is absent or wrong")
    return {name: value[name] for name in checks}


def _text(value: Any) -> bool:
    # JSON can spell half a surrogate pair, which neither SQLite nor a page can hold.
    fits = type(value) is str and len(value) <= TEXT_LIMIT
    return fits and not re.search("[\0\ud800-\udfff]", value)


def _text_or_none(value: Any) -> bool:
    return value is None or _text(value)


def _number(value: Any) -> bool:
    return type(value) is int and abs(value) < 2**53


def _count(value: Any) -> bool:
    return _number(value) and value >= 0


def _flag(value: Any) -> bool:
    return type(value) is bool


def _list_of(check: _Check) -> _Check:
    return lambda value: type(value) is list and all(map(check, value))


_REPORT: Mapping[str, _Check] = {
    "name": _text,
    "run": _text,
    "online": _flag,
    "game": _text_or_none,
    "fault": _text_or_none,
    "box": _text_or_none,
    "missing": _count,
}
_RESULT: Mapping[str, _Check] = {
    "game": _text,
    "players": _list_of(_text),
    "scores": _list_of(_number),
    "winners": _list_of(_count),
    "ending": _text,
    "corrected": _flag,
}
