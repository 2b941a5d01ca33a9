"""Draws a screen, and knows what lies under a touch."""

from pathlib import Path

import pygame

from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import picture_name
from mystery_engine.dooing.phases import Chasing
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position
from mystery_engine.phrase import Series, Voice, say
from mystery_hardware.events import Button, Hold, Press
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, NIGHT, ORANGE, RED
from mystery_table.draw.pen import Pen, columns, rows
from mystery_table.views import Board, Menu, Notice, Pick, Result, Screen, Tone

_SHOWN = 5


class Painter:
    def __init__(self, surface: pygame.Surface, data: Path) -> None:
        """`data` is where an owner's own pictures are."""
        self._surface = surface
        self._painted: tuple[Screen, Voice] | None = None
        self._targets: list[tuple[pygame.Rect, Press | Hold | Pick]] = []
        # Whether an animation wants frames although nothing has changed.
        self.moving = False

    def touched(self, point: tuple[int, int]) -> Press | Hold | Pick | None:
        return next((event for rect, event in self._targets if rect.collidepoint(point)), None)

    def paint(self, screen: Screen, voice: Voice, now: float) -> bool:
        """False if the picture is as it was."""
        if (screen, voice) == self._painted:
            return False
        self._painted, self._targets = (screen, voice), []
        pen = Pen(self._surface, voice)
        self._surface.fill(NIGHT)
        body, bar = rows(self._surface.get_rect(), 7, 1)
        match screen.view:
            case Menu() as menu:
                self._menu(pen, menu, body)
            case Notice() as notice:
                _notice(pen, notice, body)
            case Board() | Result() as game:
                _game(pen, game, body)
        for button, cell in zip(Button, columns(bar, 4), strict=True):
            if label := screen.buttons.get(button):
                pen.box(cell, ORANGE)
                pen.write(label.text, cell, INK)
                self._targets.append((cell, Press(button)))
        alert, _, remark = rows(body, 1, 9, 3)
        if screen.alert:
            pen.box(alert, RED)
            pen.write(screen.alert, alert, INK)
        if note := screen.note:
            pen.box(remark, RED if note.tone in (Tone.REFUSED, Tone.TROUBLE) else CREAM)
            for text, line in zip((note.text, note.detail), rows(remark, 1, 1), strict=True):
                pen.write(text, line, INK)
        return True

    def _menu(self, pen: Pen, menu: Menu, rect: pygame.Rect) -> None:
        title, hint, *lines = rows(rect, 1.4, 0.7, *[1] * _SHOWN)
        pen.write(menu.title, title, LIME)
        pen.write(menu.hint, hint, MIST)
        first = max(0, min(menu.cursor - _SHOWN // 2, len(menu.items) - _SHOWN))
        for (at, item), line in zip(enumerate(menu.items[first:], first), lines, strict=False):
            pen.box(line, LIME if at == menu.cursor else DUSK)
            pen.write(item.text, line, INK if at == menu.cursor else CREAM)
            self._targets.append((line, Pick(item.key)))


def _notice(pen: Pen, notice: Notice, rect: pygame.Rect) -> None:
    texts = (*([notice.piece.name] if notice.piece else []), *notice.lines)
    title, *lines = rows(rect, 1.5, *[1] * max(5, len(texts)))
    pen.write(notice.title, title, LIME)
    for text, line in zip(texts, lines, strict=False):
        pen.write(text, line)


def _game(pen: Pen, view: Board | Result, rect: pygame.Rect) -> None:
    position, name, seats = view.match.position, view.match.setup.name, view.match.setup.seats
    who, prompt, panel, scores = rows(rect, 3, 1, 3, 3)
    if isinstance(view, Result):
        pen.write(say("Won by {who}", who=Series(tuple(map(name, position.winners)))), who, LIME)
        pen.write(say("Games won: {tally}", tally=" - ".join(map(str, view.tally))), prompt)
    else:
        pen.write(name(position.turn) if position.turn else say("Who has a double?"), who, LIME)
        pen.write(view.prompt, prompt)
    _panel(pen, position, panel)
    for seat, cell in zip(seats, columns(scores, len(seats)), strict=True):
        pen.box(cell, DUSK)
        top, bottom = rows(cell, 2, 3)
        pen.write(name(seat), top, LIME if seat == position.turn else MIST)
        pen.write(getattr(position, "tiles", position.scores)[seat - 1], bottom)


def _panel(pen: Pen, position: Position, rect: pygame.Rect) -> None:
    top, bottom = rows(rect, 3, 2)
    if isinstance(position, DominoesPosition):
        ends = position.open
        for (picture, count), cell in zip(ends.items(), columns(top, len(ends)), strict=True):
            pen.write(say("{picture} x{count}", picture=picture_name(picture), count=count), cell)
        holder = position.setup.name(position.figure) if position.figure else say("nobody")
        pen.write(say("Pile: {pile}. Figure: {who}", pile=position.pile, who=holder), bottom, MIST)
    elif isinstance(position, DooingPosition) and isinstance(position.phase, Chasing):
        pen.write(
            say("Chase! The next card scores +{count}", count=position.phase.count), top, ORANGE
        )
