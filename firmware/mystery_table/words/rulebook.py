"""The types for rules and lessons. A printed rule is kept apart from our ruling."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from mystery_engine.phrase import Text, say


class Kept(Enum):
    """Says how the table enforces a rule. It sees only the pieces that are played."""

    ENFORCED = say("The table checks this.")
    DECLARED = say("You tell the table with a button.")
    ON_TRUST = say("The table takes this on trust.")


@dataclass(frozen=True)
class Rule:
    id: str
    title: Text
    # Either may be empty, if the rulebook is silent or needed no ruling.
    printed: Text
    ours: Text
    kept: Kept
    # This is the part of the rule, if any, that the table cannot see.
    on_trust: Text


@dataclass(frozen=True)
class Lesson:
    """One page for a table that has never played."""

    title: Text
    lines: tuple[Text, ...]
    emblem: str
    # A guided party is shown this one before its first move.
    before_play: bool = False


class Wording(NamedTuple):
    title: Text
    choices: Mapping[str, Text]


@dataclass(frozen=True)
class Preset:
    key: str
    name: Text
    detail: Text
    # This sets every switch of the game.
    rules: Mapping[str, str]
