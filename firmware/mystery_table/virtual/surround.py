"""Everything in the window but the device's screen: buttons, stand, seats and a hand."""

from dataclasses import dataclass
from typing import TypeAlias

import pygame

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, of_kind
from mystery_engine.game import Piece, Setup
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, Voice, say
from mystery_hardware.events import Button
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, ORANGE
from mystery_table.draw.pen import Pen, columns, rows
from mystery_table.virtual.seats import Seats

SIZE = (1080, 760)
DEVICE = pygame.Rect(16, 16, 800, 480)
_BUTTONS = pygame.Rect(16, 502, 800, 44)
_SIDE = pygame.Rect(828, 16, 240, 530)
_HAND = pygame.Rect(16, 552, 1052, 200)


@dataclass(frozen=True)
class Held:
    game: str
    piece: Piece


@dataclass(frozen=True)
class SeatTab:
    seat: Seat
    name: str
    bot: bool


@dataclass(frozen=True)
class Figure:
    on_stand: bool
    lit: bool


Clicked: TypeAlias = Button | Held | SeatTab | Figure


@dataclass(frozen=True)
class Surround:
    caption: Text
    hand: tuple[Held, ...]
    tabs: tuple[SeatTab, ...]
    figure: Figure

    @classmethod
    def before_a_game(cls, deck: Deck, figure: Figure) -> "Surround":
        cards = (Held("dooing", card) for card in of_kind(deck, *CHARACTER_KINDS))
        hand = (Held("dominoes", next(iter(TILES.values()))), *cards)
        return cls(say("Click a piece to tap it on the reader."), hand, (), figure)

    @classmethod
    def during(cls, setup: Setup, seats: Seats, figure: Figure) -> "Surround":
        tabs = tuple(SeatTab(seat, setup.name(seat), seat in seats.bots) for seat in setup.seats)
        people = [seat for seat in setup.seats if seat not in seats.bots]
        if not people:
            return cls(say("The bots are playing."), (), tabs, figure)
        seat, pieces = people[0], seats.held_by(people[0])
        caption = say("{who}'s hand", who=setup.name(seat))
        if (mover := seats.mover) and mover in people:
            # The move may need the top of the discard, which is in nobody's hand.
            pieces = list(dict.fromkeys([*seats.held_by(mover), *seats.next_move().pieces]))
            caption = say("{who}, your move: click a piece to tap it.", who=setup.name(mover))
        return cls(
            caption, tuple(Held(setup.game.id, setup.pieces[one]) for one in pieces), tabs, figure
        )


def paint_surround(window: pygame.Surface, surround: Surround) -> list[tuple[pygame.Rect, Clicked]]:
    """Returns what can be clicked."""
    window.fill(INK)
    pen, targets = Pen(window, Voice()), list[tuple[pygame.Rect, Clicked]]()
    for button, cell in zip(Button, columns(_BUTTONS, 4), strict=True):
        pen.box(cell, MIST)
        pen.write(button.name, cell, INK)
        targets.append((cell, button))
    stand, *lines = rows(_SIDE, 2, *[1] * 10)
    pen.box(stand, ORANGE if surround.figure.lit else DUSK)
    pen.write(
        say("Lift the figure") if surround.figure.on_stand else say("Put the figure back"), stand
    )
    targets.append((stand, surround.figure))
    for tab, line in zip(surround.tabs, lines, strict=False):
        pen.box(line, MIST if tab.bot else LIME)
        pen.write(
            say("{who}: bot", who=tab.name) if tab.bot else say("{who}: you", who=tab.name),
            line,
            INK,
        )
        targets.append((line, tab))
    caption, rack = rows(_HAND, 1, 5)
    pen.write(surround.caption, caption)
    shelves = rows(rack, *[1] * (1 + len(surround.hand) // 11))
    across = max(7, -(-len(surround.hand) // len(shelves)))
    cells = [cell for shelf in shelves for cell in columns(shelf, across)]
    for held, cell in zip(surround.hand, cells, strict=False):
        _piece(pen, held.piece, cell)
        targets.append((cell, held))
    return targets


def _piece(pen: Pen, piece: Piece, rect: pygame.Rect) -> None:
    pen.box(rect, CREAM)
    texts: list[Text] = [piece.name]
    if isinstance(piece, Card):
        texts = [f"{piece.kind} {piece.points or piece.letter}", piece.name, piece.foot]
    for text, line in zip(texts, rows(rect, 1, 1, 1), strict=False):
        pen.write(text, line, INK)
