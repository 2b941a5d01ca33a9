"""What a box should hold, and what it does."""

from collections.abc import Mapping
from dataclasses import dataclass

from mystery_engine.catalog import CATALOG
from mystery_engine.dooing.cards import Deck
from mystery_engine.game import DeckFormat, Game, Piece
from mystery_engine.phrase import Text
from mystery_table.store.tags import Tagged, Tags


def pieces_of(game: Game, deck: Deck) -> Mapping[str, Piece]:
    """In print order."""
    return deck if isinstance(game.pieces, DeckFormat) else game.pieces


def piece_at(tagged: Tagged, deck: Deck) -> Piece | None:
    """None for a card of another deck."""
    game = CATALOG.get(tagged.game)
    return pieces_of(game, deck).get(tagged.piece) if game else None


def name_of(tagged: Tagged, deck: Deck) -> Text:
    piece = piece_at(tagged, deck)
    return piece.name if piece else tagged.piece


@dataclass(frozen=True)
class Contents:
    """One game's part of one box, in print order."""

    game: Game
    pieces: tuple[Piece, ...]
    tagged: tuple[Piece, ...]
    # Those that still need a tag. A missing piece does not.
    untagged: tuple[Piece, ...]
    missing: tuple[Piece, ...]
    # Ids that the deck does not have. They keep their tags, in case their deck comes back.
    retired: tuple[str, ...]

    @property
    def present(self) -> tuple[Piece, ...]:
        """Those that can be tapped."""
        return tuple(piece for piece in self.tagged if piece not in self.missing)


def contents_for(tags: Tags, box: str, game: Game, deck: Deck) -> Contents:
    rows = {row.piece: row for row in tags.rows(box) if row.game == game.id}
    known = pieces_of(game, deck)
    pieces = tuple(known.values())
    return Contents(
        game,
        pieces,
        tagged=tuple(piece for piece in pieces if piece.id in rows and rows[piece.id].uid),
        untagged=tuple(piece for piece in pieces if piece.id not in rows),
        missing=tuple(piece for piece in pieces if piece.id in rows and rows[piece.id].missing),
        retired=tuple(piece for piece in rows if piece not in known),
    )


def contents(tags: Tags, box: str, deck: Deck) -> list[Contents]:
    """For each game that the box holds anything of."""
    parts = [contents_for(tags, box, game, deck) for game in CATALOG.values()]
    return [part for part in parts if part.tagged or part.missing or part.retired]
