"""Puts arguments one after another, and says from time to time which cards are left."""

from collections.abc import Iterable, Sequence

from mystery_engine.dooing.mystery.clues import Answer, Innocent
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.explaining.arguments import (
    Argument,
    Cards,
    Choices,
    Lines,
    Remark,
)
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.pictures import Mark, picture_of

# A person can hold this many cards in mind.
_FEW = 3


def argued(
    at: Situation, choices: Choices, wanted: Iterable[str], *, sums_up: bool = True
) -> Lines:
    """Gives the simplest arguments that leave only `wanted`, or nothing if there are none."""
    used = choices.leaving(wanted)
    lines: Lines = ()
    # `told` are the cards that were left when the host last said so.
    left = told = frozenset(choices.cards)
    for argument in used:
        lines, left = (*lines, *argument.lines), left & argument.leaves
        has_named_them = argument.names_them and left == argument.leaves
        if has_named_them or argument.is_an_aside:
            told = left
        if argument is used[-1]:
            is_due = sums_up and not has_named_them
        else:
            is_long = len(argument.lines) > 1 or (
                len(used) > 2 and (len(left) <= _FEW or len(told - left) > 1)
            )
            is_due = is_long and told != left
        if is_due:
            lines, told = (*lines, *_summing_up(at, choices.cards, used, told, left)), left
    return lines


def _summing_up(
    at: Situation, cards: Sequence[str], used: Sequence[Argument], told: Cards, left: Cards
) -> Lines:
    row = tuple(picture_of(at.story, one, None if one in left else Mark.CROSSED) for one in cards)
    has_both = cards[0] in at.case.things and left == {*map(at.step.found.get, at.step.lead.finds)}
    leaves = say("That leaves {cards}.", cards=at.listed(left) if has_both else at.either(left))
    out = say("That rules out {cards}.", cards=at.listed(told - left))
    if len(used) == 2 and len(left) == 1 and all(map(_names_places, used)):
        return (Remark(say("Both name {place}.", place=at.listed(left)), row),)
    if cards[0] not in at.case.suspects:
        return (Remark(leaves if len(left) <= _FEW else out, row),)
    if place := at.found.get(at.step.lead.who_went_to):
        # A cross would say that they are innocent.
        row = at.row(one for one in cards if one in left)
        who, there = at.neither(told - left), at.story.the(at.now(place))
        out = say("So the suspect at {place} is not {suspects}.", suspects=who, place=there)
    is_cleared = all(any(one.lines == (Innocent(card),) for one in used) for card in told - left)
    if is_cleared or len(told - left) > _FEW:
        return (Remark(leaves, row),)
    return (Remark(out, row), Remark(leaves, row)) if len(left) == 1 else (Remark(out, row),)


def _names_places(argument: Argument) -> bool:
    return argument.names_them and isinstance(argument.lines[-1], Answer)
