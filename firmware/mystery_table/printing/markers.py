"""Seat markers, so that everybody can see who is Owl."""

from mystery_engine.phrase import Text, say
from mystery_table.art.palette import DUSK, INK, PLAYER_COLOURS
from mystery_table.play.party import NICKNAMES
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import night

# This is one face of a marker. It is drawn twice, back to back, and folds into a tent.
_FACE = Box(0, 0, 95, 24)


def seat_markers(pen: Pen) -> None:
    how = say("Seat markers: cut on the lines and fold on the dashes. They take no sticker.")
    pen.write(how, Box(0, 0, 190, 9), 4.4, DUSK)
    for at, (emblem, name) in enumerate(NICKNAMES.items()):
        row, column = divmod(at, 2)
        with pen.at((column + 0.5) * _FACE.width, 13 + (2 * row + 1) * _FACE.height):
            for turn in 0, 180:
                with pen.at(0, 0, turn), pen.at(-_FACE.width / 2, 0):
                    _face(pen, emblem, name)


def _face(pen: Pen, emblem: str, name: Text) -> None:
    night(pen, _FACE.inset(1.5), 3)
    pen.emblem(emblem, Box.around(17, 12, 19), halo=True)
    pen.write(name, Box(30, 4, 58, 16), 12, DUSK if pen.low_ink else PLAYER_COLOURS[emblem])
    pen.shape(f"M0 0v{_FACE.height}h{_FACE.width}v{-_FACE.height}", line=INK, width=0.2)
    with pen.dashed():
        pen.shape(f"M0 0h{_FACE.width / 2}", line=INK, width=0.2)
