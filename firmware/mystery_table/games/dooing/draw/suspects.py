"""The line-up, the accusation and the culprit."""

from pygame import Rect

from mystery_engine.dooing.cards import Card
from mystery_engine.dooing.phases import Accused
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.phrase import say
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, NIGHT, PINK, YELLOW, tint
from mystery_table.draw.easing import between, hopping, springing
from mystery_table.draw.layout import bottom, columns, inset, left, packed, rows, shaped
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import signed
from mystery_table.games.dooing.draw.cards import art_of

_MOST = 8


def paint_line_up(pen: Pen, position: DooingPosition, rect: Rect, accused: str = "") -> None:
    m, npcs = pen.m, position.npcs
    pen.box(rect, DUSK)
    for mark in rows(rect, *[1] * 6)[1:]:
        pen.surface.fill(tint(DUSK, 0.14), (rect.x + m.gap, mark.y, rect.w - 2 * m.gap, 1))
    rect = inset(rect, m.gap // 2 + 1)
    if not npcs:
        words, shadow = bottom(rect, m.small * 2.5)
        pen.picture("npc", shaped(shadow, share=0.8))
        pen.write(say("No suspects yet"), words, m.small, MIST)
        return
    most = _MOST if rect.h > m.bar * 2 else 3
    shown = npcs if len(npcs) <= most else sorted(npcs, key=lambda npc: npc != accused)[: most - 1]
    # Each face is tall enough for a name beneath it, if there is room to read one.
    count = min(len(npcs), most)
    cells = packed(rect, count, 0.64, m.gap // 2)
    if cells[0].w < m.least * 5:
        cells = packed(rect, count, 0.85, m.gap // 2)
    for npc, cell in zip(shown, cells, strict=False):
        _suspect(pen, position.deck[npc], cell, npc == accused)
    if len(shown) < len(npcs):
        face, more = rows(cells[-1], 2, 1)
        pen.picture("npc", face)
        pen.write(f"\N{MULTIPLICATION SIGN}{len(npcs) - len(shown)}", more, m.text)


def _suspect(pen: Pen, npc: Card, cell: Rect, accused: bool) -> None:
    m = pen.m
    if accused:
        pen.box(cell.inflate(pen.line, pen.line), YELLOW)
    board, face = bottom(cell, max(m.least + 2, cell.w * 0.3))
    name, smaller = bottom(face, m.least * 2.5)
    if smaller.h > m.least * 3 and not pen.measure(npc.name, name, m.least, plain=True).broken:
        face = smaller
        pen.write(npc.name, name, m.least + 1, INK if accused else CREAM, plain=True)
    pen.picture(art_of(pen, npc), shaped(face).move_to(bottom=face.bottom))
    if npc.effect:
        pen.box(board, CREAM)
        kind, by = columns(inset(board, max(0, board.w - board.h * 2.6) / 2, 0), 1, 1.3)
        pen.picture(npc.effect.on.value, kind)
        pen.write(signed(npc.effect.by), by, m.text, INK)


def paint_accusation(pen: Pen, position: DooingPosition, phase: Accused, stage: Rect) -> None:
    m, deck = pen.m, position.deck
    scene, wall = columns(stage, 1.5, 1, gap=m.gap)
    paint_line_up(pen, position, wall, phase.npc)
    pen.sunburst(scene, PINK)
    plate, scene = bottom(inset(scene, m.gap), max(m.small * 1.3, scene.h * 0.25))
    pen.box(plate, INK)
    letter, name = left(plate, plate.h)
    pen.disc(letter, CREAM, INK)
    pen.write(deck[phase.accusation].letter, letter, m.title, INK)
    pen.write(deck[phase.npc].name, inset(name, m.gap, 0), m.title * 0.8)
    hand, face = columns(scene, 1, 1)
    pen.picture(art_of(pen, deck[phase.npc]), face)

    def point(share: float) -> None:
        reach = (springing(between(share, 0, 0.4)) - 1) * hand.w
        jab = hopping(between(share, 0.4, 1), 2) * hand.w * 0.1
        pen.picture("accusation", shaped(hand, share=0.85).move(reach + jab, 0))

    pen.animate(hand, 1.4, point)


def paint_culprit(pen: Pen, culprit: Card, rect: Rect) -> None:
    m = pen.m
    pen.sunburst(rect, YELLOW)
    plate, scene = bottom(inset(rect, m.gap), m.text * 2.5)
    pen.box(plate, NIGHT)
    pen.write(culprit.name, inset(plate, m.gap // 2, 1), m.text * 1.3)
    pen.picture(art_of(pen, culprit), shaped(scene, share=0.95))
