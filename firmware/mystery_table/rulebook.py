"""Every rule in a few words, with the printed rule told apart from our ruling."""

from dataclasses import dataclass
from enum import Enum

from mystery_engine.phrase import Text, say


class Kept(Enum):
    """How the table keeps a rule. It sees only the pieces that are played."""

    ENFORCED = say("The table checks this.")
    DECLARED = say("You tell the table with a button.")
    ON_TRUST = say("The table takes this on trust.")


@dataclass(frozen=True)
class Rule:
    id: str
    title: Text
    # Either may be empty: the rulebook is silent, or needed no ruling.
    printed: Text
    ours: Text
    kept: Kept
    # The part of it, if any, that the table cannot see.
    on_trust: Text


_DOOING = (
    Rule(
        "C1",
        say("Characters"),
        say(
            "Take 3 characters each with three or four players, 2 with five to nine, 1 with"
            " ten. All of the Gang play, and at least four Guests."
        ),
        say("Two players take five each. An extra copy counts as the character that it copies."),
        Kept.ENFORCED,
        say("Who really holds which card."),
    ),
    Rule(
        "C2",
        say("A turn"),
        say(
            "Start left of the dealer. Draw up to six, from the pile or the top of the "
            "discard. Play any cards, discard any, and end your turn."
        ),
        "",
        Kept.DECLARED,
        say("Drawing and discarding."),
    ),
    Rule(
        "C3",
        say("Played cards"),
        "",
        say(
            "A played card goes on a pile of its own and is out until you reshuffle that "
            "pile. NPCs in play, and this turn's cards, stay out."
        ),
        Kept.DECLARED,
        "",
    ),
    Rule(
        "C4",
        say("NPCs"),
        say(
            "An NPC is a suspect. It scores nothing, changes the game as its card says, and"
            " stays until it is acquitted."
        ),
        say("Its effect counts for everybody. Effects add up, and no card scores below 0."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C5",
        say("Locations"),
        say("A Location scores 3."),
        say("Play it on your own turn, outside a chase."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C6",
        say("Monsters"),
        say(
            "With an NPC in play, a Location card can be a Monster instead. It scores 6 and"
            " starts a chase with the player on your left."
        ),
        "",
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C7",
        say("Bribes"),
        say("A Bribe played alone must name one of your characters. It scores its points."),
        "",
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C8",
        say("Traps"),
        say(
            "A Trap must name one of your characters, and needs a Bribe that names another "
            "player's. You score the Trap, they score the Bribe, and a chase starts with "
            "them."
        ),
        say("Tap the Bribe that the bribed player lays: yours or their own."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C9",
        say("Chase points"),
        say(
            "A Chase card scores its points, plus 1 for each card already in the chase, the"
            " Monster or the Trap and Bribe included. Then the player on the left is up."
        ),
        "",
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C10",
        say("Who may run"),
        say(
            "A Chase card must name one of your characters, or say Anyone, or Everyone but "
            "somebody."
        ),
        say("Everyone but Velma bars only a player who has nobody but Velma."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C11",
        say("The end of a chase"),
        say(
            "The chase ends at the first player with no Chase card to play. The turn that "
            "it broke into goes on."
        ),
        say("It can go round and round, and its starter runs too."),
        Kept.DECLARED,
        say("Whether a player has a Chase card."),
    ),
    Rule(
        "C12",
        say("Only in a chase"),
        "",
        say("Chase cards are played only in a chase, and nothing else is played in one."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C13",
        say("Accusing"),
        say("Right after the chase that your own Trap started, you may accuse an NPC in play."),
        "",
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C14",
        say("Acquitting"),
        say(
            "Anybody may answer with the Acquittal of the same letter, from their hand or "
            "the top of the discard. They score 5 and the NPC is discarded."
        ),
        say("The accuser may acquit too. The NPC can return from the next turn on."),
        Kept.ENFORCED,
        say("Who holds the Acquittal."),
    ),
    Rule(
        "C15",
        say("Unmasking"),
        say("If nobody acquits, the accuser scores 5 and the game is over. The most points win."),
        say("Ties share the win."),
        Kept.DECLARED,
        "",
    ),
    Rule(
        "C16",
        say("The timed game"),
        "",
        say(
            "In a timed game, accusations open with the first round after 18 minutes of "
            "play. A last round is announced, so that it ends at about 30."
        ),
        Kept.ENFORCED,
        "",
    ),
)

_DOMINOES = (
    Rule(
        "D1",
        say("The deal"),
        say("Everybody takes five tiles. The rest, face down, is the draw pile."),
        say("Two to five can play."),
        Kept.ON_TRUST,
        say("The deal."),
    ),
    Rule(
        "D2",
        say("Opening"),
        say(
            "The youngest player with a double lays it. If nobody has one, mix the tiles "
            "and deal again."
        ),
        "",
        Kept.ENFORCED,
        say("Who is youngest."),
    ),
    Rule(
        "D3",
        say("A turn"),
        say("Play moves to the left, one tile a turn."),
        "",
        Kept.ENFORCED,
        say("Who really holds a tile."),
    ),
    Rule(
        "D4",
        say("Matching"),
        say("A tile joins an open end with the same picture. Its other picture is then open."),
        say("If it fits both ways round, say which picture joins."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "D5",
        say("Doubles"),
        say("A double takes tiles on both ends and both sides."),
        say("So the first has four places, and a later one uses one and opens three."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "D6",
        say("Drawing"),
        say("If you can match, you must. If not, draw until you can. With the pile empty, pass."),
        "",
        Kept.DECLARED,
        say("Playing whenever you can."),
    ),
    Rule(
        "D7",
        say("The figure"),
        say("Play a tile with the special picture, and you take the figure."),
        say("All seven such tiles count, the opening double too."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "D8",
        say("The bonus"),
        say(
            "With the figure comes a bonus: play another tile or, if you cannot, put any "
            "one back in the pile."
        ),
        say("You may keep them all instead. A special tile played as a bonus earns another."),
        Kept.DECLARED,
        say("Putting back only when you cannot play."),
    ),
    Rule(
        "D9",
        say("The end"),
        say("The game is over when a player has no tiles, or when nobody can play."),
        say("Putting back your last tile is going out too."),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "D10",
        say("Winning"),
        say("Count your tiles. Whoever has the figure takes off 2. The lowest wins."),
        say("Among equals, a player who went out wins alone. Other ties share."),
        Kept.ENFORCED,
        "",
    ),
)

# By game, in the order of play.
RULES = {"dooing": _DOOING, "dominoes": _DOMINOES}


def rule(rule_id: str) -> Rule | None:
    return next((one for one in (*_DOOING, *_DOMINOES) if one.id == rule_id), None)


@dataclass(frozen=True)
class Lesson:
    """One page for a table that has never played."""

    title: Text
    lines: tuple[Text, ...]
    emblem: str


SETTING_UP = {
    "dooing": (
        Lesson(
            say("Deal the cards"),
            (
                say("Set the character cards aside."),
                say("Shuffle the rest and deal five each."),
                say("Turn one card up beside the pile: that is the discard."),
            ),
            "gang",
        ),
    ),
    "dominoes": (
        Lesson(
            say("Deal the tiles"),
            (
                say("Mix the tiles face down and take five each."),
                say("The rest is the draw pile."),
                say("Stand the figure beside it."),
            ),
            "figure",
        ),
    ),
}

HOW_TO_PLAY = {
    "dooing": (
        Lesson(
            say("Score the most points"),
            (
                say("On your turn, draw up to six cards."),
                say("Tap each card that you play on the reader."),
                say("Discard any, then press OK."),
            ),
            "trophy",
        ),
        Lesson(
            say("Names matter"),
            (
                say("A Bribe, Trap or Chase card names who may play it."),
                say("One of them must be a character of yours."),
            ),
            "bribe",
        ),
        Lesson(
            say("Start a chase"),
            (
                say("Play a Monster while an NPC is in play, or a Trap and then a Bribe."),
                say("Each card already in the chase adds 1 to yours."),
            ),
            "chase",
        ),
        Lesson(
            say("Unmask the culprit"),
            (
                say("After your Trap's chase, accuse an NPC."),
                say("If nobody has the Acquittal, the game ends. So be ahead!"),
            ),
            "accusation",
        ),
    ),
    "dominoes": (
        Lesson(
            say("Get rid of your tiles"),
            (
                say("Match a picture at any open end, and tap the tile on the reader."),
                say("No match? Draw, and press OK for each tile."),
            ),
            "van",
        ),
        Lesson(
            say("Win the figure"),
            (
                say("A tile with the special picture takes the figure and earns a bonus."),
                say("At the end, the figure takes 2 off your tiles. The lowest wins."),
            ),
            "figure",
        ),
    ),
}
