"""Records as tests: moves are separated by semicolons."""

import pytest

from mystery_engine.game import Refusal
from mystery_engine.record import read_entry, read_record, replay
from tests.examples import DECK


def record(header, moves="", **rules):
    switches = "".join(f"rule {name.replace('_', '-')} {to}\n" for name, to in rules.items())
    return read_record(header + switches + moves.replace(";", "\n"), lambda _: DECK)


def after(header, moves="", **rules):
    result = replay(record(header, moves, **rules))
    assert result.refusal is None, f"line {result.line}: {result.refusal}"
    return result.match.position


def refused(header, moves, **rules):
    """The rule that refuses the last move. All the others must stand."""
    accepted, _, last = moves.rpartition(";")
    result = replay(record(header, accepted, **rules))
    assert result.refusal is None, f"line {result.line}: {result.refusal}"
    with pytest.raises(Refusal) as caught:
        result.match.then(read_entry(last, result.match.setup))
    assert str(caught.value.why) and str(caught.value.instead)
    return caught.value.rule
