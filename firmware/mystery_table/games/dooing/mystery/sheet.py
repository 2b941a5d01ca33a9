"""A notebook to print, for those who like a pencil. One sheet serves any case of its deck."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from mystery_engine.dooing.cards import Deck, Kind
from mystery_engine.phrase import say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, GREEN, INK, LIME, PINK, PURPLE, YELLOW, tint
from mystery_table.games.dooing.mystery.maker import make_case, usable
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.pictures import Picture, picture_of
from mystery_table.games.dooing.mystery.rulebook import RULES
from mystery_table.games.dooing.mystery.story import HOW_TO_REASON, Story
from mystery_table.printing.leaflets import TOP, Panel, banner, panels
from mystery_table.printing.pen import Box, Pen

_WIDTH, _NAMES, _ALIBIS, _HEAD = 190, 46, 40, 21
_PANELS = {
    "M3": ("npc", PURPLE),
    "M4": ("search", GREEN),
    "M5": ("trace", LIME),
    "M7": ("accusation", PINK),
    "M8": ("acquittal", PINK),
    "M9": ("midnight", YELLOW),
}


def notebook_sheet(pen: Pen, deck: Deck, art: Mapping[str, Path]) -> None:
    case, _ = make_case(deck, "normal", 2, Random(0))
    story = Story(case, deck)

    def pictures(kind: Kind, cards: Sequence[str]) -> list[Picture | None]:
        """Left blank where a deck has more than a case takes, since they change each time."""
        always = len(usable(deck, kind)) == len(cards)
        return [picture_of(story, card) if always else None for card in cards]

    subtitle = say("Tick what they have. Cross off who it cannot be.")
    banner(pen, say("Notebook"), subtitle, "notebook", "gang")
    sheet = _Sheet(pen, art)
    suspects = pictures(Kind.NPC, case.suspects)
    sheet.grid(Box(0, TOP, _WIDTH, 106), suspects, pictures(Kind.ACCUSATION, case.evidence))
    places = [card for card in deck if card == case.scene or card in case.places]
    pen.write(say("Seen at nine"), Box(0, 140.5, _WIDTH, 6), 4.6, DUSK, align="left")
    sheet.searches(Box(0, 147, _WIDTH, 30), pictures(Kind.LOCATION, places))
    pen.write(sentences(HOW_TO_REASON), Box(0, 178.5, _WIDTH, 11), 3.6, DUSK, fonts.BOLD)
    rules = [Panel(*_PANELS[one.id], one.title, one.ours) for one in RULES if one.id in _PANELS]
    panels(pen, Box(0, 191, _WIDTH, 64), 2, rules, 3.3)


class _Sheet:
    def __init__(self, pen: Pen, art: Mapping[str, Path]) -> None:
        self._pen, self._art = pen, art

    def grid(
        self, box: Box, suspects: Sequence[Picture | None], evidence: Sequence[Picture | None]
    ) -> None:
        pen, across = self._pen, (box.width - _NAMES - _ALIBIS) / len(evidence)
        lines = [Picture("monster", say("The monster")), *suspects]
        down = (box.height - _HEAD) / len(lines)
        if not pen.low_ink:
            pen.box(Box(box.x, box.y + _HEAD, box.width, down), 0, tint(LIME, 0.7))
        for row, picture in enumerate(lines):
            line = Box(box.x, box.y + _HEAD + row * down, box.width, down)
            pen.box(line, 0, line=INK, width=0.3)
            self._beside(picture, line._replace(width=_NAMES))
        for column, picture in enumerate(evidence):
            cell = Box(box.x + _NAMES + column * across, box.y, across, box.height)
            pen.box(cell, 0, line=INK, width=0.3)
            self._above(picture, cell._replace(height=_HEAD))
        claims = Picture("alibi", say("Where, at nine?"))
        self._above(claims, Box(box.width - _ALIBIS, box.y, _ALIBIS, _HEAD))

    def searches(self, box: Box, places: Sequence[Picture | None]) -> None:
        across, down = box.width / 3, box.height / 2
        for at, picture in enumerate(places):
            cell = Box(box.x + at % 3 * across, box.y + at // 3 * down, across, down)
            self._pen.box(cell, 0, line=INK, width=0.3)
            self._beside(picture, cell._replace(width=across * 0.5))

    def _beside(self, picture: Picture | None, box: Box) -> None:
        if picture:
            side = min(box.height - 1.5, 11)
            self._draw(picture, Box.around(box.x + 1 + side / 2, box.centre[1], side))
            words = Box(box.x + side + 2, box.y, box.width - side - 2.5, box.height)
            self._pen.write(picture.name, words, 3.4, INK, fonts.BOLD, "left")

    def _above(self, picture: Picture | None, box: Box) -> None:
        if picture:
            self._draw(picture, Box.around(box.centre[0], box.y + 6.5, 11))
            words = Box(box.x + 0.5, box.y + 12.5, box.width - 1, box.height - 13)
            self._pen.write(picture.name, words, 2.9, INK, fonts.BOLD)

    def _draw(self, picture: Picture, box: Box) -> None:
        if picture.card and picture.card.id in self._art:
            self._pen.image(self._art[picture.card.id], box)
        else:
            self._pen.emblem(picture.emblem, box)
