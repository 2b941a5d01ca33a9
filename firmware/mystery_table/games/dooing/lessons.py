"""The lessons of The Dooing. Each is a page on the table and a panel of the aid."""

from collections.abc import Mapping

from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.clock import minutes_in_all, minutes_locked
from mystery_table.words.rulebook import Lesson

_AIM = Lesson(
    say("Act it out"),
    (
        say("You are the gang in a cartoon mystery."),
        say("Play cards for points, and act out what they say."),
        say("The most points win."),
    ),
    "trophy",
)
SETTING_OUT = Lesson(
    say("Deal the cards"),
    (
        say("Lay your characters face up, and put spare ones away."),
        say("Shuffle all the other cards and deal five each."),
        say("Turn one up beside the pile: that is the discard."),
    ),
    "gang",
    before_play=True,
)
TURN = Lesson(
    say("Your turn"),
    (
        say("Draw until you hold six, from the pile or the top of the discard."),
        say("Play any cards: tap each, and put it on a played pile."),
        say("Discard any, then press OK. Play goes left."),
    ),
    "lantern",
)
_NPCS = Lesson(
    say("NPCs are suspects"),
    (
        say("An NPC is a character that nobody plays. Anybody may lay one."),
        say("It scores nothing and stays face up, changing everybody's points as it says."),
    ),
    "npc",
)
_LOCATIONS = Lesson(
    say("Locations and Monsters"),
    (
        say("A Location scores 3, on your turn."),
        say("With an NPC in play it is a Monster: 6 points, and a chase starts on your left."),
        say("Press LEFT to keep it a Location."),
    ),
    "monster",
)
TRAPS = Lesson(
    say("Traps need a Bribe"),
    (
        say("Hand another player a Bribe that names their character."),
        say("They lay that one, or one of their own. Tap your Trap, then the Bribe they lay."),
        say("You both score. A chase starts with them."),
    ),
    "trap",
)
RESHUFFLING = Lesson(
    say("When the pile runs out"),
    (
        say("Shuffle the played pile and the discard into a new pile."),
        say("Leave out the NPCs in play, and this turn's cards."),
        say("The table asks when a card comes back."),
    ),
    "extra",
)


def lessons(rules: Mapping[str, str]) -> tuple[Lesson, ...]:
    return (
        _AIM,
        SETTING_OUT,
        TURN,
        who_may_play(rules),
        _NPCS,
        _LOCATIONS,
        TRAPS,
        chases(rules),
        _accusing(rules),
        _acquitting(rules),
        RESHUFFLING,
        _ending(rules),
    )


def who_may_play(rules: Mapping[str, str]) -> Lesson:
    if rules["everyone-but"] == "player":
        barred = say("Everyone but Velma bars whoever has Velma.")
    else:
        barred = say("Everyone but Velma bars only a player who has nobody else.")
    lines = (
        say("A Bribe, Trap or Chase card must show one of your characters."),
        say("A Bribe by itself scores its points."),
        barred,
    )
    return Lesson(say("Who may play it"), lines, "bribe")


def chases(rules: Mapping[str, str]) -> Lesson:
    if rules["chase-laps"] == "one":
        end = say("No card? Press OK. That ends it, and so does one lap.")
    else:
        end = say("No card? Press OK. That ends it, and the turn goes on.")
    if rules["loose-chase"] == "yes":
        loose = say("On your turn, one scores just its points.")
    else:
        loose = say("Chase cards are only for chases.")
    each = say("Going left, play one Chase card each. It scores 1 more for each card before it.")
    return Lesson(say("The chase"), (each, end, loose), "chase")


def _accusing(rules: Mapping[str, str]) -> Lesson:
    lines: list[Text] = [
        say("Right after your own Trap's chase, you may accuse an NPC in play."),
        say("If nobody acquits, press OK: you score 5 and the game ends."),
    ]
    if rules["ending"] == "timed":
        lines.append(accusations_locked(rules))
    return Lesson(say("Accusations"), tuple(lines), "accusation")


def accusations_locked(rules: Mapping[str, str]) -> Text:
    return say("Accusations are locked for the first {n} minutes.", n=minutes_locked(rules))


def who_may_acquit(rules: Mapping[str, str]) -> Text:
    if rules["accuser-acquits"] == "yes":
        return say("Anybody may answer with the Acquittal of the same letter.")
    return say("Anybody but the accuser may answer with the Acquittal of the same letter.")


def _acquitting(rules: Mapping[str, str]) -> Lesson:
    lines = (
        who_may_acquit(rules),
        say("It may come from a hand or the top of the discard."),
        say("It scores 5, and the NPC is discarded."),
    )
    return Lesson(say("Acquittals"), lines, "acquittal")


def _ending(rules: Mapping[str, str]) -> Lesson:
    lines = [say("An Accusation that sticks ends the game, so accuse when you are ahead.")]
    if rules["ending"] == "timed":
        minutes = minutes_in_all(rules)
        lines.append(
            say("If none does, the table calls a last round at about {n} minutes.", n=minutes)
        )
    lines.append(say("Equal scores share the win."))
    return Lesson(say("The end"), tuple(lines), "moon")
