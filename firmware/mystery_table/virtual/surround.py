"""Everything in the window but the device's screen: buttons, stand, seats and a hand."""

from dataclasses import dataclass, field
from typing import TypeAlias

from pygame import Rect

from mystery_engine.game import Piece, Setup
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, Translator, say
from mystery_hardware.events import Button
from mystery_table.art.palette import BROWN, CREAM, DUSK, GREEN, INK, LIME, MIST, TEAL, YELLOW, tint
from mystery_table.cafe.boxes.contents import Stock
from mystery_table.draw.chrome import BUTTON_COLOURS, BUTTON_SHARES
from mystery_table.draw.layout import (
    bottom,
    columns,
    grid,
    inset,
    left,
    measures_for,
    right,
    shaped,
    top,
)
from mystery_table.draw.pen import Pen
from mystery_table.games.catalog import GAMES
from mystery_table.play.playable import playable
from mystery_table.virtual.seats import Seats

SIZE = (1120, 800)
DEVICE = Rect(24, 22, 800, 480)
_CASE = Rect(10, 8, 828, 558)
_BUTTONS = Rect(32, 510, 784, 48)
_PAD = Rect(850, 8, 260, 196)
_STAND = Rect(850, 212, 260, 124)
_SEATS = Rect(850, 344, 260, 222)
_HAND = Rect(10, 574, 1100, 218)
_MAT, _PILE = 250, 110
_WOOD, _FELT, _PLASTIC = tint(BROWN, 0.55, INK), tint(GREEN, 0.62, INK), tint(TEAL, 0.55, INK)
_KEYS = {
    Button.LEFT: say("Left arrow"),
    Button.RIGHT: say("Right arrow"),
    Button.OK: say("Enter"),
    Button.UNDO: say("Backspace. Hold for the menu."),
}


@dataclass(frozen=True)
class Held:
    game: str
    piece: Piece
    face_down: bool = False


@dataclass(frozen=True)
class Spread:
    """A mat or a pile, with each place's label and what lies face down on it."""

    title: Text
    places: tuple[tuple[str, Held | None], ...]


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
    # This is the piece that was last on the reader.
    tapped: Held | None = None
    pushed: Button | None = None
    translator: Translator = field(default_factory=Translator)
    spreads: tuple[Spread, ...] = ()

    @classmethod
    def before_a_game(cls, stock: Stock, figure: Figure) -> "Surround":
        hand = tuple(
            Held(game.id, piece)
            for game in reversed(list(stock.games.values()))
            for piece in game.piece_set.to_begin(list(stock.pieces[game.id].values()))
        )
        return cls(say("Click a piece to tap it on the reader."), hand, (), figure)

    @classmethod
    def during(cls, setup: Setup, seats: Seats, figure: Figure, over: bool) -> "Surround":
        tabs = tuple(SeatTab(seat, setup.name(seat), seat in seats.bots) for seat in setup.seats)
        if over:
            return cls(say("The game is over."), (), tabs, figure)

        def lying(piece: str | None) -> Held | None:
            return Held(setup.game.id, setup.pieces[piece], face_down=True) if piece else None

        spreads = tuple(
            Spread(title, tuple((label, lying(piece)) for label, piece in places))
            for title, places in seats.face_down()
        )
        # Whoever moves a ghost's tiles for it still may not see them.
        people = [
            seat
            for seat, player in enumerate(setup.players, 1)
            if seat not in seats.bots and not player.ghost
        ]
        mover, helping = seats.mover, None
        if mover and mover not in (*seats.bots, *people):
            helping = say("Click the tile that {who} asks for.", who=setup.name(mover))
        if not people:
            return cls(helping or say("The bots are playing."), (), tabs, figure, spreads=spreads)
        seat, pieces = people[0], seats.held_by(people[0])
        caption = helping or say("{who}'s hand", who=setup.name(seat))
        if mover and mover in people:
            # The move may need the top of the discard, which is in nobody's hand.
            pieces = list(dict.fromkeys([*seats.held_by(mover), *seats.next_move().pieces]))
            caption = say("{who}, your move: click a piece to tap it.", who=setup.name(mover))
        elif playable(setup).cooperative:
            caption = (
                say("The top of each pile, and the town")
                if mover
                else say("The rest is up to you.")
            )
        hand = tuple(Held(setup.game.id, setup.pieces[one]) for one in pieces)
        return cls(caption, hand, tabs, figure, spreads=spreads)


def paint_surround(pen: Pen, surround: Surround) -> list[tuple[Rect, Clicked]]:
    """Returns what can be clicked."""
    pen.m = measures_for(*DEVICE.size)._replace(least=10, small=16, text=20)
    pen.surface.fill(_WOOD)
    for y in range(0, SIZE[1], 80):
        pen.surface.fill(tint(_WOOD, 0.3, INK), (0, y, SIZE[0], 2))
    pen.box(_CASE, _PLASTIC, INK, radius=18)
    pen.box(DEVICE.inflate(8, 8), INK, radius=6)
    _pad(pen, surround.tapped)
    _stand(pen, surround.figure)
    return [
        *_buttons(pen, surround.pushed),
        (_STAND, surround.figure),
        *_seats(pen, surround.tabs),
        *_hand(pen, surround),
    ]


