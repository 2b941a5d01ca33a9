"""Reads a spreadsheet into cards. `checking` decides whether they make a good deck."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cache, partial
from itertools import count, islice
from pathlib import Path

from mystery_engine.dooing.cards import MAX_POINTS, Card, Deck, Kind
from mystery_engine.game import PIECE_ID, Malformed
from mystery_table.decks.cells import given, in_lines, key, one_line
from mystery_table.decks.findings import Findings, Problem
from mystery_table.files import PROSE_ENCODINGS, read_bytes
from mystery_table.games.dooing.deck import cells
from mystery_table.games.dooing.deck.cells import Cast
from mystery_table.spreadsheets import MAX_BYTES, Row, read_rows

log = logging.getLogger(__name__)

SHIPPED = Path(__file__).with_name("deck.csv")
COLUMNS = ("id", "kind", "name", "points", "characters", "letter", "effect", "text", "art")
MAX_CARDS = 2000
MAX_CELL = 2000
MAX_COPIES = 99
NAMING_KINDS = (Kind.BRIBE, Kind.TRAP, Kind.CHASE)

_OTHER_HEADINGS = {
    "id": ("card id",),
    "kind": ("type", "tipo"),
    "name": ("title", "card name", "nombre"),
    "points": ("pts", "puntos"),
    "characters": ("character", "personajes"),
    "letter": ("letra",),
    "effect": ("efecto",),
    "text": ("texto",),
    "art": ("picture", "image", "photo", "imagen", "foto"),
    "copies": ("qty", "quantity", "count", "number of copies", "cantidad", "copias"),
}
_ALIASES = {other: column for column, others in _OTHER_HEADINGS.items() for other in others}
_USED_BY = {
    "points": NAMING_KINDS,
    "characters": (*NAMING_KINDS, Kind.EXTRA),
    "letter": (Kind.ACCUSATION, Kind.ACQUITTAL),
    "effect": (Kind.NPC,),
}
_ROW_IN_A_CELL = re.compile(rf"\n\S*[,;\t|](?:{'|'.join(Kind)})[,;\t|]", re.IGNORECASE)


@dataclass
class DeckFile(Findings):
    cards: dict[str, Card] = field(default_factory=dict)
    # This gives each card's row.
    rows: dict[str, int] = field(default_factory=dict)
    # Names from unreadable rows are remembered, so that one slip is reported only once.
    lost_names: set[str] = field(default_factory=set)

    @property
    def pieces(self) -> Deck:
        return self.cards

    @property
    def words(self) -> list[str]:
        return printed_words(self.cards)

    def summary(self) -> str:
        kinds = Counter(card.kind for card in self.cards.values())
        counts = ", ".join(f"{kinds[kind]} {kind}" for kind in Kind if kinds[kind])
        return f"No problems in {len(self.cards)} cards: {counts}."

    def understood(self) -> dict[str, object]:
        cards = self.cards.values()
        return {"cards": [asdict(card) | {"effect": str(card.effect or "")} for card in cards]}


@cache
def shipped_deck() -> Deck:
    # Our own file needs no guess at its encoding, which would slow every start.
    with SHIPPED.open(encoding="utf-8", newline="") as file:
        rows = [Row(n, row) for n, row in enumerate(csv.DictReader(file), 2)]
    return _with_cards(DeckFile(), rows).cards


def read_deck(path: Path) -> Deck:
    """Returns a deck file's cards, or raises `Malformed` for the first bad row."""
    found = read_deck_file(path)
    for row, message in found.problems:
        raise Malformed(message, row, str(path))
    for row, message in found.notes:
        log.warning("%s", Malformed(message, row, str(path)))
    return found.cards


def read_deck_file(path: Path) -> DeckFile:
    """Raises `Malformed` only if the file is no table of cards at all."""
    found = DeckFile()
    rows = read_rows(
        read_bytes(path, MAX_BYTES),
        COLUMNS[:3],
        (*COLUMNS[3:], "copies"),
        aliases=_ALIASES,
        numbers=("points", "copies"),
        pictures="art",
        encodings=PROSE_ENCODINGS,
        file=str(path),
        note=found.note,
    )
    if not rows:
        raise Malformed("there are no cards under the header", file=str(path))
    if len(rows) > MAX_CARDS:
        raise Malformed(f"has more cards than the limit of {MAX_CARDS}", file=str(path))
    for row in rows:
        if max(map(len, row.cells.values())) > MAX_CELL:
            cause = f"a cell is longer than the limit of {MAX_CELL} letters"
            raise Malformed(cause, row.number, str(path))
    found.take_pasted(rows)
    return _with_cards(found, rows)


