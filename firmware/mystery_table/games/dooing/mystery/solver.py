"""What follows from a set of clues, by the words that players are given and nothing more."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from mystery_engine.dooing.mystery.clues import Cleared, Clue, Glimpse, Interview, Search, Trace


@dataclass(frozen=True)
class Mismatch:
    """A suspect has what the monster lacks, or lacks what it has."""

    interview: Interview
    trace: Trace


@dataclass(frozen=True)
class Lie:
    """An alibi that a search breaks. Only the culprit lies."""

    interview: Interview
    search: Search | Glimpse


# Why a suspect cannot be the culprit. A `Lie` is somebody else's.
Reason: TypeAlias = Search | Cleared | Mismatch | Lie


def ruled_out(suspects: Sequence[str], clues: Sequence[Clue]) -> Mapping[str, Reason]:
    """The first reason that came to light for each suspect who must be innocent."""
    reasons: dict[str, Reason] = {}
    for at, clue in enumerate(clues):
        for suspect, reason in _consequences(suspects, clue, clues[:at]):
            reasons.setdefault(suspect, reason)
    return reasons


def remaining(suspects: Sequence[str], clues: Sequence[Clue]) -> tuple[str, ...]:
    out = ruled_out(suspects, clues)
    return tuple(suspect for suspect in suspects if suspect not in out)


def lie_in(clues: Sequence[Clue]) -> Lie | None:
    pairs = ((one, other) for one in clues if isinstance(one, Interview) for other in clues)
    return next((lie for pair in pairs if (lie := _lie(*pair))), None)


def proves(suspects: Sequence[str], clues: Sequence[Clue], culprit: str) -> bool:
    """Whether all of the clues leave the culprit alone, while no single one does."""
    return remaining(suspects, clues) == (culprit,) and all(
        len(remaining(suspects, (clue,))) > 1 for clue in clues
    )


def fewest_missed(
    suspects: Sequence[str], found: Sequence[Clue], all_clues: Sequence[Clue]
) -> tuple[Clue, ...]:
    """The fewest further clues that would have settled it. A lie never takes more than two."""
    unfound = [clue for clue in all_clues if clue not in found]
    # Traces come in order, so only the next one was ever within reach.
    later_traces = [clue for clue in unfound if isinstance(clue, Trace)][1:]
    unfound = [clue for clue in unfound if clue not in later_traces]
    for count in range(3):
        for more in combinations(unfound, count):
            if len(remaining(suspects, (*found, *more))) == 1:
                return more
    return ()


def _consequences(
    suspects: Sequence[str], clue: Clue, earlier: Sequence[Clue]
) -> Iterator[tuple[str, Reason]]:
    if isinstance(clue, Search):
        yield from ((suspect, clue) for suspect in clue.seen)
    elif isinstance(clue, Cleared):
        yield clue.suspect, clue
    for before in earlier:
        interview, other = (clue, before) if isinstance(clue, Interview) else (before, clue)
        if not isinstance(interview, Interview):
            continue
        if isinstance(other, Trace) and (other.evidence in interview.evidence) != other.has:
            yield interview.suspect, Mismatch(interview, other)
        elif lie := _lie(interview, other):
            yield from ((suspect, lie) for suspect in suspects if suspect != interview.suspect)


def _lie(interview: Interview, clue: Clue) -> Lie | None:
    match clue:
        case Search(interview.alibi, seen) if interview.suspect not in seen:
            return Lie(interview, clue)
        case Glimpse(interview.alibi, evidence, has) if (evidence in interview.evidence) != has:
            return Lie(interview, clue)
    return None
