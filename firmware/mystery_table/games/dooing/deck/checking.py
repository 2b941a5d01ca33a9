"""Checks that a spreadsheet's cards make a playable deck, and lists all that is wrong."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, Kind, of_kind, write_card
from mystery_engine.record import MAX_CARD_LINE, card_line
from mystery_table.decks.cells import key, nearest
from mystery_table.decks.findings import Problem, check_images, in_order
from mystery_table.games.dooing.deck.reading import DeckFile, read_deck_file, words_on
from mystery_table.games.dooing.game import DOOING
from mystery_table.games.dooing.names import place_and_monster
from mystery_table.games.dooing.printing.cards import is_cut_short
from mystery_table.printing.lettering import lacking_letters

# Longer ones are printed too, but small.
ROOMY_NAME, ROOMY_TEXT = 40, 200
HAND = 6
# Many ids may stand on one line of a record.
MAX_ID = 60
# A full mystery has this many suspects, places and pieces of evidence.
FULL_MYSTERY = 6
_IN_A_MYSTERY = {
    Kind.NPC: "suspects",
    Kind.LOCATION: "places",
    Kind.ACCUSATION: "pieces of evidence",
}
# Every game's record carries its deck, and must keep room for the moves.
MAX_IN_A_RECORD = 1024 * 1024
# This is as long as the name under which a picture is installed.
_KEPT_ART = "0" * 36


def check_deck(path: Path) -> DeckFile:
    """Returns the cards with every problem and note. Raises `Malformed` if it is no table."""
    found = read_deck_file(path)
    deck = found.cards
    faults = (
        *_faults_of_names(deck, found.lost_names),
        *_faults_of_letters(deck),
        *_faults_in_a_record(deck),
    )
    found.problems += [Problem(found.rows[card.id], message) for card, message in faults]
    check_images(found, path.parent, {c.id: (found.rows[c.id], c.art) for c in deck.values()})
    for card in deck.values():
        if warning := lacking_letters(words_on(card)):
            found.note(found.rows[card.id], warning)
    # The deck as a whole is checked only once every row can be read.
    if not found.problems:
        found.notes += [Problem(found.rows[card.id], note) for card, note in _oddities(deck)]
        _check_whole(found)
        _check_mystery(found)
    found.problems, found.notes = in_order(found.problems), in_order(found.notes)
    return found


def table_sizes(deck: Deck) -> list[int]:
    """Returns the numbers of players for whom the characters can be dealt (C1)."""
    return [players for players in DOOING.seats if DOOING.why_not(players, deck) is None]


def _faults_of_names(deck: Deck, lost: set[str]) -> Iterator[tuple[Card, str]]:
    cast: dict[str, Card] = {}
    for card in of_kind(deck, Kind.GANG, Kind.GUEST):
        if card.name and cast.setdefault(key(card.name), card) is not card:
            yield card, f"there is a {card.name} already; give a second one the kind 'extra'"
    names, hints = {card.name for card in cast.values()}, dict[str, str]()
    for card in deck.values():
        for name in card.characters:
            if key(name) not in cast and key(name) not in lost:
                # Looking for a match is slow, and a hundred of them is help enough.
                if name not in hints and len(hints) < 100:
                    hints[name] = nearest(name, sorted(names))
                yield card, f"'{name}' is not one of the Gang or the Guests{hints.get(name, '')}"
        if card.kind is Kind.EXTRA and (card.everyone or len(card.characters) > 1):
            yield card, "an extra copy names the one character that it copies"


def _faults_of_letters(deck: Deck) -> Iterator[tuple[Card, str]]:
    for kind, other in (Kind.ACCUSATION, Kind.ACQUITTAL), (Kind.ACQUITTAL, Kind.ACCUSATION):
        letters = {card.letter for card in of_kind(deck, other)}
        for card in of_kind(deck, kind):
            if card.letter and card.letter not in letters:
                yield card, f"{kind.title()} {card.letter} has no {other.title()} with its letter"


def _faults_in_a_record(deck: Deck) -> Iterator[tuple[Card, str]]:
    """Yields whatever would keep a game with this deck from being read back."""
    size = 0
    for card in deck.values():
        line = card_line(write_card(replace(card, art=_KEPT_ART)))
        if len(card.id) > MAX_ID:
            yield card, f"an id has at most {MAX_ID} letters, counting any -2 that marks a copy"
        if card.id == "before":
            yield card, "the id 'before' means something else in a game's record; choose another"
        if len(line) > MAX_CARD_LINE:
            yield card, f"a card's cells together hold at most {MAX_CARD_LINE} letters"
        if size <= MAX_IN_A_RECORD < (size := size + len(line.encode())):
            yield card, f"here the cards' words pass a deck's limit of {MAX_IN_A_RECORD // 1024} KB"


def _oddities(deck: Deck) -> Iterator[tuple[Card, str]]:
    named = {name for card in of_kind(deck, Kind.BRIBE, Kind.TRAP) for name in card.characters}
    for card in deck.values():
        if len(card.name) > ROOMY_NAME or len(card.text) > ROOMY_TEXT:
            long = f"a name over {ROOMY_NAME} letters or text over {ROOMY_TEXT} prints small"
            yield card, long + ", and this is cut short" * is_cut_short(card)
        if card.kind in (Kind.GANG, Kind.GUEST) and named and card.name not in named:
            yield card, f"no Bribe or Trap names {card.name}"
        if card.kind is Kind.LOCATION and place_and_monster(card.name)[0] == card.name:
            yield card, f"'{card.name}' will be both place and monster; write 'Place / Monster'"


def _check_whole(found: DeckFile) -> None:
    deck, sizes = found.cards, table_sizes(found.cards)
    characters = len(of_kind(deck, *CHARACTER_KINDS))
    if not sizes:
        cause = f"no table can be dealt from {characters} characters; the smallest needs 9"
        found.problems.append(Problem(None, f"{cause}, with the Gang and 4 Guests among them"))
    elif len(sizes) < len(DOOING.seats):
        seats = ", ".join(map(str, sizes))
        found.notes.append(Problem(None, f"the characters can be dealt only to {seats} players"))
    to_play = len(deck) - characters
    if not to_play:
        found.problems.append(Problem(None, "the deck has only characters, and nothing to play"))
    elif sizes and to_play <= HAND * sizes[-1]:
        note = f"{to_play} cards to play are too few for more than {(to_play - 1) // HAND} hands"
        found.notes.append(Problem(None, note))
    for mode in DOOING.ways_to_play if sizes else ():
        if why := mode.why_not(sizes[0], deck):
            found.note(None, f"only the printed game can be played. {why}")
    for kind in Kind.NPC, Kind.TRAP, Kind.BRIBE, Kind.ACCUSATION:
        if not of_kind(deck, kind):
            note = f"with no {kind} card nobody can accuse, so only a timed game will end"
            found.notes.append(Problem(None, note))


def _check_mystery(found: DeckFile) -> None:
    """A clue names a suspect, a place or evidence, so it cannot tell two of one name apart."""
    for kind, role in _IN_A_MYSTERY.items():
        rows = dict[str, int]()
        for card in of_kind(found.cards, kind):
            name = place_and_monster(card.name)[0] if kind is Kind.LOCATION else card.name
            row, first = found.rows[card.id], rows.get(key(name))
            if first:
                where = "this row's copies" if first == row else f"rows {first} and {row}"
                cause = f"two {role} are called {name} ({where}), so a mystery uses only one"
                found.note(row, f"{cause}; give each a name of its own")
            rows.setdefault(key(name), row)
        if 0 < len(rows) < FULL_MYSTERY:
            cause = f"a full mystery has {FULL_MYSTERY} {role} ({kind} cards) with different names"
            found.note(None, f"{cause}, and this deck has {len(rows)}")
