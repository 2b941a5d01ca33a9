"""The mystery on paper: the players' aid, and a notebook that serves any case of its deck."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from mystery_engine.dooing.cards import Deck, Kind
from mystery_engine.game import Game
from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, GREEN, INK, LIME, PINK, PURPLE, tint
from mystery_table.games.dooing.mystery.maker import Recipe, make_case, usable
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.pictures import Picture, picture_of
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.mystery.telling import GIVEN
from mystery_table.printing.aid import aid
from mystery_table.printing.leaflets import TOP, banner
from mystery_table.printing.options import Options
from mystery_table.printing.pen import Box, Pen

_WIDTH, _NAMES, _HEAD, _LINE = 190, 52, 17, 9.3
# These are for the rows of the monster, of the things and of the suspects.
_TONES = (LIME, PINK, PURPLE)


def mystery_aid(pen: Pen, game: Game, options: Options) -> None:
    aim = say("Ask the suspects, chase the monster, and unmask it before midnight.")
    oops = say(
        "UNDO cancels a question until it is answered. After that the turn is spent. Hold UNDO for"
        " the menu. If this sheet and the screen differ, the screen is right."
    )
    banner(pen, game.title, aim, "ghost", "gang")
    aid(pen, game, options, size=4.1, oops=oops)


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
    sheet.grid(TOP + 54, places, [[monster], things, suspects])
    sheet.blank(say("Tonight's rule"), Box(0, 226.5, _WIDTH, 14))
    for at, blank in enumerate(
        (say("Who did it?"), say("With what?"), say("Where is the hideout?"))
    ):
        sheet.blank(blank, Box(at * 64, 242.5, 62, 12.5))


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

    def blank(self, label: Text, box: Box) -> None:
        self._pen.box(box, 2, line=INK, width=0.4)
        self._pen.write(label, Box(box.x + 2, box.y + 0.5, 58, 5), 3.4, DUSK, fonts.BOLD, "left")

    def grid(
        self, y: float, places: Sequence[Picture | None], groups: Sequence[Sequence[Picture | None]]
    ) -> None:
        pen, across = self._pen, (_WIDTH - _NAMES) / len(places)
        cards = [(one, tone) for some, tone in zip(groups, _TONES, strict=True) for one in some]
        for row, (picture, tone) in enumerate(cards):
            line = Box(0, y + _HEAD + row * _LINE, _WIDTH, _LINE)
            if not pen.low_ink:
                pen.box(line._replace(width=_NAMES), 0, tint(tone, 0.75))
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
