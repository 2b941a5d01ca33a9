"""The referee of a game in which the table knows some hands, or all: rules D11 to D13.

No refusal here names a tile that is not on the table, because all who sit there read it.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from mystery_engine.dominoes import position as on_trust
from mystery_engine.dominoes.hands import (
    EMPTY,
    HIDDEN,
    UNTAPPED,
    Hand,
    are_known,
    face_down,
    forgotten,
    known_tiles,
    place_of,
    size,
    tapped_seats,
    with_place,
    with_tile,
    without_tile,
)
from mystery_engine.dominoes.moves import (
    Draw,
    FaceDown,
    Hold,
    Keep,
    Lose,
    Pass,
    Play,
    Redeal,
    Return,
    SetHand,
)
from mystery_engine.dominoes.phases import Bonus, Opening, TileLost, Turn
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import (
    Position,
    Reading,
    Refusal,
    Secrets,
    Setup,
    check_seated,
    legal_readings,
)
from mystery_engine.moves import Adjust, Found, Leave, Missing, Move, Seat, SeatMove
from mystery_engine.phrase import Phrase, say


class KnownHands(DominoesPosition):
    """Checks a move against the known hands, and leaves the other rules to `DominoesPosition`."""

    __slots__ = ()

    def hand(self, seat: Seat) -> Hand:
        return self.hands[seat - 1]

    def holder(self, tile: str) -> Seat | None:
        return next((seat for seat in self.seated if tile in self.hand(seat)), None)

    def seen_by(self, seat: Seat | None) -> "KnownHands":
        """Returns the position without the tiles that this seat, or else every person, cannot see.

        Nobody can see a ghost's. It judges a tile without giving away whose it is.
        """
        seats = zip(self.setup.seats, self.setup.players, self.hands, strict=True)
        hands = (
            forgotten(hand) if player.ghost or seat not in (None, other) else hand
            for other, player, hand in seats
        )
        return self._replace(hands=tuple(hands))

    def is_a_ghosts(self, tile: str) -> bool:
        holder = self.holder(tile)
        return holder is not None and self.setup.players[holder - 1].ghost is not None

    @property
    def tapping(self) -> Seat | None:
        """Returns the first seat that still has tiles to tap. Play waits for it."""
        return None if self.over else self.holder(UNTAPPED)

    @property
    def with_doubles(self) -> tuple[Seat, ...]:
        return tuple(
            seat
            for seat in self.seated
            if any(TILES[tile].double for tile in known_tiles(self.hand(seat)))
        )

    def must_play(self, seat: Seat) -> bool:
        return any(map(self.fits, known_tiles(self.hand(seat))))

    def offers(self) -> tuple[Move, ...]:
        """The offers reveal whether a held tile fits, so no button's label may depend on them."""
        if self.tapping:
            return ()
        if isinstance(self.phase, Opening):
            return () if self.with_doubles else (Redeal(),)
        if self.turn is None or self.turn not in tapped_seats(self.setup):
            return super().offers()
        if self.must_play(self.turn):
            return ()
        return tuple(move for move in super().offers() if not isinstance(move, FaceDown))

    def readings(self, piece: str) -> tuple[Reading, ...]:
        found = (Found(piece),) if piece in self.missing else ()
        return legal_readings(self, ((*found, move) for move in self._meanings(piece)))

    def _meanings(self, tile: str) -> Iterator[Move]:
        seat, holder = self.turn, self.holder(tile)
        if self.tapping:
            yield Hold(self.tapping, tile)
        elif seat is None:
            yield from (Play(opener, tile) for opener in ([holder] if holder else self.seated))
        elif isinstance(self.phase, Turn) and self.pile and not self._may_hold(seat, tile):
            drawing = holder is None and tile not in self.played
            yield Draw(seat, tile) if drawing else Play(seat, tile)
        elif isinstance(self.phase, Bonus) and holder == seat and not self.fits(tile):
            yield Return(seat, tile)
        else:
            fits = self.fits(tile)
            yield from (Play(seat, tile, on) for on in (fits if len(fits) > 1 else (None,)))

    def advice(self) -> Phrase:
        if self.tapping:
            return say("Tap {who}'s tiles, face down.", who=self.setup.name(self.tapping))
        if self.turn in tapped_seats(self.setup):
            if isinstance(self.phase, Bonus):
                return say(
                    "Play a tile with {ends}. If you have none, tap one to put back.",
                    ends=self.ends,
                )
            if self.pile:
                return say("Play a tile with {ends}, or draw one and tap it.", ends=self.ends)
            return say("Play a tile with {ends}.", ends=self.ends)
        return super().advice()

    def after(self, move: Move) -> "KnownHands":
        if self.over:
            raise self._refusal("D9", say("The game is over."))
        if isinstance(move, SeatMove) and move.in_turn and self.tapping:
            raise self._refusal("D11", say("Some tiles have not been tapped yet."))
        match move:
            case Hold(seat, tile):
                return self._held(seat, tile)
            case SetHand(seat, hand):
                return self._hand_set(seat, hand)
            case Redeal():
                return self._dealt_again()
            case Play(seat, tile):
                self._check_play(seat, tile)
                return self._counted(move)._with_hand(seat, without_tile(self.hand(seat), tile))
            case Draw() | Return() | Pass() | Keep():
                return self._without_playing(move)
            case Adjust(seat, by) if by:
                # A count does not say which tiles were wrong.
                counted = self._counted(move)
                return counted._with_hand(seat, counted._unknown_hand(seat))
            case Leave(seat):
                return self._counted(move)._with_hand(seat, ())
            case Lose(seat, tile):
                check_seated(seat, self.seated, self.setup, "D3")
                self._check_holds(seat, tile)
                return self._lost_by(seat, tile)
            case Missing(tile) if holder := self.holder(tile):
                return self._lost_by(holder, tile)
        return self._counted(move)

    def _counted(self, move: Move) -> "KnownHands":
        """Returns the position after a move by the ordinary rules, with the hands unchanged."""
        return KnownHands(*super().after(move)._replace(hands=self.hands))

    def _with_hand(self, seat: Seat, hand: Hand) -> "KnownHands":
        return self._replace(hands=(*self.hands[: seat - 1], hand, *self.hands[seat:]))

    def _unknown_hand(self, seat: Seat) -> Hand:
        mark = UNTAPPED if seat in tapped_seats(self.setup) else HIDDEN
        return (mark,) * self.tiles[seat - 1] if seat in self.seated else ()

    def _may_hold(self, seat: Seat, tile: str) -> bool:
        hand = self.hand(seat)
        return tile in hand or (HIDDEN in hand and self.holder(tile) is None)

    def _check_holds(self, seat: Seat, tile: str) -> None:
        if not self._may_hold(seat, tile):
            raise self._refusal("D11", say("That tile is not {who}'s.", who=self.setup.name(seat)))

    def _check_free(self, tile: str, why: Phrase) -> None:
        if tile != HIDDEN and (tile in self.played or tile in self.missing or self.holder(tile)):
            raise self._refusal("D11", why)

    def _check_play(self, seat: Seat, tile: str) -> None:
        may_play = seat == self.turn if self.turn else seat in self.seated and TILES[tile].double
        if not may_play or tile in self.played:
            # The ordinary rules refuse this move too, and give a clearer reason.
            return
        # This comes first, or tapping another's tiles face down would show which of them fit.
        self._check_holds(seat, tile)
        if self.turn and not self.fits(tile):
            raise self._refusal("D4", say("That tile fits no open end."))

    def _named(self, seat: Seat, tile: str | None) -> str:
        if tile is None and seat in tapped_seats(self.setup):
            raise self._refusal("D11", say("The table must be told which tile."))
        return tile or HIDDEN

    def _held(self, seat: Seat, tile: str | None) -> "KnownHands":
        check_seated(seat, self.seated, self.setup, "D3")
        if UNTAPPED not in self.hand(seat):
            why = say("All of {who}'s tiles have been tapped.", who=self.setup.name(seat))
            raise self._refusal("D11", why)
        tile = self._named(seat, tile)
        self._check_free(tile, say("That tile has been tapped in this game."))
        return self._replace(happened=())._with_hand(seat, with_tile(self.hand(seat), tile))

    def _without_playing(self, move: Draw | Return | Pass | Keep) -> "KnownHands":
        counted, seat = self._counted(move), move.seat
        if self.must_play(seat):
            why = say("{who} has a tile that fits, and must play it.", who=self.setup.name(seat))
            raise Refusal("D12", why, say("Play a tile with {ends}.", ends=self.ends))
        if not isinstance(move, FaceDown):
            return counted
        tile = self._named(seat, move.tile)
        if isinstance(move, Draw):
            self._check_free(tile, say("That tile is not from the pile."))
            return counted._with_hand(seat, with_tile(self.hand(seat), tile))
        self._check_holds(seat, tile)
        return counted._with_hand(seat, without_tile(self.hand(seat), tile))

    def _hand_set(self, seat: Seat, hand: Hand) -> "KnownHands":
        check_seated(seat, self.seated, self.setup, "D3")
        if seat not in tapped_seats(self.setup):
            raise self._refusal("D1", say("That does not apply to this game as it stands."))
        changed = self._counted(Adjust(seat, size(hand) - self.tiles[seat - 1]))
        for at, tile in enumerate(hand):
            if tile in TILES:
                why = say("That tile has been tapped in this game.")
                changed._with_hand(seat, hand[:at])._check_free(tile, why)
        return changed._with_hand(seat, hand)

    def _lost_by(self, seat: Seat, tile: str) -> "KnownHands":
        hand, replaced = self.hand(seat), self.pile > 0
        if not replaced and size(hand) == 1:
            why = say("That is {who}'s last tile.", who=self.setup.name(seat))
            raise Refusal("D11", why, say("When it fits, play it without its tag, from the menu."))
        counted = self if replaced else self._counted(Adjust(seat, -1))
        place = place_of(hand, tile if tile in hand else HIDDEN)
        hand = with_place(hand, place, UNTAPPED if replaced else EMPTY)
        lost = counted._counted(Missing(tile))._with_hand(seat, hand)
        return lost._replace(happened=(TileLost(seat, replaced),))

    def _dealt_again(self) -> "KnownHands":
        if not isinstance(self.phase, Opening) or self.with_doubles:
            raise self._refusal("D2", say("The tiles are dealt again only if nobody has a double."))
        return self._replace(hands=tuple(map(self._unknown_hand, self.setup.seats)), happened=())


