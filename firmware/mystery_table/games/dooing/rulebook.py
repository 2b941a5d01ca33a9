"""The rules of The Dooing in a few words, and its house rules."""

from mystery_engine.phrase import say
from mystery_table.words.rulebook import Kept, Rule, Wording

RULES = (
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
            "Start left of the dealer. Draw until you hold six, from the pile or the top of the "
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
        say("A house rule says whom Everyone but Velma bars."),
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
            "A timed game ends with an announced last round, at about 30 minutes, or 15. "
            "Accusations open with the first round after 18 minutes, or 9."
        ),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C17",
        say("Joining late"),
        "",
        say(
            "A newcomer takes a new last seat, some characters and five cards, and starts level"
            " with last place. Everybody else keeps at least one character."
        ),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "C18",
        say("A leaver's characters"),
        "",
        say("Each one that nobody else plays goes to whoever has the fewest."),
        Kept.ENFORCED,
        "",
    ),
)

SWITCHES = {
    "minutes": Wording(
        say("Length of a timed game"),
        {"30": say("About 30 minutes"), "15": say("About 15 minutes")},
    ),
    "everyone-but": Wording(
        say("Everyone but Velma"),
        {
            "character": say("Bars only a player with nobody else"),
            "player": say("Bars whoever has Velma"),
        },
    ),
    "chase-laps": Wording(
        say("Length of a chase"),
        {"many": say("Round and round"), "one": say("Once round the table")},
    ),
    "loose-chase": Wording(
        say("Chase cards outside a chase"),
        {"no": say("Not allowed"), "yes": say("Score their own points")},
    ),
    "accuser-acquits": Wording(say("The accuser may acquit"), {"yes": say("Yes"), "no": say("No")}),
    "ending": Wording(
        say("The ending"),
        {
            "accusation": say("Only by an unmasking"),
            "timed": say("Timed"),
        },
    ),
}
