"""Game records: the text that is at once the export, the bug report and the test fixture."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from mystery_engine.catalog import CATALOG
from mystery_engine.game import (
    DeckFormat,
    Game,
    Malformed,
    Piece,
    Player,
    Refusal,
    SeatingRefusal,
    Setup,
)
from mystery_engine.match import Entry, Late, Match, Peek, Undo
from mystery_engine.moves import Adjust, Finish, Found, Leave, Missing, Move, Seat

FORMAT = 1
MAX_LINE = 4000
MAX_CARD_LINE = 20_000
# These lines hold a whole card, or name dozens of cards by ids that the owner chose.
_LONG_LINES = ("card ", "case ", "secret ")
MAX_PLAYERS = 100
# A match keeps every position, and a long evening's game has a few hundred.
MAX_ENTRIES = 100_000
# Each `before` referees its moves again, so an unbounded one could make a record take hours.
MAX_LATE = 99

_HEADINGS = ("game", "format", "rule", "deck", "card", "player", "ghost")
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = re.compile(rf"(?:{_QUOTED}|[^#])*+")
_PLAYER = re.compile(rf"(?P<name>{_QUOTED}|[^:]*+)\s*+(?::(?P<characters>.*))?")

# This is given the name on a `deck` line, or None for the shipped deck. The engine opens no files.
DeckSource: TypeAlias = Callable[[str | None], Mapping[str, Piece]]


@dataclass(frozen=True)
class Record:
    """A record that was understood, but not yet refereed."""

    setup: Setup
    player_lines: tuple[int, ...]
    entries: tuple[tuple[int, Entry], ...]


@dataclass(frozen=True)
class Replay:
    """Says how far a record could be replayed. `match` is None if its set-up was refused."""

    match: Match | None
    refusal: Refusal | None = None
    line: int | None = None


def replay(record: Record) -> Replay:
    """Referees a record up to its first refusal."""
    try:
        match = Match.start(record.setup)
    except SeatingRefusal as refusal:
        return Replay(None, refusal, record.player_lines[refusal.seat - 1])
    for line, entry in record.entries:
        try:
            match = match.then(entry)
        except Refusal as refusal:
            return Replay(match, refusal, line)
    return Replay(match)


def write_record(setup: Setup, entries: Iterable[Entry] = ()) -> str:
    """Writes a record with every switch and the whole deck, so that it replays alike anywhere."""
    lines = [f"game {setup.game.id}", f"format {FORMAT}"]
    lines += [f"rule {name} {choice}" for name, choice in setup.rules.items()]
    if isinstance(deck := setup.game.pieces, DeckFormat):
        lines += [card_line(deck.write(card)) for card in setup.pieces.values()]
    lines += [_write_player(player) for player in setup.players]
    seated = enumerate(setup.players, 1)
    lines += [f"ghost {seat} {player.ghost}" for seat, player in seated if player.ghost]
    lines += map(str, entries)
    return "\n".join(lines) + "\n"


def card_line(fields: Mapping[str, object]) -> str:
    return f"card {_quote(fields)}"


def read_record(
    text: str, decks: DeckSource | None = None, catalog: Mapping[str, Game] = CATALOG
) -> Record:
    """Parses a record, or raises `Malformed` with the line and the cause."""
    header, setup, seating = _Header(catalog, decks), None, None
    entries: list[tuple[int, Entry]] = []
    number = last = 1
    try:
        # splitlines() would also split at characters that a name may hold.
        for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
            line = _without_comment(raw)
            if not line:
                continue
            last = number
            heading, *rest = line.split(maxsplit=1)
            if heading.lower() not in _HEADINGS:
                setup = setup or header.finish()
                entry = read_entry(line, seating or setup)
                seating = seating_after(entry, seating or setup)
                entries.append((number, entry))
                if len(entries) > MAX_ENTRIES:
                    raise Malformed(f"a record has at most {MAX_ENTRIES:,} moves")
            elif setup:
                raise Malformed(f"'{heading}' must come before the first move")
            else:
                header.read(heading.lower(), "".join(rest), number)
        number = last
        return Record(setup or header.finish(), tuple(header.player_lines), tuple(entries))
    except Malformed as error:
        # A fault inside a deck file already names its own place.
        if error.file is None and error.line is None:
            error.line = number
        raise


def read_entry(line: str, setup: Setup) -> Entry:
    match line.split():
        case [word] if word.lower() == "undo":
            return Undo()
        case [word] if word.lower() == "peek":
            return Peek()
        case [*words, "before", count] if words and re.fullmatch("[0-9]+", count):
            if not 1 <= int(count) <= MAX_LATE:
                raise Malformed(f"'before' goes back 1 to {MAX_LATE} moves, not {count}")
            return Late(_read_move(words, setup), int(count))
        case words:
            return _read_move(words, setup)


def seating_after(entry: Entry, setup: Setup) -> Setup:
    """Returns the set-up for reading the following lines, since a late joiner adds a seat."""
    move = entry.move if isinstance(entry, Late) else entry
    if not isinstance(move, Move) or len(setup.players) >= MAX_PLAYERS:
        return setup
    return move.seating(setup)


def _read_move(words: list[str], setup: Setup) -> Move:
    seat = setup.read_seat(words[0]) if words and words[0].isdigit() else None
    rest = words[1:] if seat else words
    rest = [word.lower() for word in rest[:1]] + rest[1:]
    move = setup.game.read_move(seat, rest, setup) or _read_correction(seat, rest, setup)
    if move is None:
        hint = "" if seat else "; a player's move starts with their seat number"
        raise Malformed(f"'{' '.join(words)}' is not a move in {setup.game.id}{hint}")
    return move


def _read_correction(seat: Seat | None, words: list[str], setup: Setup) -> Move | None:
    match words:
        case ["adjust", by] if seat and re.fullmatch("[+-]?[0-9]{1,4}", by):
            return Adjust(seat, int(by))
        case ["leave"] if seat:
            return Leave(seat)
        case ["finish"] if not seat:
            return Finish()
        case ["missing", piece] if not seat:
            return Missing(setup.read_piece(piece))
        case ["found", piece] if not seat:
            return Found(setup.read_piece(piece))
    return None


def _without_comment(line: str) -> str:
    if len(line) > (most := MAX_CARD_LINE if line.startswith(_LONG_LINES) else MAX_LINE):
        raise Malformed(f"the line is longer than {most} characters")
    if "#" in line and (kept := _COMMENT.match(line)):
        line = kept[0]
    return line.strip()


def _quote(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _unquote(text: str) -> object:
    try:
        value = json.loads(text)
        # An escape can spell half a surrogate pair, which could never be saved or printed.
        _quote(value).encode()
    except (ValueError, RecursionError) as error:
        raise Malformed(f"the quoted text cannot be read: {error}") from None
    return value


def _write_player(player: Player) -> str:
    name = player.name
    plain = name.isprintable() and name == name.strip() and not set(name) & set('#:"')
    line = f"player {name if plain else _quote(name)}"
    return f"{line}: {', '.join(player.characters)}" if player.characters else line


@dataclass
class _Header:
    """Collects the lines before the first move."""

    catalog: Mapping[str, Game]
    decks: DeckSource | None
    game: Game | None = None
    deck: Mapping[str, Piece] | None = None
    cards: dict[str, Piece] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)
    players: list[Player] = field(default_factory=list)
    player_lines: list[int] = field(default_factory=list)

    def read(self, heading: str, rest: str, number: int) -> None:
        if heading == "format":
            if rest != str(FORMAT):
                raise Malformed(f"this version reads format {FORMAT}, not '{rest}'; upgrade it")
        elif heading == "game":
            self._read_game(rest.lower())
        elif heading == "rule":
            self._read_rule(rest.lower().split())
        elif heading == "player":
            self._read_player(rest, number)
        elif heading == "ghost":
            self._read_ghost(rest.lower().split())
        else:
            self._read_deck(heading, rest)

    def finish(self) -> Setup:
        game = self._game()
        if not self.players:
            raise Malformed("no 'player' line comes before the moves")
        deck = self.cards or self.deck
        if deck is None and self.decks and isinstance(game.pieces, DeckFormat):
            deck = self.decks(None)
        setup = game.set_up(self.players, self.rules, deck, recorded=True)
        for player, line in zip(self.players, self.player_lines, strict=True):
            for card in player.characters:
                if deck is None or card not in deck:
                    raise Malformed(f"this game has no character card '{card}'", line)
        return setup

    def _game(self) -> Game:
        if self.game is None:
            starts = " or ".join(f"'game {game}'" for game in self.catalog)
            raise Malformed(f"a record starts with {starts}")
        return self.game

    def _read_game(self, name: str) -> None:
        if self.game:
            raise Malformed("a record holds one game, and this is a second 'game' line")
        if name not in self.catalog:
            raise Malformed(f"there is no game '{name}'; there is {', '.join(self.catalog)}")
        self.game = self.catalog[name]

    def _read_rule(self, words: list[str]) -> None:
        if len(words) != 2:
            raise Malformed("a rule line is 'rule NAME CHOICE'")
        name, choice = words
        self._game().check_switch(name, choice)
        if self.rules.setdefault(name, choice) != choice:
            raise Malformed(f"rule {name} was already set to {self.rules[name]}")

    def _read_player(self, rest: str, number: int) -> None:
        self._game()
        found = _PLAYER.fullmatch(rest)
        name = found["name"].rstrip() if found else ""
        if re.fullmatch(_QUOTED, name):
            name = str(_unquote(name))
        if not found or not name.strip():
            raise Malformed("the player has no name")
        if len(self.players) == MAX_PLAYERS:
            raise Malformed(f"there are more than {MAX_PLAYERS} players")
        characters = (found["characters"] or "").replace(",", " ").split()
        self.players.append(Player(name, tuple(characters)))
        self.player_lines.append(number)

    def _read_ghost(self, words: list[str]) -> None:
        seats = [str(seat) for seat, _ in enumerate(self.players, 1)]
        if len(words) != 2 or words[0] not in seats:
            raise Malformed("a ghost line is 'ghost SEAT LEVEL', after that seat's 'player' line")
        self._game().check_ghost(words[1])
        at = seats.index(words[0])
        self.players[at] = replace(self.players[at], ghost=words[1])

    def _read_deck(self, heading: str, rest: str) -> None:
        game = self._game()
        if not isinstance(game.pieces, DeckFormat):
            raise Malformed(f"{game.id} has fixed pieces and takes no '{heading}' line")
        if self.deck is not None or (heading == "deck" and self.cards):
            raise Malformed("a record has one deck: one 'deck' line, or 'card' lines")
        if heading == "deck":
            if self.decks is None or not rest:
                raise Malformed("the 'deck' line needs a file that lies beside the record")
            self.deck = self.decks(str(_unquote(rest)) if rest[0] == '"' else rest)
            return
        fields = _unquote(rest)
        if not isinstance(fields, dict):
            raise Malformed("a card line is 'card' and a JSON object")
        card = game.pieces.read(fields)
        if self.cards.setdefault(card.id, card) is not card:
            raise Malformed(f"two cards have the id '{card.id}'")
