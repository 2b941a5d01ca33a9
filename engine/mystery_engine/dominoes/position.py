"""The referee of dominoes."""

from collections.abc import Mapping
from functools import cache, partial
from types import MappingProxyType
from typing import NamedTuple

from mystery_engine.dominoes.hands import Hand
from mystery_engine.dominoes.moves import Draw, Keep, Pass, Play, Return
from mystery_engine.dominoes.phases import (
    Bonus,
    Ending,
    Event,
    FigureTaken,
    Laid,
    Opening,
    Over,
    Phase,
    Turn,
)
from mystery_engine.dominoes.tiles import PICTURES, TILES, Tile, picture_name
from mystery_engine.game import (
    Reading,
    Refusal,
    Setup,
    add_to,
    check_seated,
    left_of,
    legal_readings,
)
from mystery_engine.moves import Adjust, Finish, Found, Leave, Missing, Move, Seat, SeatMove
from mystery_engine.phrase import Phrase, Series, say, say_n

HAND = 5
FIGURE_WORTH = 2

_SHOWING = {
    picture: frozenset(tile.id for tile in TILES.values() if picture in tile.pictures)
    for picture in PICTURES
}
# Nearly every move needs these. There are few distinct ones, so caching them is faster.
_turn, _bonus, _laying, _taking = cache(Turn), cache(Bonus), cache(Laid), cache(FigureTaken)
_IN_PLAY = (Turn, Bonus)


