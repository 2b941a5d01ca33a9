"""The face and the back of a card."""

from collections.abc import Mapping
from pathlib import Path

from mystery_engine.dooing.cards import (
    CHARACTER_KINDS,
    FIXED_POINTS,
    Card,
    Deck,
    Kind,
    Scoring,
    of_kind,
)
from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import (
    CREAM,
    DUSK,
    INK,
    KIND_COLOURS,
    LIME,
    MIST,
    NIGHT,
    RED,
    WHITE,
    tint,
)
from mystery_table.games.dooing.emblems import character_emblems, illustration_of
from mystery_table.games.dooing.names import KIND_NAMES, effect_of
from mystery_table.printing.codes import code_box, draw_code, draw_tracks
from mystery_table.printing.lettering import SMALLEST, fit
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import graveyard, moon, night, sparkle, sunburst

CARD = Box(0, 0, 63.5, 88.9)
# The white edge forgives a cut, or a back, that is a millimetre out.
_FRAME = CARD.inset(2)
_WINDOW = Box(4, 12.5, 55.5, 37)
_NAME = Box(3.2, 46.5, 57.1, 9)
_NAME_WORDS = Box(5.5, _NAME.y + 0.7, 52.5, _NAME.height - 1.4)
_PANEL = Box(4, 50, 55.5, 32.7)
_TEXT = Box(6, 56, 51.5, 13)
FOOT = Box(4, 69.3, 55.5, 13.4)
# The code's centre is far from the fingers, in the corner that a fanned hand covers.
_CODE = (50.5, 13.0)
# More names than this are written out, with no emblems.
_MOST_EMBLEMS = 5


