"""The one-page player aids. They give the default house rules."""

from collections.abc import Mapping
from pathlib import Path

from mystery_engine.dominoes import DOMINOES
from mystery_engine.dominoes.tiles import SPECIAL, picture_name
from mystery_engine.dooing import DOOING
from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import (
    BLUE,
    DUSK,
    INK,
    KIND_COLOURS,
    LIME,
    MIST,
    ORANGE,
    PINK,
    YELLOW,
)
from mystery_table.printing.leaflets import TOP, Panel, banner, panels
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.tiles import TILE, tile_face


def dooing_aid(pen: Pen) -> None:
    subtitle = say("Act it out, tap what you play, and score the most points.")
    banner(pen, DOOING.title, subtitle, "ghost", "gang")
    set_up = say(
        "Deal characters as the screen says, face up, and put spare ones away. Shuffle the rest,"
        " deal five each and turn one up as the discard. Left of the dealer starts."
    )
    turn = say(
        "Draw up to six, from the pile or the discard. Play any cards, tapping each on the reader."
        " Discard any you like, then press OK. Pile empty? Reshuffle all but the NPCs in play."
    )
    start = [
        Panel("extra", BLUE, say("Set up"), set_up),
        Panel("lantern", BLUE, say("Your turn"), turn),
    ]
    panels(pen, Box(0, TOP, 190, 35), 2, start)
    names = say("The foot of a Bribe, Trap or Chase card says which characters can score it.")
    pen.write(names, Box(0, 69, 190, 9), 4.4, DUSK)
    cards = [Panel(kind, KIND_COLOURS[kind], *words) for kind, words in _cards().items()]
    panels(pen, Box(0, 79, 190, 139), 2, cards)
    winning = say(
        "The game ends when an Accusation sticks, or after the last round of a timed game. The"
        " most points win, whoever made the Accusation. Ties share the win."
    )
    panels(
        pen,
        Box(0, 221, 190, 34),
        2,
        [Panel("trophy", YELLOW, say("Winning"), winning), _mistakes()],
    )


def _cards() -> dict[str, tuple[Text, Text]]:
    return {
        "npc": (
            say("NPC: a suspect"),
            say(
                "Scores nothing, but changes everybody's points as its card says. It stays in"
                " play until it is acquitted."
            ),
        ),
        "location": (
            say("Location: 3 points"),
            say(
                "Play it on your turn. With an NPC in play, tap it and then press LEFT, or it"
                " counts as a Monster."
            ),
        ),
        "monster": (
            say("Monster: 6 points"),
            say(
                "The same card, while an NPC is in play. A chase starts with the player on your"
                " left."
            ),
        ),
        "bribe": (
            say("Bribe: its points"),
            say(
                "Play it alone if it names your character. Or use it as the bait for a Trap: then"
                " it must name another player's character, and that player scores it."
            ),
        ),
        "trap": (
            say("Trap: its points"),
            say(
                "Tap the Trap, then a Bribe for another player. A chase starts with the player"
                " whom you bribed."
            ),
        ),
        "chase": (
            say("Chase: its points and more"),
            say(
                "One card each, going left. Add 1 for each card before it: the Monster, or Trap"
                " and Bribe, and every Chase card. No card? Press OK: the chase is over."
            ),
        ),
        "accusation": (
            say("Accusation: 5 points"),
            say(
                "Straight after your own Trap's chase, accuse an NPC in play. If nobody acquits,"
                " press OK: you score and the game ends. A timed game says when you may."
            ),
        ),
        "acquittal": (
            say("Acquittal: 5 points"),
            say(
                "Anyone may answer with the same letter, from their hand or the top of the"
                " discard. The NPC is discarded and the accuser's turn goes on."
            ),
        ),
    }


def dominoes_aid(pen: Pen, art: Mapping[str, Path]) -> None:
    subtitle = say("Match the pictures, tap each tile, and empty your hand.")
    banner(pen, DOMINOES.title, subtitle, "figure", "ghost")
    _example(pen, art)
    special = picture_name(SPECIAL)
    set_up = say(
        "Mix the tiles face down and take five each. The rest are the pile. The youngest player"
        " with a double lays it. No doubles? Mix again."
    )
    turn = say(
        "Lay one tile so that its picture matches an open end, and tap it on the reader. If you"
        " can play, you must. Play goes to the left."
    )
    stuck = say(
        "Draw until you can play, and press OK once for each tile. If the pile is empty, press OK"
        " to pass."
    )
    bonus = say(
        "Play {special} and the figure is yours. Now play another tile. If none fits, put any one"
        " back in the pile (OK), or keep them all (RIGHT).",
        special=special,
    )
    winning = say(
        "The game ends when a hand is empty or nobody can play. Count your tiles, less 2 if you"
        " hold the figure. The lowest score wins."
    )
    steps = [
        Panel("lantern", BLUE, say("Set up"), set_up),
        Panel("accusation", LIME, say("Your turn"), turn),
        Panel("spider", PINK, say("No match?"), stuck),
        Panel("figure", ORANGE, say("Take the figure!"), bonus),
        Panel("trophy", YELLOW, say("Winning"), winning),
        _mistakes(),
    ]
    panels(pen, Box(0, 134, 190, 121), 2, steps, size=4.4)


def _example(pen: Pen, art: Mapping[str, Path]) -> None:
    """A double with three of its four places taken."""
    laid = (
        ("velma-velma", 0, 0, 90),
        ("shaggy-velma", -48, 0, 0),
        ("velma-ghost", 48, 0, 0),
        ("scooby-shaggy", -112, 0, 0),
        ("velma-van", 0, 64, 90),
        ("van-ghost", 48, 80, 0),
    )
    with pen.at(122, 60, scale=0.72):
        for tile, x, y, turn in laid:
            with pen.at(x, y, turn), pen.at(-TILE.width / 2, -TILE.height / 2):
                tile_face(pen, tile, art)
    pen.write(say("Like joins like"), Box(8, 82, 92, 12), 9, DUSK, align="left")
    words = say("A double takes a tile on both its ends and both its sides, so the line branches.")
    pen.write(words, Box(8, 95, 88, 28), 5, INK, fonts.TEXT, "top left")


def _mistakes() -> Panel:
    text = say(
        "Press UNDO to take a move back, and hold it for the menu. If the house rules differ from"
        " this sheet, the screen is right."
    )
    return Panel("owl", MIST, say("Oops?"), text)
