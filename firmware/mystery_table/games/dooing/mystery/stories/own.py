"""A café's own stories: checking a file of them, keeping it, and writing them into a case."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import chain
from pathlib import Path

from mystery_engine.dooing.cards import Card, Deck, Kind, of_kind
from mystery_engine.dooing.mystery.case import Case, Wording
from mystery_engine.game import Malformed
from mystery_table.decks import installed
from mystery_table.decks.findings import Findings, Problem, in_order
from mystery_table.files import read_bytes
from mystery_table.games.dooing.deck.translated import english_name
from mystery_table.games.dooing.mystery.lots import Lots
from mystery_table.games.dooing.mystery.stories.book import (
    BLANK,
    COLUMNS,
    CRIME_PARTS,
    MANNER_PARTS,
    Book,
    StoryRow,
    shipped,
)
from mystery_table.sound.ahead import make_ahead

log = logging.getLogger(__name__)

MAX_BYTES, MAX_ROWS = 5 * 2**20, 5000
# A longer text would not fit the smallest screen beside the rest.
LONGEST, LONGEST_TITLE = 120, 40
_PARTS = (*CRIME_PARTS, "remark", *MANNER_PARTS)


@dataclass
class StoriesFile(Findings):
    rows: list[StoryRow] = field(default_factory=list)

    def summary(self) -> str:
        crimes = len(Book(self.rows).crimes)
        manners = len({row.story for row in self.rows if row.part in MANNER_PARTS})
        return f"No problems. New crimes: {crimes}. Suspects with new lines: {manners}."

    def understood(self) -> dict[str, object]:
        return {"stories": [row._asdict() for row in self.rows]}


def check_stories(path: Path, deck: Deck) -> StoriesFile:
    """Rows that are shipped already are passed over, so a café can add to the template."""
    from mystery_table.spreadsheets import read_rows

    found, numbers = StoriesFile(), dict[StoryRow, int]()
    required = ("story", "part", "text")
    rows = read_rows(
        read_bytes(path, MAX_BYTES), required, ("about",), file=str(path), note=found.note
    )
    if len(rows) > MAX_ROWS:
        raise Malformed(f"a file of stories has at most {MAX_ROWS:,} rows", file=str(path))
    known = set(shipped().rows)
    suspects = {name for card in of_kind(deck, Kind.NPC) for name in _names_of(card)}
    # A phone's keyboard adds capitals by itself, so a name is taken in its first spelling.
    spelled = {name.casefold(): name for name in sorted(suspects)}
    for row in rows:
        story, part, about, text = (" ".join(row[column].split()) for column in COLUMNS)
        if StoryRow(story, part.lower(), about, text) not in known:
            story, about = (spelled.setdefault(name.casefold(), name) for name in (story, about))
            one = StoryRow(story, part.lower(), about, text)
            numbers.setdefault(one, row.number)
            faults = ("a comma has split this row; put its text in quotes",) * bool(row.overflow)
            found.problems += [Problem(row.number, fault) for fault in (*faults, *_faults(one))]
    found.rows = [*numbers]
    book = Book(found.rows)
    for one, number in numbers.items():
        if one.part in (*CRIME_PARTS, "remark"):
            found.problems += [Problem(number, fault) for fault in _gaps(one, book, numbers)]
        who = one.about if one.part == "remark" else one.story
        if one.part in (*MANNER_PARTS, "remark") and who not in suspects:
            found.note(number, f"the deck in use has no suspect '{who}', so this is never said")
    found.problems, found.notes = in_order(found.problems), in_order(found.notes)
    return found


def _names_of(suspect: Card) -> list[str]:
    """The template has the English names, whichever language the cards are in."""
    return [*dict.fromkeys((suspect.name, english_name(suspect.name)))]


def _faults(row: StoryRow) -> Iterator[str]:
    if not (row.story and row.text):
        yield "a row needs a story and a text"
    if row.part not in _PARTS:
        near = get_close_matches(row.part, _PARTS, n=1)
        advice = f"did you mean '{near[0]}'?" if near else f"the parts are {', '.join(_PARTS)}"
        yield f"there is no part '{row.part}'; {advice}"
    if len(row.text) > (most := LONGEST_TITLE if row.part == "title" else LONGEST):
        yield f"this text has {len(row.text)} letters, and the screen has room for {most}"
    if (row.part == "clears") != (BLANK in row.text):
        yield f"{BLANK} belongs in a 'clears' row and in no other; it stands for whom that clears"


def _gaps(row: StoryRow, book: Book, numbers: dict[StoryRow, int]) -> Iterator[str]:
    if row.story in shipped().crimes:
        yield f"'{row.story}' is a shipped crime, which cannot be changed; give yours another name"
    elif row.part == "motive" and not book.texts(row.story, "explains", row.about):
        yield "this motive needs an 'explains' row with the same 'about', for the odd detail"
    elif row == next(one for one in numbers if one.story == row.story):
        parts = {one.part for one in book.rows if one.story == row.story}
        if lacking := [part for part in CRIME_PARTS if part not in parts]:
            yield f"the crime '{row.story}' has no row for: {', '.join(lacking)}"


def install_stories(data: Path, found: StoriesFile) -> None:
    installed.keep(data, installed.STORIES, [row._asdict() for row in found.rows])
    make_ahead(data, templates=[row.text for row in found.rows])


def own_stories(data: Path) -> Book:
    try:
        entries = installed.entries_in(data, installed.STORIES)
    except Malformed as error:
        log.error("only the shipped stories are told, because the others are damaged: %s", error)
        entries = []
    return Book(StoryRow(*(str(one.get(column, "")) for column in COLUMNS)) for one in entries)


def wordings(book: Book, crime: str | None, case: Case, deck: Deck, lots: Lots) -> list[Wording]:
    """Picks one of the café's texts for each part of its crime, and of each suspect's manner."""
    chosen = {}
    if crime:
        motive = lots.one_of(book.motives(crime))
        for part in CRIME_PARTS:
            secret = part in ("motive", "explains")
            texts = book.texts(crime, part, motive if secret else "")
            chosen[f"secret.{part}" if secret else part] = texts
    for suspect in case.suspects:
        names = _names_of(deck[suspect])
        remarks = (book.texts(crime or "", "remark", name) for name in names)
        chosen[f"remark.{suspect}"] = [*chain(*remarks)]
        for part in MANNER_PARTS:
            chosen[f"{part}.{suspect}"] = [*chain(*(book.texts(name, part) for name in names))]
    return [Wording(key, lots.one_of(texts)) for key, texts in chosen.items() if texts]
