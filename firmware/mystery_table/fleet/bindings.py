"""Keeps this table's boxes and the café's facts in step.

"This tag is on that piece" is one fact, and so is "that piece is missing". Its version rises each
time that it is stated or withdrawn. A table that binds a tag withdraws the rival facts that it
knows of. So two rivals both stand only if their tables were out of touch, and that is a conflict.
Every table works out the same winner and the same conflicts from the same facts.
"""

import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from mystery_engine.game import Malformed
from mystery_table.fleet.messages import MISSING, box_topic, checked_fact
from mystery_table.store.fleet import WITHDRAWN, Fact, Facts, canonical
from mystery_table.store.store import Store
from mystery_table.store.tags import Row, Tagged

log = logging.getLogger(__name__)

STEPS_A_WRITE, STEPS_A_CALL = 5, 300


@dataclass(frozen=True)
class Binding:
    box: str
    game: str
    piece: str
    uid: str
    # These are the name and the id of the table that bound it.
    table: str = ""
    table_id: str = ""

    @property
    def key(self) -> str:
        return canonical([self.box, self.game, self.piece, self.uid])

    @property
    def tagged(self) -> Tagged:
        return Tagged(self.box, self.game, self.piece)

    @property
    def claims(self) -> tuple[str | Tagged, ...]:
        """Returns the tag and the piece, which no other binding may use."""
        return () if self.uid == MISSING else (self.uid, self.tagged)


@dataclass(frozen=True)
class Conflict:
    """One tag on two pieces, or two tags on one piece. Every table plays by `kept`."""

    kept: Binding
    lost: Binding


def conflicts(store: Store) -> list[Conflict]:
    return list(_conflicts(tuple(Facts(store.database).under("boxes/*"))))


@lru_cache(maxsize=1)
def _conflicts(facts: tuple[Fact, ...]) -> list[Conflict]:
    """This is cached, because the floor page asks twice a second and it rarely changes."""
    return _settle(facts)[1]


def keep(store: Store, key: str) -> None:
    """Settles a conflict for every table. A key that has been withdrawn changes nothing."""
    known = _known(store)
    if key in known and known[key].body != WITHDRAWN:
        Facts(store.database).merge(_withdrawn(known[rival]) for rival in _rivals({key}, known))


def share_boxes(store: Store, table_id: str, table_name: str) -> bool:
    """Turns this table's changes into facts, and updates its boxes from the facts.

    It works the changes out before it takes the lock, and writes them in small parts, so that no
    move waits. Returns False if there is more to do, or if the boxes changed meanwhile.
    """
    revision, rows, known = store.tags.revision(), store.tags.rows(), _known(store)
    facts = Facts(store.database)
    before, now = facts.shared_pieces(), _keys(rows)
    if now != before:
        changed = list(_stated(now - before, known, {"table": table_id, "name": table_name}))
        gone = ((before - now) | _rivals(now - before, known)) & known.keys()
        changed += [_withdrawn(known[key]) for key in gone if known[key].body != WITHDRAWN]
        with facts.writing_briefly() as db:
            facts.merge_in(db, changed)
            facts.note_pieces(db, before, now)
        known = _known(store)
    steps = _steps(rows, known, store.tags.staff_cards())
    for start in range(0, min(len(steps), STEPS_A_CALL), STEPS_A_WRITE):
        with facts.writing_briefly() as db:
            if store.tags.revision() != revision:
                return False
            for old, new in steps[start : start + STEPS_A_WRITE]:
                store.tags.apply_in(db, [new])
                facts.note_pieces(db, _keys([old]), _keys([new]))
            revision = store.tags.revision()
    return len(steps) <= STEPS_A_CALL


def _steps(rows: list[Row], known: dict[str, Fact], cards: list[str]) -> list[tuple[Row, Row]]:
    """Pairs each old row with its new one. Tags come off first, so each step is valid."""
    wanted = _rows(_settle(known.values())[0], cards)
    # A piece that cannot be shared is left as it is.
    blank = {row.tagged: Row(*row[:3]) for row in rows if _keys([row]) <= known.keys()}
    held = {row.tagged: row for row in rows}
    places = {row.uid: piece for piece, row in wanted.items() if row.uid}
    first, then = [], []
    for piece, new in (blank | wanted).items():
        old = held.get(piece, Row(*new[:3]))
        if old.uid and places.get(old.uid, piece) != piece:
            first.append((old, old := old._replace(uid=None)))
        if old != new:
            then.append((old, new))
    return first + then


def _known(store: Store) -> dict[str, Fact]:
    return {fact.key: fact for fact in Facts(store.database).under("boxes/*")}


def _keys(rows: Iterable[Row]) -> set[str]:
    return {
        canonical([*row[:3], uid])
        for row in rows
        for uid in (row.uid, row.missing and MISSING)
        if uid
    }


def _stated(keys: set[str], known: dict[str, Fact], author: dict[str, str]) -> Iterator[Fact]:
    for key in keys:
        parts = json.loads(key)
        version = known[key].version + 1 if key in known else 1
        try:
            yield checked_fact(box_topic(parts[0]), parts, version, author)
        except Malformed as error:
            log.warning("The piece %s cannot be shared: %s", key, error)


def _withdrawn(fact: Fact) -> Fact:
    return fact._replace(version=fact.version + 1, body=WITHDRAWN)


def _standing(facts: Iterable[Fact]) -> Iterator[Binding]:
    for fact in facts:
        if author := json.loads(fact.body):
            box, game, piece, uid = json.loads(fact.key)
            yield Binding(box, game, piece, uid, author["name"], author["table"])


def _rivals(keys: set[str], known: dict[str, Fact]) -> set[str]:
    claims = {claim for key in keys for claim in Binding(*json.loads(key)).claims}
    if not claims:
        return set()
    return {one.key for one in _standing(known.values()) if claims & set(one.claims)} - keys


def _settle(facts: Iterable[Fact]) -> tuple[list[Binding], list[Conflict]]:
    """The lower table id wins, so that of two boxes with one name, one stays whole."""
    holders: dict[str | Tagged, Binding] = {}
    kept, lost = [], []
    for one in sorted(_standing(facts), key=lambda one: (one.table_id, one.key)):
        if rivals := [holders[claim] for claim in one.claims if claim in holders]:
            lost.append(Conflict(rivals[0], one))
        else:
            kept.append(one)
            holders.update(dict.fromkeys(one.claims, one))
    return kept, lost


def _rows(bindings: list[Binding], staff_cards: list[str]) -> dict[Tagged, Row]:
    rows: dict[Tagged, Row] = {}
    for one in bindings:
        if one.uid not in staff_cards:
            row = rows.get(one.tagged, Row(one.box, one.game, one.piece))
            is_mark = one.uid == MISSING
            rows[one.tagged] = row._replace(missing=True) if is_mark else row._replace(uid=one.uid)
    return rows
