"""A simulated detective. It is shown the clues that have been heard, and never the secret."""

from collections.abc import Sequence
from random import Random
from typing import cast

from mystery_engine.dooing.cards import Kind
from mystery_engine.dooing.mystery.moves import Ask, Run, Spring, Unmask
from mystery_engine.dooing.mystery.position import SECRETS, MysteryPosition
from mystery_engine.game import Reading
from mystery_engine.moves import Move
from mystery_table.games.dooing.mystery.plots import solver_of
from mystery_table.games.dooing.mystery.reasoning.questions import (
    Question,
    best_of,
    questions,
    weigh,
)

# They reason equally well, except that the last ignores the clues when it names its answer.
POLICIES = ("careful", "random-questions", "no-chases", "no-bribes", "sharpest", "guessing")
# A careful person can tell a good question from a poor one, but does not work out the very best.
_GOOD_ENOUGH = 0.5


def choose(position: MysteryPosition, policy: str, cards: Sequence[str], dice: Random) -> Reading:
    """`cards` has the top card of each pile."""
    position = cast(MysteryPosition, SECRETS.public_position(position))
    solver = solver_of(position)
    live = solver.live(() if policy == "guessing" else position.clues)
    if solver.proves(live) or not position.turns_left:
        chances = solver.solutions(live)
        most = max(chances.values())
        return (Unmask(dice.choice([one for one, count in chances.items() if count == most])),)
    offered = [*questions(position, policy != "no-chases", policy != "no-bribes")]
    share = 1 if policy == "sharpest" else _GOOD_ENOUGH
    question = dice.choice(best_of(weigh(solver, position.clues, offered), position, share))
    if policy == "random-questions":
        kind = bool(question.witness), question.bribed
        question = dice.choice([one for one in offered if (bool(one.witness), one.bribed) == kind])
    return position.reading_of(move_for(question, position, cards))


def move_for(question: Question, position: MysteryPosition, cards: Sequence[str]) -> Move:
    """Returns the next move on the way to asking a question."""

    def top(kind: Kind) -> str:
        return next(card for card in cards if position.deck[card].kind is kind)

    seat = position.up
    if not question.witness:
        if position.runners:
            return Run(seat, top(Kind.CHASE), question.about)
        return Spring(seat, top(Kind.TRAP))
    return Ask(seat, question.witness, question.about, top(Kind.BRIBE) if question.bribed else "")