class DominoesPosition(NamedTuple):
    """This is a named tuple, because a simulation can copy those fastest."""

    setup: Setup
    phase: Phase
    seated: tuple[Seat, ...]
    tiles: tuple[int, ...]
    pile: int
    figure: Seat | None = None
    # This counts the open ends of each picture, and holds no zeros.
    open: Mapping[str, int] = MappingProxyType({})
    played: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()
    happened: tuple[Event, ...] = ()
    # `KnownHands` fills these, by seat, in a game with known hands or a ghost.
    hands: tuple[Hand, ...] = ()

    @property
    def turn(self) -> Seat | None:
        phase = self.phase
        return phase.seat if isinstance(phase, _IN_PLAY) else None

    @property
    def over(self) -> bool:
        return isinstance(self.phase, Over)

    @property
    def scores(self) -> tuple[int, ...]:
        return add_to(self.tiles, self.figure, -FIGURE_WORTH) if self.figure else self.tiles

    @property
    def ending(self) -> str | None:
        return self.phase.ending.name.lower() if isinstance(self.phase, Over) else None

    @property
    def winners(self) -> tuple[Seat, ...]:
        if not isinstance(self.phase, Over):
            return ()
        scores, out = self.scores, self.phase.out
        lowest = min([scores[seat - 1] for seat in self.seated])
        if out and (scores[out - 1] == lowest or self.setup.rules["winner"] == "out"):
            return (out,)
        return tuple(seat for seat in self.seated if scores[seat - 1] == lowest)

    @property
    def open_pictures(self) -> tuple[str, ...]:
        return tuple(picture for picture in PICTURES if picture in self.open)

    @property
    def ends(self) -> Series:
        return Series(tuple(map(picture_name, self.open_pictures)), " / ")

    def summary(self) -> dict[str, object]:
        ends = {picture: self.open[picture] for picture in self.open_pictures}
        return {"tiles": list(self.tiles), "pile": self.pile, "figure": self.figure, "open": ends}

    def offers(self) -> tuple[Move, ...]:
        phase = self.phase
        if isinstance(phase, Turn):
            return (Draw(phase.seat) if self.pile else Pass(phase.seat),)
        if isinstance(phase, Bonus):
            return Return(phase.seat), Keep(phase.seat)
        return ()

    def readings(self, piece: str) -> tuple[Reading, ...]:
        # A tile on the reader is not lost, even if it was marked missing.
        found = (Found(piece),) if piece in self.missing else ()
        fits = self.fits(piece)
        ends = fits if len(fits) > 1 else (None,)
        seats = (self.turn,) if self.turn else self.seated
        return legal_readings(
            self, ((*found, Play(seat, piece, on)) for seat in seats for on in ends)
        )

    def fits(self, tile: str) -> tuple[str, ...]:
        """Returns the pictures by which a tile could join the row."""
        one, other = TILES[tile].pictures
        if one in (ends := self.open):
            return (one, other) if other != one and other in ends else (one,)
        return (other,) if other in ends else ()

    def advice(self) -> Phrase:
        """Says what the player could do now."""
        if isinstance(self.phase, Opening):
            return say("The youngest player with a double opens. If nobody has one, deal again.")
        if isinstance(self.phase, Over):
            return say("Undo to go back, or start a new game.")
        ends = self.ends
        if isinstance(self.phase, Bonus):
            return say("Play a tile with {ends}, put one back, or keep them all.", ends=ends)
        if self.pile:
            return say("Play a tile with {ends}, or draw.", ends=ends)
        return say("Play a tile with {ends}, or pass.", ends=ends)

    def after(self, move: Move) -> "DominoesPosition":
        phase = self.phase
        # Nearly every move is this one, so it is looked for first.
        if type(move) is Play and isinstance(phase, _IN_PLAY) and move.seat == phase.seat:
            return self._joined(move)
        if isinstance(phase, Over):
            raise self._refusal("D9", say("The game is over."))
        if not isinstance(move, SeatMove) or not move.in_turn:
            return self._replace(happened=())._corrected(move)
        if isinstance(phase, Opening):
            return self._opened(move)
        if move.seat != phase.seat:
            raise self._refusal("D3", say("It is {who}'s move.", who=self.setup.name(phase.seat)))
        if isinstance(phase, Bonus):
            return self._declined_bonus(move)
        return self._unable(move, phase)

    def _refusal(self, rule: str, why: Phrase) -> Refusal:
        return Refusal(rule, why, self.advice())

    def _unplayed(self, tile_id: str) -> Tile:
        tile = TILES[tile_id]
        if tile_id in self.played:
            raise self._refusal("D3", say("{tile} is on the table already.", tile=tile.name))
        if tile_id in self.missing:
            raise self._refusal("D1", say("{tile} is marked as missing.", tile=tile.name))
        return tile

    def _opened(self, move: SeatMove) -> "DominoesPosition":
        check_seated(move.seat, self.seated, self.setup, "D3")
        if not isinstance(move, Play) or not TILES[move.tile].double:
            raise self._refusal("D2", say("The game opens with a double."))
        tile = self._unplayed(move.tile)
        picture = tile.pictures[0]
        if move.on not in (None, picture):
            raise self._refusal("D4", say("{tile} has no such picture.", tile=tile.name))
        ends = 2 if self.setup.rules["branching"] == "none" else 4
        return self._laid(move.seat, tile, None, {picture: ends})

    def _joined(self, move: Play) -> "DominoesPosition":
        tile, ends = self._unplayed(move.tile), {**self.open}
        joined, opened = tile.pictures
        if move.on or (joined in ends) == (opened in ends):
            self._check_joining(tile, move.on)
        if move.on == opened or joined not in ends:
            joined, opened = opened, joined
        branches = tile.double and self.setup.rules["branching"] == "all"
        ends[opened] = ends.get(opened, 0) + (3 if branches else 1)
        if left := ends.pop(joined) - 1:
            ends[joined] = left
        return self._laid(move.seat, tile, joined, ends)

    def _check_joining(self, tile: Tile, on: str | None) -> None:
        fits = self.fits(tile.id)
        if not fits:
            raise self._refusal("D4", say("{tile} fits no open end.", tile=tile.name))
        if on is None and len(fits) > 1:
            why = say("{tile} fits either way round.", tile=tile.name)
            raise Refusal("D4", why, say("Say which picture joins."))
        if on is not None and on not in fits:
            why = say("{tile} cannot join by {picture}.", tile=tile.name, picture=picture_name(on))
            raise self._refusal("D4", why)

    def _laid(
        self, seat: Seat, tile: Tile, joined: str | None, ends: Mapping[str, int]
    ) -> "DominoesPosition":
        happened: tuple[Event, ...] = (_laying(seat, tile.id, joined),)
        figure, bonus = self.figure, False
        if tile.special:
            happened += (_taking(seat, figure),)
            bonus = figure != seat or self.setup.rules["bonus"] == "always"
            figure = seat
        tiles, played = add_to(self.tiles, seat, -1), self.played | {tile.id}
        phase: Phase
        if not tiles[seat - 1]:
            phase = Over(Ending.OUT, seat)
        else:
            phase = _bonus(seat) if bonus else self._next(seat, ends, played)
        return _position(
            (
                self.setup,
                phase,
                self.seated,
                tiles,
                self.pile,
                figure,
                ends,
                played,
                self.missing,
                happened,
                (),
            )
        )

    def _next(
        self, seat: Seat, ends: Mapping[str, int], played: frozenset[str], passes: int = 0
    ) -> Phase:
        """Returns the phase that follows a seat's turn."""
        if passes >= len(self.seated):
            return Over(Ending.ALL_PASSED)
        gone = played | self.missing if self.missing else played
        for picture in ends:
            if not _SHOWING[picture] <= gone:
                return _turn(left_of(seat, self.seated), passes)
        return Over(Ending.BLOCKED)

    def _declined_bonus(self, move: SeatMove) -> "DominoesPosition":
        if not isinstance(move, (Return, Keep)):
            raise self._refusal("D8", say("There is no drawing or passing in a bonus."))
        returned = 1 if isinstance(move, Return) else 0
        tiles = add_to(self.tiles, move.seat, -returned)
        if tiles[move.seat - 1]:
            phase = self._next(move.seat, self.open, self.played)
        else:
            phase = Over(Ending.OUT, move.seat)
        return self._replace(phase=phase, tiles=tiles, pile=self.pile + returned, happened=())

    def _unable(self, move: SeatMove, turn: Turn) -> "DominoesPosition":
        if isinstance(move, Draw):
            if not self.pile:
                raise self._refusal("D6", say("The pile is empty."))
            tiles = add_to(self.tiles, move.seat, 1)
            return self._replace(tiles=tiles, pile=self.pile - 1, happened=())
        if not isinstance(move, Pass):
            raise self._refusal("D8", say("Only a bonus lets you put back or keep a tile."))
        if self.pile:
            why = say_n("The pile still has {n} tile.", "The pile still has {n} tiles.", self.pile)
            raise self._refusal("D6", why)
        phase = self._next(move.seat, self.open, self.played, turn.passes + 1)
        return self._replace(phase=phase, happened=())

    def _corrected(self, move: Move) -> "DominoesPosition":
        if isinstance(move, SeatMove):
            check_seated(move.seat, self.seated, self.setup, "D3")
        match move:
            case Adjust(seat, by):
                return self._recounted(seat, by)
            case Leave(seat):
                return self._left_by(seat)
            case Finish():
                return self._replace(phase=Over(Ending.CALLED_OFF))
            case Missing(tile):
                self._unplayed(tile)
                return self._replace(missing=self.missing | {tile})._with_pile_recounted()
            case Found(tile) if tile in self.missing:
                return self._replace(missing=self.missing - {tile})._with_pile_recounted()
        raise self._refusal("D1", say("That does not apply to this game as it stands."))

    @property
    def _undealt(self) -> int:
        held = sum(self.tiles[seat - 1] for seat in self.seated)
        return len(TILES) - len(self.played) - len(self.missing) - held

    def _with_pile_recounted(self) -> "DominoesPosition":
        return self._replace(pile=max(0, self._undealt))

    def _recounted(self, seat: Seat, by: int) -> "DominoesPosition":
        # A miscount comes from an unreported draw or return, so the pile changes to match.
        tiles = add_to(self.tiles, seat, by)
        if tiles[seat - 1] < 1 or by > self.pile:
            held = self.tiles[seat - 1]
            raise Refusal(
                "D1",
                say("{who} cannot hold that many tiles.", who=self.setup.name(seat)),
                say("Choose from 1 to {most}.", most=held + self.pile),
            )
        return self._replace(tiles=tiles)._with_pile_recounted()

    def _left_by(self, seat: Seat) -> "DominoesPosition":
        """The leaver's tiles go back into the pile, and the figure back to its stand."""
        seated = tuple(other for other in self.seated if other != seat)
        figure = None if self.figure == seat else self.figure
        phase = self.phase
        if len(seated) < self.setup.game.seats[0]:
            phase = Over(Ending.CALLED_OFF)
        elif self.turn == seat:
            phase = Turn(left_of(seat, seated))
        elif isinstance(phase, Turn):
            phase = Turn(phase.seat)
        return self._replace(seated=seated, figure=figure, phase=phase)._with_pile_recounted()


# This takes every field in order, and is twice as fast as the named tuple's constructor.
_position = partial(tuple.__new__, DominoesPosition)


def start(setup: Setup) -> DominoesPosition:
    setup.check_size("D1")
    players = len(setup.players)
    pile = len(TILES) - HAND * players
    return DominoesPosition(setup, Opening(), setup.seats, (HAND,) * players, pile)