def _with_cards(found: DeckFile, rows: Iterable[Row]) -> DeckFile:
    kinds = list[tuple[Row, Kind]]()
    for row in rows:
        if _is_remark(row):
            found.notes.append(Problem(row.number, "this is no card, and was passed over"))
        elif kind := _kind(found, row):
            kinds.append((row, kind))
        else:
            found.lost_names.add(key(row["name"]))
    originals = (row for row, kind in kinds if kind in (Kind.GANG, Kind.GUEST))
    cast = Cast((row["id"], one_line(row["name"])) for row in originals)
    typed = {row["id"] for row, _ in kinds}
    for row, kind in kinds:
        _add(found, row, _card(found, _without_unused(found, row, kind), kind, cast), typed)
    found.problems.sort(key=lambda problem: problem.row or 0)
    return found


def _is_remark(row: Row) -> bool:
    """Returns whether a row is a heading between the cards, or a total under them."""
    filled = sum(map(bool, row.cells.values()))
    return not row["kind"] and (filled == 1 or not row["name"] or row["id"].startswith("#"))


def _kind(found: DeckFile, row: Row) -> Kind | None:
    if any(map(_ROW_IN_A_CELL.search, row.cells.values())):
        cause = "a quotation mark is left open, and has swallowed the next row"
        found.problems.append(Problem(row.number, cause))
        return None
    kind = found.attempt(row.number, lambda: cells.read_kind(one_line(row["kind"])), None)
    if row.overflow:
        cause = f"'{row.overflow[0]}' is beyond the last column; put text with commas in quotes"
        found.problems.append(Problem(row.number, cause))
    doubts = [why for column, why in row.doubts.items() if kind in _USED_BY.get(column, Kind)]
    found.problems += [Problem(row.number, doubt) for doubt in doubts]
    return None if doubts else kind


def _without_unused(found: DeckFile, row: Row, kind: Kind) -> Row:
    used = dict(row.cells)
    for column, kinds in _USED_BY.items():
        used[column] = given(row[column]) if kind in kinds else ""
        if kind not in kinds and given(row[column]).strip("0.,"):
            note = f"{kind} cards have no {column}, so '{one_line(row[column])}' is not used"
            found.notes.append(Problem(row.number, note))
    return Row(row.number, used)


def _card(found: DeckFile, row: Row, kind: Kind, cast: Cast) -> Card:
    name, points, effect = one_line(row["name"]), 0, None
    foot = partial(cast.read_foot, row["characters"])
    characters, everyone = found.attempt(row.number, foot, (tuple[str, ...](), False))
    if kind is Kind.EXTRA:
        characters = characters or ((cast.spelt(name),) if name else ())
        name = name or "".join(characters[:1])
    for column in ("name", "points", "characters", "letter"):
        needed = kind is not Kind.EXTRA and kind in _USED_BY.get(column, ())
        if (needed and not row[column]) or (column == "name" and not name):
            found.problems.append(Problem(row.number, f"this {kind} card has no {column}"))
    if kind is Kind.LOCATION:
        name = cells.read_location(name)
    if "\n" in row["name"]:
        found.note(row.number, "a name wraps to fit its card, so its line break becomes a space")
    if cell := row["points"]:
        points = found.attempt(row.number, lambda: cells.read_number(cell, "points", MAX_POINTS), 0)
    if row["effect"]:
        effect = found.attempt(row.number, lambda: cells.read_effect(row["effect"]), None)
    return Card(
        id=row["id"],
        kind=kind,
        name=name,
        points=points,
        characters=characters,
        everyone=everyone,
        letter=one_line(row["letter"]).upper(),
        effect=effect,
        text=in_lines(row["text"]),
        art=given(row["art"]),
    )


def _add(found: DeckFile, row: Row, card: Card, typed: Container[str]) -> None:
    if not PIECE_ID.fullmatch(card.id) or not card.id.isprintable():
        cause = f"the id '{one_line(card.id)}' must be one word, without # , : or \""
        found.problems.append(Problem(row.number, cause if card.id else "this card has no id"))
        found.lost_names.add(key(card.name))
        return
    cell = given(row["copies"]) or "1"
    copies = found.attempt(row.number, lambda: cells.read_number(cell, "copies", MAX_COPIES), 1)
    if len(found.cards) + copies > MAX_CARDS:
        found.problems.append(Problem(row.number, f"a deck has at most {MAX_CARDS} cards"))
        return
    # A copy passes over any id that has a row of its own, so each row adds as many as it says.
    free = (one for one in copy_ids(card.id) if one == card.id or one not in typed)
    for card_id in islice(free, copies):
        if card_id in found.cards:
            cause = f"the id '{card_id}' is used twice: first in row {found.rows[card_id]}"
            found.lost_names.add(key(card.name))
            found.problems.append(Problem(row.number, cause))
        else:
            found.cards[card_id], found.rows[card_id] = replace(card, id=card_id), row.number


def copy_ids(card_id: str) -> Iterator[str]:
    """Yields `run`, `run-2`, `run-3` and so on."""
    yield card_id
    yield from (f"{card_id}-{copy}" for copy in count(2))


def printed_words(deck: Deck) -> list[str]:
    return [words for card in deck.values() for words in words_on(card)]


def words_on(card: Card) -> tuple[str, ...]:
    return card.id, card.name, card.letter, card.text