class CardFaces:
    """Draws the cards of one deck at the pen's origin. `art` and `codes` are by card id."""

    kind_names = KIND_NAMES

    def __init__(
        self, pen: Pen, deck: Deck, art: Mapping[str, Path], codes: Mapping[str, str]
    ) -> None:
        self._pen, self._deck, self._art, self._codes = pen, deck, art, codes
        self._emblems = character_emblems(deck)
        self._kinds = {card.name: card.kind for card in of_kind(deck, Kind.GANG, Kind.GUEST)}

    def draw(self, card_id: str) -> None:
        pen, card = self._pen, self._deck[card_id]
        is_character = card.kind in CHARACTER_KINDS
        # An extra copy is outlined like the character that it copies.
        kind = self._kinds.get(card.character, card.kind) if is_character else card.kind
        colour = KIND_COLOURS[kind]
        if pen.low_ink:
            pen.box(
                _FRAME.inset(0.4),
                3.6,
                "",
                colour if is_character else INK,
                0.8 if is_character else 0.3,
            )
        else:
            pen.box(_FRAME, 4, colour if is_character else NIGHT)
            pen.box(_PANEL, 2, CREAM)
        lettering = INK if is_character or pen.low_ink else colour
        self._picture(card, colour)
        if code := self._codes.get(card_id):
            box = code_box(code, *_CODE)
            pen.box(box.inset(-0.5), 1.7, colour if pen.low_ink or is_character else NIGHT)
            draw_code(pen, code, box)
            draw_tracks(pen, box)
        self._heading(card, colour, lettering)
        self._name(card, colour)
        self._text(card, colour)
        self._foot(card, colour)
        self._edge(card)
        small = INK if is_character or pen.low_ink else MIST
        pen.write(card.id, Box(6, 83.3, 51.5, 2.6), 2, small, fonts.BOLD, "right")

    def _picture(self, card: Card, colour: str) -> None:
        pen = self._pen
        sunburst(pen, _WINDOW, 2, tint(colour, 0.55) if card.kind in CHARACTER_KINDS else colour)
        if image := self._art.get(card.id):
            with pen.inside(_WINDOW, 2):
                room = _WINDOW._replace(height=_NAME.y - _WINDOW.y)
                pen.image(image, room._replace(width=35) if self._codes else room)
            return
        graveyard(pen, _WINDOW._replace(height=35.5), tint(colour, 0.45, NIGHT))
        x, y = _WINDOW.centre[0], 29.8
        alone = Box.around(26.5, 30.8, 30) if self._codes else Box.around(x, y, 33)
        if card.kind in CHARACTER_KINDS:
            pen.emblem(self._emblems[card.character], alone, halo=True)
        elif card.kind is Kind.LOCATION:
            pen.emblem(
                illustration_of(card, self._deck), Box.around(x - 12.5, y + 1.5, 29), halo=True
            )
            drop, size = (5.6, 22) if self._codes else (1, 26)
            with pen.at(x + 13.5, y + drop, turn=8):
                pen.emblem(illustration_of(card, monster=True), Box.around(0, 0, size), halo=True)
        else:
            pen.emblem(illustration_of(card, self._deck), alone, halo=True)

    def _heading(self, card: Card, colour: str, lettering: str) -> None:
        """The corner has what a player needs to see of a card that is fanned in the hand."""
        pen, corner = self._pen, self._corner(card)
        words = Box(17, 3.5, 21.5, 8) if self._codes else Box(17, 4, 32.5, 7)
        pen.write(self.kind_names[card.kind].printed, words, 4.6, lettering, align="left")
        if not self._codes:
            kind = "monster" if card.kind is Kind.LOCATION else card.kind.value
            pen.emblem(kind, Box.around(55, 7.4, 8.2), halo=True)
        pen.disc(9.6, 9.6, 12, WHITE if pen.low_ink else CREAM, colour if pen.low_ink else INK, 0.6)
        if card.kind in CHARACTER_KINDS:
            pen.emblem(self._emblems[card.character], Box.around(9.6, 9.6, 8.6))
        elif corner:
            pen.write(corner, Box(5.1, 5, 9, 9.2), 7.8)
        else:
            pen.emblem(card.kind.value, Box.around(9.6, 9.6, 8.6))

    def _corner(self, card: Card) -> str:
        """Returns the points or the letter. A card with neither shows its emblem."""
        match card.kind:
            case Kind.ACCUSATION | Kind.ACQUITTAL:
                return card.letter
            case Kind.LOCATION:
                return f"{FIXED_POINTS[Scoring.LOCATION]}/{FIXED_POINTS[Scoring.MONSTER]}"
            case Kind.NPC:
                return ""
        return str(card.points)

    def _edge(self, card: Card) -> None:
        """Prints who may play the card, down the strip that shows when a hand is fanned."""
        pen, names = self._pen, card.characters
        if card.kind not in (Kind.BRIBE, Kind.TRAP, Kind.CHASE):
            return
        if len(names) > _MOST_EMBLEMS or not names:
            word = say("Anyone") if not names else say("See below")
            pen.box(Box(4.6, 16.5, 6.6, 28), 3.3, WHITE, INK, 0.4)
            with pen.at(7.9, 30.5, turn=-90):
                pen.write(word, Box(-12, -2.6, 24, 5.2), 4)
            return
        step = min(7.4, 29.6 / len(names))
        for place, name in enumerate(names):
            x, y = 7.9, 16.4 + (place + 0.5) * step
            pen.disc(x, y, step - 0.2, WHITE, INK, 0.35)
            pen.emblem(self._emblems.get(name, "extra"), Box.around(x, y, step * 0.76))
            if card.everyone:
                pen.shape(
                    f"M{x - step / 3} {y + step / 3}l{step / 1.5} {-step / 1.5}",
                    line=RED,
                    width=0.9,
                )

    def _name(self, card: Card, colour: str) -> None:
        pen = self._pen
        if pen.low_ink:
            pen.box(_NAME.inset(0.8), 2.5, WHITE, colour, 0.4)
        else:
            pen.box(_NAME, 3, WHITE, INK, 0.6)
        pen.write(card.name, _NAME_WORDS, 5.2)

    def _text(self, card: Card, colour: str) -> None:
        if card.text:
            self._pen.write(card.text, _TEXT, 3.3, INK, fonts.TEXT)
            return
        x, y = _TEXT.centre
        for step, size in (-7, 3.5), (0, 6), (7, 3.5):
            sparkle(self._pen, x + step, y, size, colour)

    def _foot(self, card: Card, colour: str) -> None:
        pen = self._pen
        if pen.low_ink:
            pen.shape(f"M6 {FOOT.y}h51.5", line=colour, width=0.3)
        else:
            with pen.inside(_PANEL, 2):
                pen.box(FOOT, 0, tint(colour, 0.5))
        self._rules(card)

    def _rules(self, card: Card) -> None:
        if card.kind is Kind.LOCATION:
            place = say("Location, on your turn: {n}", n=FIXED_POINTS[Scoring.LOCATION])
            monster = say(
                "Monster, with an NPC in play: {n} and a chase", n=FIXED_POINTS[Scoring.MONSTER]
            )
            row = FOOT._replace(height=FOOT.height / 2)
            self._note("location", place, row, 2.5)
            self._note("monster", monster, row._replace(y=row.y + row.height - 0.3), 2.5)
        elif card.kind in (Kind.BRIBE, Kind.TRAP, Kind.CHASE):
            self._characters(card)
        else:
            self._note(*_rule(card), FOOT)

    def _note(self, emblem: str, text: Text, box: Box, size: float = 3.1) -> None:
        side = min(9, box.height - 1.2)
        self._pen.emblem(emblem, Box.around(box.x + 1.3 + side / 2, box.centre[1], side))
        words = Box(box.x + side + 2.6, box.y + 0.8, box.width - side - 3.6, box.height - 1.6)
        self._pen.write(text, words, size, INK, fonts.BOLD, "left")

    def _characters(self, card: Card) -> None:
        pen, names = self._pen, card.characters
        if card.everyone and len(names) == 1:
            x, y = FOOT.x + 6.5, FOOT.centre[1]
            pen.emblem(self._emblems.get(names[0], "extra"), Box.around(x, y, 8))
            pen.disc(x, y, 9.6, line=INK)
            pen.shape(f"M{x - 3.4} {y + 3.4}l6.8 -6.8", line=INK, width=0.7)
            pen.write(card.foot, Box(16.5, FOOT.y + 1, 41.5, FOOT.height - 2), 4.2)
        elif card.everyone or not 0 < len(names) <= _MOST_EMBLEMS:
            pen.write(card.foot, FOOT.inset(1), 5)
        else:
            width = (FOOT.width - 1) / len(names)
            for place, name in enumerate(names):
                x = FOOT.x + 0.5 + place * width
                emblem = Box.around(x + width / 2, FOOT.y + 4, 6.8)
                pen.emblem(self._emblems.get(name, "extra"), emblem)
                pen.write(name, Box(x + 0.3, FOOT.y + 7.3, width - 0.6, 5.9), 2.5, INK, fonts.BOLD)


