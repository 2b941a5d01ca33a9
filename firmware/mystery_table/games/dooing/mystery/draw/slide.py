"""One moment of the story: a picture, what is said, and the fact in words and pictures."""

from pygame import Rect

from mystery_engine.phrase import Text
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, NIGHT, WHITE, YELLOW
from mystery_table.draw.easing import between, hopping, slowing, springing
from mystery_table.draw.layout import bottom, inset, left, packed, right, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.mystery.draw.marks import art_for, paint_picture
from mystery_table.games.dooing.mystery.pictures import Picture
from mystery_table.games.dooing.mystery.views import Slide


def paint_slide(pen: Pen, slide: Slide, head: Rect, body: Rect) -> None:
    m = pen.m
    if slide.footer:
        corner, head = right(head, head.w * 0.3, m.gap)
        pen.box(corner, INK)
        pen.write(slide.footer, inset(corner, m.gap, 1), m.text, CREAM)
    pen.box(head, slide.colour)
    pen.write(slide.title, inset(head, m.gap, 1), m.title, INK)
    if slide.mask and slide.picture:
        _unmasking(pen, slide, slide.mask, slide.picture, body)
    elif slide.picture is None:
        faces, words = top(body, body.h * 0.5, m.gap) if slide.row else (body, body)
        _row(pen, slide.row, faces, DUSK)
        _words(pen, slide.fact, words, INK, CREAM)
    else:
        _scene(pen, slide, slide.picture, body)


def _scene(pen: Pen, slide: Slide, picture: Picture, body: Rect) -> None:
    m = pen.m
    if slide.aside:
        fact, body = bottom(body, body.h * 0.44, m.gap)
        _fact(pen, slide, fact)
    if body.h > body.w * 0.8:
        window, words = top(body, body.h * 0.5, m.gap)
    else:
        window, words = left(body, min(body.h, body.w * 0.3), m.gap)
    pen.sunburst(window, slide.colour)
    spot = shaped(window, share=0.9)
    if picture.mark is None:
        art = art_for(pen, picture)
        pen.animate(window, 0.5, lambda at: pen.picture(art, spot, 0.4 + 0.6 * springing(at)))
    else:
        paint_picture(pen, picture, spot)
    if slide.aside:
        _words(pen, slide.aside, words, CREAM, INK)
    else:
        _words(pen, slide.fact, words, INK, CREAM)


def _fact(pen: Pen, slide: Slide, rect: Rect) -> None:
    """An interview's pictures say it all, with their names. The others need their sentence."""
    m = pen.m
    if slide.alibi:
        claim, things = left(rect, rect.w * 0.3, m.gap)
        _row(pen, (slide.alibi,), claim, NIGHT, edge=MIST)
        bubble = shaped(inset(claim, pen.line), share=0.36)
        pen.picture("alibi", bubble.move_to(topleft=inset(claim, pen.line + 1).topleft))
        _row(pen, slide.row, things, DUSK)
        return
    if slide.row:
        pictures, rect = left(rect, min(rect.w * 0.45, rect.h * 0.95 * len(slide.row)), m.gap)
        _row(pen, slide.row, pictures, DUSK, named=False)
    _words(pen, slide.fact, rect, INK, YELLOW)


def _row(
    pen: Pen, row: tuple[Picture, ...], rect: Rect, ground: str, edge: str = "", named: bool = True
) -> None:
    m = pen.m
    if not row:
        return
    pen.box(rect, ground, edge)
    rect = inset(rect, pen.line)
    across = len(row) if rect.w > rect.h * 1.5 or len(row) < 4 else -(-len(row) // 2)
    shape = max(1, rect.w / across) / max(1, rect.h / -(-len(row) // across))
    cells = packed(rect, len(row), shape, 1)
    labels = [bottom(cell, max(m.least * 2.5, cell.h * 0.28)) for cell in cells]
    fits = (
        pen.measure(one.name, label, m.least, plain=True)
        for one, (label, _) in zip(row, labels, strict=True)
    )
    named = named and not any(block.broken or block.cut for block in fits)
    for picture, cell, (label, above) in zip(row, cells, labels, strict=True):
        paint_picture(pen, picture, shaped(above if named else cell, share=0.94))
        if named:
            pen.write(picture.name, label, m.least * 1.15, WHITE, plain=True)


def _words(pen: Pen, text: Text, rect: Rect, ground: str, colour: str) -> None:
    pen.box(rect, ground)
    pen.write(text, inset(rect, pen.m.gap + 2, 2), pen.m.text * 1.2, colour, plain=True)


def _unmasking(pen: Pen, slide: Slide, mask: Picture, culprit: Picture, body: Rect) -> None:
    """The mask struggles and comes off. Until then, the words are covered too."""
    m = pen.m
    plate, scene = bottom(body, body.h * 0.28, m.gap)
    pen.sunburst(scene, slide.colour)
    _words(pen, slide.fact, plate, INK, CREAM)
    worn = shaped(scene, share=0.95)
    face = shaped(scene, share=0.88).move_to(bottom=worn.bottom)
    under, over = art_for(pen, culprit), art_for(pen, mask)

    def reveal(share: float) -> None:
        off = slowing(between(share, 0.55, 0.85))
        if off:
            pen.picture(under, face, 0.7 + 0.3 * springing(between(share, 0.55, 1)))
        else:
            pen.box(plate, INK)
            pen.picture("gang", shaped(plate, share=0.8))
        tug = hopping(between(share, 0, 0.55), 3) * worn.h * 0.06
        aside = min(worn.w * 0.8, (scene.w - worn.w * 0.6) / 2)
        spot = worn.move(off * aside, -tug - off * worn.h * 0.18)
        pen.picture(over, spot, 1 - 0.5 * off, tilt=-25 if off else 0)

    pen.animate(body, 2.6, reveal)
