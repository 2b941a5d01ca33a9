"""Draws a screen, plays its motions, and knows what lies under a touch."""

import math
from collections.abc import Callable
from pathlib import Path

import pygame

from mystery_engine.phrase import Translator
from mystery_table.art.palette import NIGHT
from mystery_table.draw.board import paint_board
from mystery_table.draw.chrome import paint_alert, paint_buttons, paint_menu_button, paint_note
from mystery_table.draw.entry import paint_keys, paint_target
from mystery_table.draw.layout import bottom, inset, top
from mystery_table.draw.look import look_of
from mystery_table.draw.menus import paint_menu
from mystery_table.draw.notices import paint_attract, paint_notice, paint_pin
from mystery_table.draw.pen import Pen, Touch, Written
from mystery_table.draw.result import paint_result
from mystery_table.draw.sprites import Sprites
from mystery_table.draw.take_home import paint_large_code
from mystery_table.play.playable import Catalog
from mystery_table.views import (
    Attract,
    Board,
    GameView,
    Keys,
    Menu,
    Note,
    Notice,
    Page,
    Pin,
    Result,
    Screen,
    Target,
)

# The cached pictures may add up to this many screens. More would save a millisecond or two on a
# tap, but take the table past its 70 MB.
_KEPT_SCREENS = 3
_DIMMED = (80, 80, 80)


class Painter:
    def __init__(self, surface: pygame.Surface, data: Path, games: Catalog) -> None:
        """`data` is where an owner's own pictures are."""
        self._surface, self._data, self._games = surface, data, games
        self.area = surface.get_rect()
        self._sprites = Sprites(self.area.w * self.area.h * _KEPT_SCREENS)
        self._pen = Pen(surface, Translator(), self._sprites, data, games)
        self._painted: tuple[Screen, Translator] | None = None
        # These hold the motions' subject, when they began, and the background behind each.
        self._subject: object = None
        self._began = -math.inf
        self._grounds: list[pygame.Surface] = []
        # This is True while an animation needs frames although nothing has changed.
        self.moving = False

    @property
    def written(self) -> list[Written]:
        """Returns the words on the screen, and where they are."""
        return self._pen.written

    def touched(self, point: tuple[int, int]) -> Touch | None:
        return next((one for rect, one in self._pen.targets if rect.collidepoint(point)), None)

    def paint(
        self, screen: Screen, translator: Translator, now: float, hurry: bool = False
    ) -> bool:
        """Paints the screen, and returns False if the picture has not changed.

        In a hurry, some pictures may be stretched from another size. `sharpen` mends that.
        """
        self._sprites.hurried = hurry
        if (screen, translator) != self._painted:
            self._painted = (screen, translator)
            self._sprites.owed.clear()
            self._follow(screen, now)
            # A motion refers to its pen, which would otherwise wait for the garbage collector.
            self._pen.motions.clear()
            self._grounds = []
            self._pen = Pen(self._surface, translator, self._sprites, self._data, self._games)
            _paint_still(self._pen, screen)
            self._grounds = [self._surface.subsurface(m.area).copy() for m in self._pen.motions]
        elif not self.moving:
            return False
        self._move(math.inf if screen.calm or screen.dim else now - self._began)
        if screen.dim:
            self._surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        return True

    def sharpen(self, may_go_on: Callable[[], bool]) -> bool:
        """Draws the stretched pictures properly. Returns True if it is time to paint them."""
        while self._sprites.owed and may_go_on():
            self._sprites.draw_one_owed()
            if not self._sprites.owed:
                self._painted = None
                return True
        return False

    def pack_new(self) -> None:
        """Compresses new pictures. Call it after the frame has been shown."""
        self._sprites.pack_new()

    def _follow(self, screen: Screen, now: float) -> None:
        """Animates each move once, and not again after a note, a menu or an undo."""
        subject: object
        match view := screen.view:
            case Board(match):
                subject = match
            case Result(match):
                subject = match, view.page
            case GameView(content=content):
                subject = content
            case Attract():
                subject = Attract
            case _:
                subject = None if self._subject is Attract else self._subject
        if subject != self._subject:
            undone = isinstance(view, Board) and screen.outcome.took_back
            self._subject, self._began = subject, -math.inf if undone else now

    def _move(self, seconds: float) -> None:
        pen = self._pen
        for motion, ground in zip(pen.motions, self._grounds, strict=True):
            self._surface.blit(ground, motion.area)
        for motion in pen.motions:
            with pen.inside(motion.area):
                motion.draw(min(1.0, max(0.0, seconds / motion.seconds)))
        self.moving = any(seconds < motion.seconds for motion in pen.motions)
        if not self.moving:
            self._grounds = []


def _paint_still(pen: Pen, screen: Screen) -> None:
    m, view, whole = pen.m, screen.view, pen.surface.get_rect()
    pen.surface.blit(pen.sprites.sunburst(whole.size, NIGHT, 0.04, 0), whole)
    if isinstance(view, Target):
        paint_target(pen, view, whole)
        return
    bar, body = bottom(inset(whole, m.gap), m.bar, m.gap)
    taking_home = isinstance(view, Result) and view.page is Page.TAKE_HOME and view
    if taking_home and paint_large_code(pen, taking_home, screen, body):
        return
    if screen.alert:
        body = paint_alert(pen, screen.alert, body)
    grand = isinstance(view, (Board, Attract)) or getattr(view, "page", None) is Page.SCORES
    wordless = getattr(view, "pictures_only", False)
    head, body = top(body, m.mover * (1.25 if wordless else 1) if grand else m.head, m.gap)
    if screen.has_menu:
        head = paint_menu_button(pen, head)
    caption = "" if wordless else screen.caption
    if (note := Note(caption) if caption else screen.note) and not isinstance(view, Board):
        body = paint_note(pen, note, body)
    match view:
        case Board():
            paint_board(pen, view, head, body, screen.note, caption)
        case Result():
            paint_result(pen, view, head, body)
        case Menu():
            paint_menu(pen, view, screen.buttons, head, body)
        case Notice():
            paint_notice(pen, view, head, body)
        case Pin():
            paint_pin(pen, view, head, body)
        case Keys():
            paint_keys(pen, view, head, body)
        case Attract():
            paint_attract(pen, view, head, body)
        case GameView():
            look_of(view.game).paint_view(pen, view.content, head, body)
    look = None
    if wordless and isinstance(view, (Board, Result, GameView)):
        look = look_of(view.game if isinstance(view, GameView) else view.match.setup.game)
    paint_buttons(pen, screen.buttons, bar, look)
