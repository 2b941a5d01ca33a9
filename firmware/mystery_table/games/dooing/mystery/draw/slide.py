"""One moment of the story: a picture, what is said, and the fact in words and pictures."""

from pygame import Rect

from mystery_engine.dooing.mystery.town import MOST
from mystery_engine.phrase import Text
from mystery_table.art.palette import CREAM, DUSK, INK, NIGHT, YELLOW
from mystery_table.draw.easing import between, hopping, slowing, springing
from mystery_table.draw.layout import bottom, columns, grid, inset, left, right, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.mystery.draw.marks import (
    art_for,
    in_a_row,
    paint_picture,
    paint_tiles,
)
from mystery_table.games.dooing.mystery.draw.town import paint_town
from mystery_table.games.dooing.mystery.pictures import Mark, Picture
from mystery_table.games.dooing.mystery.views import Slide


def paint_heading(pen: Pen, title: Text, head: Rect, colour: str) -> None:
    pen.box(head, colour)
    pen.write(title, inset(head, pen.m.gap, 1), pen.m.title, INK)


def paint_slide(pen: Pen, slide: Slide, head: Rect, body: Rect) -> None:
    m = pen.m
    if slide.footer:
        corner, head = right(head, head.w * 0.3, m.gap)
        pen.box(corner, INK)
        pen.write(slide.footer, inset(corner, m.gap, 1), m.text, CREAM)
    paint_heading(pen, slide.title, head, slide.colour)
    if slide.mask:
        _unmasking(pen, slide, slide.mask, body)
        return
    if slide.town:
        words, town = bottom(body, body.h * 0.25, m.gap)
        paint_town(pen, slide.town, town)
        _words(pen, slide.fact, words, INK, CREAM)
        return
    if len(slide.row) > MOST:
        words, rest = bottom(body, body.h * 0.22, m.gap)
        paint_tiles(pen, slide.row, grid(rest, 4, 2, m.gap), [CREAM] * len(slide.row))
        _words(pen, slide.fact, words, INK, CREAM)
        return
    if slide.row:
        room = pen.measure(slide.fact, body, m.small, plain=True).height + m.gap * 2
        height = min(body.w / 5.5, body.h * 0.34)
        if not slide.picture:
            tallest = min(body.h * 0.58, body.w / len(slide.row) * 1.3)
            height = min(tallest, max(body.h * 0.25, body.h - room - m.gap * 3))
        row, body = (bottom if slide.picture else top)(body, height, m.gap)
        _row(pen, slide, row)
    lengths = (len(pen.translator(text)) + 25 for text in (slide.fact, slide.aside))
    fact, aside = (length * weight for length, weight in zip(lengths, (1.25, 1), strict=True))
    if slide.aside and slide.aside_first and slide.picture:
        # The picture takes room from the aside alone, so that the fact has the whole width.
        share = min(0.78, max(0.5, 1.3 * aside / (fact + 1.3 * aside)))
        words, body = top(body, body.h * share, m.gap)
        _words(pen, slide.aside, _picture(pen, slide, slide.picture, words), CREAM, INK, m.text)
    elif slide.picture:
        body = _picture(pen, slide, slide.picture, body)
        if slide.aside:
            words, body = bottom(body, body.h * aside / (fact + aside), m.gap // 2)
            _words(pen, slide.aside, words, CREAM, INK, m.text)
    _words(pen, slide.fact, body, INK, YELLOW if slide.aside else CREAM)


def _row(pen: Pen, slide: Slide, rect: Rect) -> None:
    """Beside a picture, the row shows what a clue leaves open, so those cards are lit."""
    is_warm = any(one.mark in (Mark.WARM, Mark.TICKED) for one in slide.row)
    lit = [slide.picture and (one.mark or not is_warm) for one in slide.row]
    grounds = [
        NIGHT if one.mark is Mark.CROSSED else YELLOW if shown else DUSK
        for one, shown in zip(slide.row, lit, strict=True)
    ]
    cells = in_a_row(pen, rect, len(slide.row))
    if slide.arrows:
        arrow = Rect(0, 0, pen.m.text * 1.3, pen.m.text * 1.3)
        for cell in cells[:-1]:
            pen.sign("right", arrow.move_to(center=cell.midright), YELLOW)
        cells = [inset(cell, arrow.w / 2, 0) for cell in cells]
    paint_tiles(pen, slide.row, cells, grounds)


def _picture(pen: Pen, slide: Slide, picture: Picture, body: Rect) -> Rect:
    """Returns the room that is left for the words. Many words get a smaller picture."""
    letters = len(pen.translator(slide.aside or slide.fact))
    if body.h > body.w * 0.6:
        window, words = top(body, body.h * 0.42, pen.m.gap)
    else:
        window, words = left(
            body, min(body.h, body.w * (0.28 if letters < 170 else 0.17)), pen.m.gap
        )
    pen.sunburst(window, slide.colour)
    spot = shaped(window, share=0.88)
    if picture.mark is None:
        art = art_for(pen, picture)
        pen.animate(window, 0.5, lambda at: pen.picture(art, spot, 0.4 + 0.6 * springing(at)))
    else:
        paint_picture(pen, picture, spot)
    return words


def _words(pen: Pen, text: Text, rect: Rect, ground: str, colour: str, size: float = 0) -> None:
    pen.box(rect, ground)
    pen.write(text, inset(rect, pen.m.gap + 1, 1), size or pen.m.text * 1.2, colour, plain=True)


def _unmasking(pen: Pen, slide: Slide, mask: Picture, body: Rect) -> None:
    """The mask struggles and comes off. Until then, the words are covered too."""
    plate, scene = bottom(body, body.h * 0.28, pen.m.gap)
    pen.sunburst(scene, slide.colour)
    _words(pen, slide.fact, plate, INK, CREAM)
    worn = shaped(scene, share=0.95)
    faces = shaped(scene, len(slide.row), 0.88 / len(slide.row) ** 0.4).move_to(bottom=worn.bottom)
    under = [
        *zip(
            (art_for(pen, one) for one in slide.row),
            columns(faces, *[1] * len(slide.row)),
            strict=True,
        )
    ]
    over = art_for(pen, mask)

    def reveal(share: float) -> None:
        off = slowing(between(share, 0.7, 0.9))
        for art, face in under if off else ():
            pen.picture(art, face, 0.7 + 0.3 * springing(between(share, 0.7, 1)))
        if not off:
            pen.box(plate, INK)
            pen.picture("gang", shaped(plate, share=0.8))
        tug = hopping(between(share, 0, 0.7), 4) * worn.h * 0.06
        aside = min(worn.w * 0.5 + faces.w * 0.4, (scene.w - worn.w * 0.6) / 2)
        spot = worn.move(off * aside, -tug - off * worn.h * 0.18)
        pen.picture(over, spot, 1 - 0.5 * off, tilt=-25 if off else 0)

    pen.animate(body, 3.8, reveal)