def is_cut_short(card: Card) -> bool:
    boxes = (card.name, fonts.DISPLAY, _NAME_WORDS), (card.text, fonts.TEXT, _TEXT)
    return any(fit(text, face, SMALLEST, box.width, box.height).cut for text, face, box in boxes)


def _rule(card: Card) -> tuple[str, Text]:
    """Returns an emblem and a line for the foot of a card that names no characters."""
    if card.kind is Kind.ACCUSATION:
        line = say(
            "After your Trap's chase: {n} points and game over, unless Acquittal {letter} answers.",
            n=FIXED_POINTS[Scoring.UNMASKING],
            letter=card.letter,
        )
        return "accusation", line
    if card.kind is Kind.ACQUITTAL:
        line = say(
            "Answers Accusation {letter}: {n} points, and the NPC goes free.",
            n=FIXED_POINTS[Scoring.ACQUITTAL],
            letter=card.letter,
        )
        return "acquittal", line
    if card.kind is Kind.NPC and card.effect:
        return card.effect.on.value, effect_of(card.effect)
    if card.kind is Kind.NPC:
        return "npc", say("Stays in play until acquitted.")
    return card.kind.value, say("Keep this face up. You may play cards that bear this name.")


def card_back(pen: Pen, ringed: bool) -> None:
    """Draws the back, which is the same on every card so that a hand stays secret."""
    lettering = night(pen, _FRAME, 4)
    if not pen.low_ink:
        with pen.inside(_FRAME, 4):
            graveyard(pen, _FRAME, INK)
        pen.box(_FRAME.inset(1.8), 2.6, line=LIME, width=0.5)
        for x, y, size in (10, 31, 4), (54, 35, 3), (9, 52, 2.4), (49, 27, 1.8), (14, 58, 1.6):
            sparkle(pen, x, y, size)
    with pen.at(CARD.centre[0], 16.5, turn=-5):
        pen.write("Scooby", Box(-20, -8.5, 40, 7), 5.5, DUSK if pen.low_ink else LIME)
        pen.write("The Dooing", Box(-25, -2.5, 50, 11), 9, lettering)
    moon(pen, *CARD.centre, "ghost", ringed)
    pen.write("Mystery Table", Box(14, 66, 35.5, 6), 3.8, DUSK if pen.low_ink else MIST)


def staff_card(pen: Pen) -> None:
    lettering = night(pen, _FRAME, 4)
    pen.write(say("Staff card"), Box(6, 11, 51.5, 13), 9, lettering)
    moon(pen, *CARD.centre, "key", ringed=False)
    pen.write(say("Keep it behind the counter."), Box(9, 64, 45.5, 14), 4.4, lettering)
