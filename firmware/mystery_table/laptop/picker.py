"""Lists the pieces beside the table's screen: one click for the kind, and one for the piece."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from pygame import Rect

from mystery_engine.phrase import Text, say
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, WHITE, YELLOW
from mystery_table.decks.codes import code_of
from mystery_table.draw.layout import bottom, grid, inset, left, top
from mystery_table.draw.pen import Pen
from mystery_table.play.playable import playable
from mystery_table.table.scene import Awaited, Scene
from mystery_table.views import Label

_MOST_ON_A_PAGE = 18


class Tab(NamedTuple):
    key: str


class Picked(NamedTuple):
    code: str


class NextPage(NamedTuple):
    page: int


Clicked: TypeAlias = Tab | Picked | NextPage


@dataclass(frozen=True)
class Picker:
    # Each kind has its label, and its pieces' labels with their codes.
    groups: tuple[tuple[Label, tuple[tuple[Label, str], ...]], ...] = ()
    question: Text = ""
    warning: Text = ""
    tab: str = ""
    page: int = 0

    def following(self, scene: Scene) -> "Picker":
        """Keeps the open tab, so that a run of pieces of one kind takes one click each."""
        setup = scene.game.setup if scene.game else None
        awaited = scene.awaited or (
            setup and Awaited(playable(setup), tuple(setup.pieces.values()))
        )
        if not awaited:
            return replace(self, groups=(), warning="")
        game = awaited.game
        filled = [one for one in game.piece_set.groups_in_play(awaited.pieces) if one.items]
        groups = tuple(
            (
                group.label,
                tuple(
                    (label, code_of(game.id, game.piece_set, one.id)) for label, one in group.items
                ),
            )
            for group in filled
        )
        haunted = setup and any(player.ghost for player in setup.players)
        warning = say("To keep a ghost's tiles secret, use a camera.") if haunted else ""
        return replace(
            self, groups=groups, question=filled[0].title if filled else "", warning=warning
        )


def paint_picker(pen: Pen, picker: Picker, room: Rect) -> list[tuple[Rect, Clicked]]:
    m, groups = pen.m, picker.groups
    if not groups:
        words = say("When the table asks you to tap a piece, click it here.")
        pen.write(words, inset(room, m.gap * 2), m.text, MIST, plain=True)
        return []
    if picker.warning:
        foot, room = bottom(room, m.small * 2.5, m.gap)
        pen.write(picker.warning, foot, m.small, YELLOW, plain=True)
    chosen, items = next((one for one in groups if one[0].key == picker.tab), groups[0])
    targets: list[tuple[Rect, Clicked]] = []
    if len(groups) > 1:
        across = 3 if len(groups) in (3, 5, 6) else 4
        down = -(-len(groups) // across)
        head, room = top(room, room.h * 0.1 * down, m.gap)
        for (label, _), cell in zip(groups, grid(head, across, down, m.gap // 2), strict=False):
            _tab(pen, label, cell, label is chosen)
            targets.append((cell, Tab(label.key)))
    if (pages := -(-len(items) // _MOST_ON_A_PAGE)) > 1:
        foot, room = bottom(room, m.text * 1.6, m.gap // 2)
        page = picker.page % pages
        pen.box(foot, MIST)
        pen.write(say("More ({n} of {total})", n=page + 1, total=pages), foot, m.small, INK)
        targets.append((foot, NextPage(page + 1)))
        items = items[page * _MOST_ON_A_PAGE :][:_MOST_ON_A_PAGE]
    across = 1 if len(items) <= 8 else 2
    if across == 1:
        line, room = top(room, m.text * 1.3, m.gap // 2)
        pen.write(picker.question, line, m.text, YELLOW, plain=True)
    cells = grid(room, across, max(6, -(-len(items) // across)), m.gap // 2)
    names = [pen.translator(label.text) for label, _ in items]
    # A list reads downwards.
    for (label, code), cell in zip(items, sorted(cells, key=lambda cell: cell.x), strict=False):
        _item(pen, label, cell, twin=names.count(pen.translator(label.text)) > 1)
        targets.append((cell, Picked(code)))
    return targets


def _tab(pen: Pen, label: Label, cell: Rect, chosen: bool) -> None:
    pen.box(cell, LIME if chosen else INK, WHITE if chosen else DUSK)
    # A name such as Location/Monster is too long for a tab, and its first half serves.
    words = pen.translator(label.text).partition("/")[0]
    name, emblem = bottom(inset(cell, 2), cell.h * 0.34)
    if label.emblem and pen.measure(words, name, pen.m.small, plain=True).cut:
        words, emblem = "", inset(cell, 4)
    if label.emblem:
        pen.picture(label.emblem, emblem)
    pen.write(words, name, pen.m.small, INK if chosen else CREAM, plain=True)


def _item(pen: Pen, label: Label, cell: Rect, twin: bool) -> None:
    pen.box(cell, DUSK)
    words = inset(cell, 3, 1)
    if label.emblem:
        emblem, words = left(words, min(words.h, words.w * 0.3), 4)
        pen.picture(label.emblem, emblem)
    if twin:
        # The id is printed on the card, and tells two of one name apart.
        printed_id, words = bottom(words, words.h * 0.34)
        pen.write(label.key, printed_id, pen.m.least, MIST, "left", plain=True)
    pen.write(label.text, words, pen.m.text, CREAM, "left", plain=True)