def start(setup: Setup) -> DominoesPosition:
    position = on_trust.start(setup)
    if not tapped_seats(setup):
        return position
    dealt = KnownHands(*position)
    return dealt._replace(hands=tuple(map(dealt._unknown_hand, setup.seats)))


def public_position(position: Position) -> DominoesPosition:
    table = cast(DominoesPosition, position)
    return table._replace(hands=tuple(map(face_down, table.hands)))


def _public_move(move: Move, after: Position) -> Move:
    match move, after.happened:
        case Missing(tile), [TileLost(seat)]:
            return Lose(seat, tile)
    if isinstance(move, SetHand):
        return replace(move, hand=face_down(move.hand))
    return replace(move, tile=HIDDEN) if isinstance(move, FaceDown) and move.tile else move


def _gives_away(move: Move, position: Position) -> bool:
    """Says whether the move may have shown anything of a hand, or of the pile.

    The end opens the hands, a tile that is accepted or simply goes missing was in no other hand,
    and the table tells a known hand what it must do next.
    """
    if not isinstance(position, KnownHands):
        return False
    if position.over or position.happened:
        return True
    if isinstance(move, Missing):
        return any(map(known_tiles, position.hands))
    if position.turn is None:
        # Known hands are all told who has a double. On trust, only a new deal tells of the ghost's.
        return not position.tapping if are_known(position.setup) else isinstance(move, Redeal)
    return not position.tapping and position.turn in tapped_seats(position.setup)


SECRETS = Secrets(
    lambda setup: bool(tapped_seats(setup)), public_position, _public_move, _gives_away
)
