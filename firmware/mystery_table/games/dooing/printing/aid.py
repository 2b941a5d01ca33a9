"""The one-page player aid. It gives the default house rules."""

from mystery_engine.dooing import DOOING
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import (
    BLUE,
    DUSK,
    KIND_COLOURS,
    YELLOW,
)
from mystery_table.printing.leaflets import TOP, Panel, banner, mistakes, panels
from mystery_table.printing.pen import Box, Pen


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
        [Panel("trophy", YELLOW, say("Winning"), winning), mistakes()],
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
