"""The moves that only a mystery has, and their spelling in a record.

A case is two lines of `name:value` words. The first is told to the players; the second is not.
Both hold every fact, so a stored case never depends on how cases are made.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mystery_engine.dooing.cards import Kind, deck_of
from mystery_engine.dooing.earlier_mystery.clues import Clue, Glimpse, Interview, Search, Trace
from mystery_engine.dooing.moves import read_move as read_printed_move
from mystery_engine.game import Malformed, Setup
from mystery_engine.moves import Move, Seat

# As many as the smallest screen's notebook can show.
MOST_SUSPECTS, MOST_PLACES, MOST_EVIDENCE = 8, 6, 6
MOST_ROUNDS = MOST_METER = 99


@dataclass(frozen=True, slots=True)
class Case(Move):
    """All that the players are told at the start."""

    verb = "case"
    permanent = True
    suspects: tuple[str, ...]
    # Where the monster struck. It is the monster on this card.
    scene: str
    # The other places, where the suspects say that they were.
    places: tuple[str, ...]
    evidence: tuple[str, ...]
    rounds: int
    # How many cards fill the meter.
    meter: int
    # How many places the gang can search in one round.
    searches: int
    # Who starts each round.
    first: Seat = 1
    # One person plays both seats.
    alone: bool = False
    # The rules never look at these two: which story is told, and which of its wordings.
    crime: str = "none"
    telling: int = 0

    @property
    def words(self) -> tuple[object, ...]:
        return (
            _word("crime", self.crime),
            _word("telling", self.telling),
            _word("scene", self.scene),
            _word("places", self.places),
            _word("suspects", self.suspects),
            _word("evidence", self.evidence),
            _word("rounds", self.rounds),
            _word("meter", self.meter),
            _word("searches", self.searches),
            _word("first", self.first),
            _word("alone", self.alone),
        )


@dataclass(frozen=True, slots=True)
class Secret(Move):
    """Who did it, and every clue. Traces are dropped in the order in which they stand here."""

    verb = "secret"
    permanent = True
    culprit: str
    clues: tuple[Clue, ...]
    motive: str = "none"

    @property
    def words(self) -> tuple[object, ...]:
        head = _word("culprit", self.culprit), _word("motive", self.motive)
        return *head, *map(_write_clue, self.clues)


class Confer(Move):
    """The gang goes to its conference before midnight."""

    __slots__ = ()
    verb = "confer"


@dataclass(frozen=True, slots=True)
class Vote(Move):
    """The suspect whom the whole gang names."""

    verb = "vote"
    suspect: str

    @property
    def words(self) -> tuple[object, ...]:
        return (self.suspect,)


@dataclass(frozen=True, slots=True)
class CrossOff(Move):
    """The players' own pencil mark in the notebook. A second one rubs the first out."""

    verb = "cross-off"
    suspect: str

    @property
    def words(self) -> tuple[object, ...]:
        return (self.suspect,)


def read_move(seat: Seat | None, words: Sequence[str], setup: Setup) -> Move | None:
    match words:
        case ["case", *fields] if not seat:
            return _read_case(fields, setup)
        case ["secret", *fields] if not seat:
            return _read_secret(fields, setup)
        case ["confer"] if not seat:
            return Confer()
        case ["vote", suspect] if not seat:
            return Vote(setup.read_piece(suspect))
        case ["cross-off", suspect] if not seat:
            return CrossOff(_card(suspect, Kind.NPC, setup))
    return read_printed_move(seat, words, setup)


def _word(name: str, *values: str | int | tuple[str, ...]) -> str:
    def spelled(value: str | int | tuple[str, ...]) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ",".join(value) if isinstance(value, tuple) else str(value)

    return ":".join((name, *map(spelled, values)))


def _write_clue(clue: Clue) -> str:
    return _word(type(clue).__name__.lower(), *(getattr(clue, name) for name in clue.__slots__))


def _read_case(words: Sequence[str], setup: Setup) -> Case:
    fields = {"first": "1", "alone": "no", "crime": "none", "telling": "0"}
    fields |= {name: value for name, _, value in (word.partition(":") for word in words)}
    if odd := set(fields) ^ set(Case.__slots__):
        name = min(odd)
        raise Malformed(f"a case has no '{name}'" if name in fields else f"a case needs '{name}:'")
    return Case(
        suspects=_cards(fields["suspects"], Kind.NPC, setup, MOST_SUSPECTS),
        scene=_card(fields["scene"], Kind.LOCATION, setup),
        places=_cards(fields["places"], Kind.LOCATION, setup, MOST_PLACES - 1),
        evidence=_cards(fields["evidence"], Kind.ACCUSATION, setup, MOST_EVIDENCE),
        rounds=_number(fields["rounds"], "rounds", 1, MOST_ROUNDS),
        meter=_number(fields["meter"], "meter", 1, MOST_METER),
        searches=_number(fields["searches"], "searches", 1, MOST_PLACES),
        first=setup.read_seat(fields["first"]),
        alone=_yes(fields["alone"]),
        crime=fields["crime"],
        telling=_number(fields["telling"], "telling", 0, 999_999_999),
    )


def _read_secret(words: Sequence[str], setup: Setup) -> Secret:
    culprit, motive, clues = None, "none", list[Clue]()
    for word in words:
        match word.split(":"):
            case ["culprit", card]:
                culprit = _card(card, Kind.NPC, setup)
            case ["motive", key]:
                motive = key
            case parts:
                clues.append(_read_clue(parts, setup))
    if culprit is None:
        raise Malformed("a secret needs 'culprit:'")
    return Secret(culprit, tuple(clues), motive)


def _read_clue(parts: Sequence[str], setup: Setup) -> Clue:
    match parts:
        case ["interview", suspect, alibi, evidence]:
            return Interview(
                _card(suspect, Kind.NPC, setup),
                _card(alibi, Kind.LOCATION, setup),
                _cards(evidence, Kind.ACCUSATION, setup, MOST_EVIDENCE),
            )
        case ["search", place, seen]:
            names = _cards(seen, Kind.NPC, setup, MOST_SUSPECTS) if seen else ()
            return Search(_card(place, Kind.LOCATION, setup), names)
        case ["glimpse", place, evidence, has]:
            thing = _card(evidence, Kind.ACCUSATION, setup)
            return Glimpse(_card(place, Kind.LOCATION, setup), thing, _yes(has))
        case ["trace", evidence, has]:
            return Trace(_card(evidence, Kind.ACCUSATION, setup), _yes(has))
    raise Malformed(f"'{':'.join(parts)}' is not an interview, a search, a glimpse or a trace")


def _card(word: str, kind: Kind, setup: Setup) -> str:
    if deck_of(setup)[setup.read_piece(word)].kind is not kind:
        raise Malformed(f"the case needs a card of the kind {kind}, and '{word}' is not")
    return word


def _cards(text: str, kind: Kind, setup: Setup, most: int) -> tuple[str, ...]:
    cards = tuple(_card(word, kind, setup) for word in text.split(","))
    if len(set(cards)) < len(cards) or len(cards) > most:
        raise Malformed(f"'{text}' must be at most {most} different cards")
    return cards


def _number(text: str, name: str, least: int, most: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise Malformed(f"a case's {name} runs from {least} to {most}, not '{text}'")
    return int(text)


def _yes(text: str) -> bool:
    if text not in ("yes", "no"):
        raise Malformed(f"'{text}' must be yes or no")
    return text == "yes"