def _buttons(pen: Pen, pushed: Button | None) -> list[tuple[Rect, Clicked]]:
    cells = columns(_BUTTONS, *BUTTON_SHARES, gap=8)
    for button, cell in zip(Button, cells, strict=True):
        cap, key = left(inset(cell, 14, 0), cell.h, 8)
        pen.disc(cap, INK)
        cap = shaped(cap, share=0.86).move(0, 1 if button is pushed else -2)
        pen.disc(cap, BUTTON_COLOURS[button])
        pen.sign(button.value, shaped(cap, share=0.55), INK)
        pen.write(_KEYS[button], key, pen.m.small, CREAM, "left", plain=True)
    return list(zip(cells, Button, strict=True))


def _pad(pen: Pen, tapped: Held | None) -> None:
    pen.box(_PAD, _PLASTIC, INK, radius=18)
    caption, pad = bottom(inset(_PAD, 8), 22)
    pen.disc(pad, tint(_PLASTIC, 0.5, INK), TEAL)
    pen.sign("waves", shaped(pad, share=0.45), TEAL)
    pen.write(say("The reader"), caption, pen.m.small)
    if tapped:
        _piece(pen, tapped, inset(pad, 40, 2))


def _stand(pen: Pen, figure: Figure) -> None:
    pen.box(_STAND, _PLASTIC, INK, radius=18)
    plinth, words = left(inset(_STAND, 8), 108, 6)
    pen.disc(plinth, YELLOW if figure.lit else DUSK, INK)
    if figure.on_stand:
        pen.picture("figure", plinth)
    action, light = top(words, 76)
    text = say("Lift the figure") if figure.on_stand else say("Put the figure back")
    pen.write(text, action, pen.m.text)
    pen.write(say("Light on") if figure.lit else say("Light off"), light, 16, MIST, plain=True)


def _seats(pen: Pen, tabs: tuple[SeatTab, ...]) -> list[tuple[Rect, Clicked]]:
    pen.box(_SEATS, _FELT, INK, radius=18)
    caption, rest = top(inset(_SEATS, 10), 24, 2)
    if not tabs:
        words = say("Once a game begins, you play the first seat and bots play the others.")
        pen.write(words, inset(_SEATS, 20), pen.m.text, MIST, plain=True)
        return []
    pen.write(say("Click a seat: you or a bot"), caption, pen.m.small)
    cells = grid(rest, 1 if len(tabs) <= 5 else 2, max(5, -(-len(tabs) // 2)), 4)
    for tab, cell in zip(tabs, cells, strict=False):
        pen.box(cell, INK)
        switch, name = right(inset(cell, 4), min(76, cell.w * 0.45), 2)
        pen.write(tab.name, inset(name, 2, 0), pen.m.text, CREAM, "left")
        pen.box(switch, MIST if tab.bot else LIME, radius=switch.h)
        knob, word = (left if tab.bot else right)(inset(switch, 3), switch.h - 8)
        pen.disc(knob, INK)
        pen.write(say("Bot") if tab.bot else say("You"), word, pen.m.small, INK)
    return list(zip(cells, tabs, strict=False))


def _hand(pen: Pen, surround: Surround) -> list[tuple[Rect, Clicked]]:
    pen.box(_HAND, _FELT, INK, radius=18)
    rest, targets = inset(_HAND, 10, 6), list[tuple[Rect, Clicked]]()
    for spread in reversed(surround.spreads):
        room, rest = right(rest, _PILE if len(spread.places) == 1 else _MAT, 10)
        targets += _spread(pen, spread, room)
    caption, rack = top(rest, 26, 2)
    pen.write(surround.caption, caption, pen.m.text)
    hand = surround.hand
    cells = GAMES[hand[-1].game].look().lay_out_hand(rack, len(hand)) if hand else []
    for held, cell in zip(hand, cells, strict=True):
        _piece(pen, held, cell)
    return [*targets, *zip(cells, hand, strict=True)]


def _spread(pen: Pen, spread: Spread, room: Rect) -> list[tuple[Rect, Clicked]]:
    pen.box(room, DUSK, INK, radius=12)
    title, rest = top(inset(room, 8, 4), 24, 2)
    pen.write(spread.title, title, pen.m.text)
    across = min(3, len(spread.places))
    down = -(-len(spread.places) // across)
    cells = grid(shaped(rest, max(across * 1.9 / down, rest.w / rest.h)), across, down, 4)
    targets: list[tuple[Rect, Clicked]] = []
    for (label, held), cell in zip(spread.places, cells, strict=False):
        if held:
            _piece(pen, held, cell, label)
            targets.append((cell, held))
        else:
            pen.box(shaped(cell, 2), tint(DUSK, 0.25, INK))
    return targets


def _piece(pen: Pen, held: Held, rect: Rect, label: str = "") -> None:
    look = GAMES[held.game].look()
    if held.face_down:
        look.paint_back(pen, rect, label)
    else:
        look.paint_face(pen, held.piece, rect)
