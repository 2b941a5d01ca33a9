"""Paints the title, the unmasking and the getaway, each over the whole screen."""

from pygame import Rect

from mystery_engine.phrase import say
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, ORANGE, PINK, PURPLE, YELLOW, tint
from mystery_table.draw.easing import between, hopping, slowing, springing
from mystery_table.draw.layout import bottom, inset, shaped, top
from mystery_table.draw.pen import Art, Pen
from mystery_table.games.dooing.draw.cards import art_of
from mystery_table.games.dooing.moments import Moment, Shot

_SKY = tint(DUSK, 0.35, PURPLE)
_COLOURS = {Shot.TITLE: _SKY, Shot.MASKED: PINK, Shot.UNMASKED: ORANGE, Shot.GOT_AWAY: _SKY}


def paint_moment(pen: Pen, moment: Moment, whole: Rect) -> None:
    m = pen.m
    pen.sunburst(whole, _COLOURS[moment.shot], 0.08 if _COLOURS[moment.shot] == _SKY else 0.25)
    heading, rest = top(inset(whole, m.gap), m.mover * (1.5 if whole.h > whole.w else 1), m.gap)
    pen.box(heading, INK)
    if moment.shot is Shot.TITLE:
        above, heading = top(heading, m.small * 1.3)
        pen.write(say("Tonight's episode"), above, m.small, MIST, plain=True)
    pen.write(moment.heading, inset(heading, m.gap, 0), m.title * 1.2, YELLOW)
    size = m.title if moment.shot is Shot.MASKED else m.text * (1.25 if pen.roomy else 1)
    room = inset(top(rest, rest.h * 0.45)[0], m.gap, 0)
    height = pen.measure(moment.words, room, size, plain=True).height
    words, scene = bottom(rest, height + 2 * m.gap)
    pen.box(words, CREAM)
    pen.write(moment.words, inset(words, m.gap), size, INK, plain=True)
    monster = art_of(pen, moment.haunt, monster=True) if moment.haunt else "monster"
    if moment.culprit:
        _unmasked(pen, monster, art_of(pen, moment.culprit), scene)
    elif moment.shot is Shot.MASKED:
        _struggling(pen, monster, scene)
    elif moment.shot is Shot.TITLE:
        _lurking(pen, monster, art_of(pen, moment.haunt) if moment.haunt else "location", scene)
    else:
        _getting_away(pen, monster, scene)


def _night(pen: Pen, scene: Rect) -> None:
    side = min(scene.h * 0.4, scene.w * 0.2)
    pen.disc(Rect(0, 0, side, side).move_to(topright=inset(scene, pen.m.gap).topright), CREAM)
    pen.skyline(bottom(scene, min(scene.h * 0.6, scene.w * 0.35))[0], INK)


def _lurking(pen: Pen, monster: Art, place: Art, scene: Rect) -> None:
    """The monster comes out from behind its haunt."""
    _night(pen, scene)
    pair = shaped(scene, 1.8, 0.95).move_to(bottom=scene.bottom)
    haunt = Rect(pair.topleft, (pair.h, pair.h))

    def draw(share: float) -> None:
        out = springing(between(share, 0.4, 1))
        pen.picture(monster, haunt.move(out * (pair.w - pair.h), 0), 0.4 + 0.6 * out, tilt=-8)
        pen.picture(place, haunt)

    pen.animate(scene, 2.5, draw)


def _struggling(pen: Pen, monster: Art, scene: Rect) -> None:
    place = shaped(scene, share=0.9)

    def draw(share: float) -> None:
        tug = hopping(share, 7) * place.h * 0.05
        pen.picture(monster, place.move(0, -tug), tilt=(-6, 6)[int(share * 7) % 2] * (share < 1))

    pen.animate(scene, 3.0, draw)


def _unmasked(pen: Pen, monster: Art, culprit: Art, scene: Rect) -> None:
    place = shaped(scene, share=0.9)
    aside = min(place.w * 0.85, (scene.w - place.w * 0.45) / 2)

    def draw(share: float) -> None:
        off = slowing(between(share, 0, 0.6))
        pen.picture(culprit, place, 0.7 + 0.3 * springing(share))
        spot = place.move(off * aside, -off * place.h * 0.27)
        pen.picture(monster, spot, 1 - 0.55 * off, tilt=-25)

    pen.animate(scene, 0.9, draw)


def _getting_away(pen: Pen, monster: Art, scene: Rect) -> None:
    _night(pen, scene)
    place = shaped(scene, share=0.8)

    def draw(share: float) -> None:
        away = slowing(share)
        spot = place.move((away - 0.8) * scene.w * 0.4, -hopping(share, 6) * place.h * 0.1)
        pen.picture(monster, spot, 1.2 - 0.3 * away, tilt=-10)

    pen.animate(scene, 3.0, draw)
