"""A notebook to print, for those who like a pencil. One sheet serves any case of its deck."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from mystery_engine.dooing.cards import Deck, Kind
from mystery_engine.phrase import say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, GREEN, INK, PURPLE, tint
from mystery_table.games.dooing.mystery.maker import Recipe, make_case, usable
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.pictures import Picture, picture_of
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.mystery.telling import GIVEN
from mystery_table.printing.leaflets import TOP, banner
from mystery_table.printing.pen import Box, Pen

_WIDTH, _NAMES, _HEAD, _LINE = 190, 52, 17, 10.4


def notebook_sheet(pen: Pen, deck: Deck, art: Mapping[str, Path]) -> None:
    case, _ = make_case(deck, Recipe("trail", "easy", "sheet"))
    story = Story(case, deck, {})

    def pictures(kind: Kind, cards: Sequence[str]) -> list[Picture | None]:
        """They are left blank where a deck has more than a case takes, since they then change."""
        always = len(usable(deck, kind)) == len(cards)
        return [picture_of(story, card) if always else None for card in cards]

    banner(
        pen, say("Notebook"), say("Cross off where each card cannot have been."), "notebook", "gang"
    )
    sheet, places = _Sheet(pen, art), pictures(Kind.LOCATION, case.places)
    suspects, things = pictures(Kind.NPC, case.suspects), pictures(Kind.ACCUSATION, case.things)
    sheet.town(
        Box(0, TOP, _WIDTH, 42),
        [one for pair in zip(places, suspects, strict=True) for one in pair],
    )
    pen.write(sentences(*GIVEN), Box(0, TOP + 43, _WIDTH, 10), 3.6, DUSK, fonts.BOLD)
    monster = Picture("monster", say("The monster"))
    sheet.grid(TOP + 54, places, [monster, *things, *suspects])
    for at, blank in enumerate(
        (say("Who did it?"), say("With what?"), say("Where is the hideout?"))
    ):
        box = Box(at * 64, 240, 62, 15)
        pen.box(box, 2, line=INK, width=0.4)
        pen.write(blank, Box(box.x + 2, box.y + 0.5, 58, 5), 3.4, DUSK, fonts.BOLD, "left")


class _Sheet:
    def __init__(self, pen: Pen, art: Mapping[str, Path]) -> None:
        self._pen, self._art = pen, art

    def town(self, box: Box, ring: Sequence[Picture | None]) -> None:
        """It runs along the top row and back along the bottom, as on the screen."""
        half = len(ring) // 2
        across = (box.width + 5) / half
        for at, picture in enumerate(ring):
            column = at if at < half else len(ring) - 1 - at
            cell = Box(column * across, box.y + (at >= half) * 23, across - 5, 19)
            ground = "" if self._pen.low_ink else tint(PURPLE if at % 2 else GREEN, 0.75)
            self._pen.box(cell, 2, ground, line=INK, width=0.3)
            self._above(picture, cell)
            if at in (half - 1, len(ring) - 1):
                gap = Box(cell.x, box.y + 18.5, cell.width, 5)
                self._pen.write("↓" if at < half else "↑", gap, 4, INK, fonts.BOLD)
            else:
                gap = Box(cell.x + cell.width if at < half else cell.x - 5, cell.y, 5, cell.height)
                self._pen.write("→" if at < half else "←", gap, 4, INK, fonts.BOLD)

    def grid(
        self, y: float, places: Sequence[Picture | None], cards: Sequence[Picture | None]
    ) -> None:
        pen, across = self._pen, (_WIDTH - _NAMES) / len(places)
        for row, picture in enumerate(cards):
            line = Box(0, y + _HEAD + row * _LINE, _WIDTH, _LINE)
            pen.box(line, 0, line=INK, width=0.3)
            if picture:
                self._draw(picture, Box.around(6, line.centre[1], _LINE - 1.2))
                pen.write(
                    picture.name, Box(12, line.y, _NAMES - 13, _LINE), 3.8, INK, fonts.BOLD, "left"
                )
        for column, picture in enumerate(places):
            cell = Box(_NAMES + column * across, y, across, _HEAD + len(cards) * _LINE)
            pen.box(cell, 0, line=INK, width=0.3)
            self._above(picture, cell._replace(height=_HEAD))

    def _above(self, picture: Picture | None, box: Box) -> None:
        if picture:
            self._draw(picture, Box.around(box.centre[0], box.y + 6, 10.5))
            words = Box(box.x + 0.5, box.y + 11.3, box.width - 1, box.height - 11.5)
            self._pen.write(picture.name, words, 3.2, INK, fonts.BOLD)

    def _draw(self, picture: Picture, box: Box) -> None:
        if picture.card and picture.card.id in self._art:
            self._pen.image(self._art[picture.card.id], box)
        else:
            self._pen.emblem(picture.emblem, box)
