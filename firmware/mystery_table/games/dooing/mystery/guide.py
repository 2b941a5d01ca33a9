"""Teaching a mystery by playing it: the step that is needed now, and what a card is for."""

# Spoken.

from collections.abc import Sequence
from typing import cast

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.dooing.moves import End
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.phases import Accused, AfterTrap, Chasing
from mystery_engine.match import Match
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.guide import ending_a_turn
from mystery_table.words.narration import times_left

_FIRST_TIME: dict[type, Text] = {
    Chasing: say("Chase cards fill the meter for a clue. One player with none ends the chase."),
    AfterTrap: say(
        "Accuse before any other card, and only if you are sure. A mistake costs a round."
    ),
    Accused: say("Whoever has that Acquittal scores 5."),
}
# One for each of the first turns, in the order in which a hand raises the question.
_TURNS = (
    say("NPC cards are suspects: play those first. To ask about a card, press RIGHT."),
    say("A card that shows characters must show one of yours. The others are for anybody."),
    say("To spring a Trap, hand somebody a Bribe that shows their character. Tap the Trap first."),
    say("A Location shows who was really there. Use it to test what a suspect says."),
    say("Open the notebook. Who cannot be the monster?"),
    say("An Acquittal by itself scores 2, and adds to the meter."),
    say("Save a Trap, a Bribe and an Accusation for the end."),
    say("When the pile runs out, shuffle the played pile and the discard into a new one."),
)
_IN_A_MYSTERY = {
    Kind.NPC: say("Playing it is an interview."),
    Kind.LOCATION: say("As a Location, it shows who was there."),
    Kind.ACCUSATION: say("If you are right, the gang wins. A mistake costs a round."),
    Kind.ACQUITTAL: say("By itself it scores 2, and adds to the meter."),
}


def coaching(match: Match) -> Text:
    position = cast(MysteryPosition, match.position)
    if (kind := type(position.phase)) in _FIRST_TIME:
        return "" if times_left(match, kind) else _FIRST_TIME[kind]
    turns = sum(isinstance(step.move, End) for step in match.recent_steps())
    if not position.this_turn:
        return _TURNS[turns] if turns < len(_TURNS) else ""
    return ending_a_turn(position, turns)


def explain(card: Card, printed: Sequence[Text]) -> Sequence[Text]:
    """What a mystery adds goes before the last sentence, which says who may play the card."""
    if card.kind not in _IN_A_MYSTERY:
        return printed
    return *printed[:-1], _IN_A_MYSTERY[card.kind], printed[-1]
