"""Compares what a box should hold with what it does hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mystery_engine.game import Piece, Setup
from mystery_engine.phrase import Text
from mystery_table.play.playable import Catalog, Playable
from mystery_table.store.tags import Tagged, Tags


@dataclass(frozen=True)
class Stock:
    """Every piece that a box may hold."""

    games: Catalog
    # These are keyed by game and then by id, in print order.
    pieces: Mapping[str, Mapping[str, Piece]]

    @classmethod
    def installed(cls, games: Catalog, data: Path) -> "Stock":
        return cls(games, {game.id: game.piece_set.installed(data) for game in games.values()})

    def during(self, setup: Setup) -> "Stock":
        """A game keeps the deck that it began with, whatever has been installed since."""
        return Stock(self.games, {**self.pieces, setup.game.id: setup.pieces})


def piece_at(tagged: Tagged, stock: Stock) -> Piece | None:
    """Returns the piece, or None if it is a card of another deck."""
    return stock.pieces.get(tagged.game, {}).get(tagged.piece)


def name_of(tagged: Tagged, stock: Stock) -> Text:
    piece = piece_at(tagged, stock)
    return piece.name if piece else tagged.piece


@dataclass(frozen=True)
class Contents:
    """One game's part of one box, in print order."""

    game: Playable
    pieces: tuple[Piece, ...]
    tagged: tuple[Piece, ...]
    # These still need a tag. A missing piece does not.
    untagged: tuple[Piece, ...]
    missing: tuple[Piece, ...]
    # The deck no longer has these ids. They keep their tags, in case their deck comes back.
    retired: tuple[str, ...]

    @property
    def present(self) -> tuple[Piece, ...]:
        """Returns the pieces that can be tapped."""
        return tuple(piece for piece in self.tagged if piece not in self.missing)


def contents_for(tags: Tags, box: str, game: Playable, stock: Stock) -> Contents:
    rows = {row.piece: row for row in tags.rows(box) if row.game == game.id}
    known = stock.pieces[game.id]
    pieces = tuple(known.values())
    return Contents(
        game,
        pieces,
        tagged=tuple(piece for piece in pieces if piece.id in rows and rows[piece.id].uid),
        untagged=tuple(piece for piece in pieces if piece.id not in rows),
        missing=tuple(piece for piece in pieces if piece.id in rows and rows[piece.id].missing),
        retired=tuple(piece for piece in rows if piece not in known),
    )


def contents(tags: Tags, box: str, stock: Stock) -> list[Contents]:
    """Returns the contents for each game that has pieces in the box."""
    parts = [contents_for(tags, box, game, stock) for game in stock.games.values()]
    return [part for part in parts if part.tagged or part.missing or part.retired]
