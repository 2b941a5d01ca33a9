"""The rules of dominoes in a few words, and its house rules."""

from mystery_engine.phrase import say
from mystery_table.words.rulebook import Kept, Rule, Wording

RULES = (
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
    Rule(
        "D11",
        say("Known hands"),
        "",
        say(
            "If you choose known hands, tap each tile face down as it is dealt, drawn or put back. "
            "You play only your own."
        ),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "D12",
        say("You must play"),
        "",
        say(
            "With known hands you cannot draw, pass, put back or keep while a tile of yours fits. "
            "Hint helps you find it."
        ),
        Kept.ENFORCED,
        "",
    ),
    Rule(
        "D13",
        say("The ghost"),
        "",
        say(
            "A ghost plays by the same rules, from its mat, and sees only its own tiles. "
            "It opens only if no person can."
        ),
        Kept.ENFORCED,
        "",
    ),
)

SWITCHES = {
    "hands": Wording(
        say("The hands"), {"trusted": say("Hands on trust"), "known": say("Known hands")}
    ),
    "branching": Wording(
        say("Doubles that branch"),
        {"all": say("Every double"), "first": say("Only the first"), "none": say("None")},
    ),
    "bonus": Wording(
        say("The bonus"),
        {"always": say("For every special tile"), "new-holder": say("Only when the figure moves")},
    ),
    "winner": Wording(
        say("The winner"), {"lowest": say("The lowest score"), "out": say("Whoever goes out")}
    ),
}
