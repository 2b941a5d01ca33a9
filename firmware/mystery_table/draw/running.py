"""Animates a monster that chases some runners under the moon."""

from collections.abc import Sequence

from pygame import Rect

from mystery_table.art.palette import CREAM, DUSK, INK, PURPLE, WHITE, YELLOW, tint
from mystery_table.draw.easing import between, dropping, hopping, slowing
from mystery_table.draw.layout import bottom, inset
from mystery_table.draw.pen import Art, Pen

# After this everybody stands panting, and the table stops painting until the next card.
RUN_SECONDS = 5.0
_STRIDES = 14
_MOST_RUNNERS = 5
_SKY = tint(DUSK, 0.35, PURPLE)


def paint_run(
    pen: Pen,
    scene: Rect,
    monster: Art,
    runners: Sequence[Art],
    trap: Art | None = None,
    marked: bool = False,
) -> None:
    """The first runner is the nearest to the monster's claws."""
    pen.box(scene, _SKY, INK, radius=0)
    scene = inset(scene, pen.line)
    tall = min(scene.h * 0.86, scene.w * 0.33)
    moon = _standing(scene, 0.85, min(scene.h * 0.34, scene.w * 0.22))
    pen.disc(moon.move_to(top=scene.y + scene.h // 14), CREAM)
    for x, y in (0.06, 0.12), (0.3, 0.08), (0.55, 0.2), (0.66, 0.07), (0.95, 0.4):
        pen.disc(Rect(scene.x + scene.w * x, scene.y + scene.h * y, pen.line, pen.line), CREAM)
    runners = runners[:_MOST_RUNNERS]
    small = min(tall * 0.5, scene.w * 0.44 / max(1, len(runners) - 1))
    places = [_standing(scene, 0.45, tall * (0.64 if marked else 0.45))]
    places += [_standing(scene, 0.55 + small / scene.w * (at + 0.5), small) for at in range(4)]

    def draw(share: float) -> None:
        run = slowing(share) * scene.w * 3
        pen.skyline(bottom(scene, scene.h * 0.75)[0], DUSK, run * 0.35 + scene.h)
        pen.skyline(bottom(scene, scene.h * 0.42)[0], INK, run)
        arrival = 1 - slowing(between(share, 0, 0.12))
        if trap:
            side = min(scene.h * 0.4, scene.w * 0.2)
            fall = (dropping(between(share, 0, 0.2)) - 1) * side * 1.2
            hanging = _standing(scene, 0.62, side).move_to(top=scene.y + side * 0.15 + fall)
            rope = Rect(0, 0, pen.line, side).move_to(midbottom=hanging.center)
            pen.box(rope, CREAM, radius=0)
            pen.picture(trap, hanging)
        _runner(pen, monster, _standing(scene, 0.17, tall).move(-arrival * tall, 0), share, 0.5)
        for at, (runner, place) in enumerate(zip(runners, places, strict=False)):
            moved = place.move(arrival * small, 0)
            _runner(pen, runner, moved, share ** (1 + at * 0.04), 1)
        if marked:
            side = min(tall * 0.3, places[0].y - scene.y)
            arrow = Rect(0, 0, side, side).move_to(midbottom=places[0].midtop)
            pen.sign("down", arrow.move(0, -hopping(share, _STRIDES) * side * 0.4), YELLOW)

    pen.animate(scene, RUN_SECONDS, draw)


def _standing(scene: Rect, across: float, side: float) -> Rect:
    foot = scene.x + scene.w * across, scene.bottom - scene.h * 0.04
    return Rect(0, 0, side, side).move_to(midbottom=foot)


def _runner(pen: Pen, art: Art, place: Rect, share: float, pace: float) -> None:
    strides = round(_STRIDES * pace)
    place = place.move(0, -hopping(share, strides) * place.h * 0.14)
    for y, length in ((0.45, 0.2), (0.62, 0.3), (0.79, 0.15)) if share < 1 else ():
        streak = Rect(0, place.y + place.h * y, place.w * length, max(1, pen.line - 1))
        pen.box(streak.move_to(right=place.x + place.w // 12), WHITE, radius=0)
    pen.picture(art, place, tilt=-3 if share < 1 and int(share * strides) % 2 else -10)
