"""Seeded fuzzing of the parsers: `python -m tests.generated.fuzz INPUTS [SEED [READER ...]]`.

Each input is a good one with a few changes. It must be read or refused with a message, within the
caps on time and memory. One that is not is kept in a file. Needs Linux.
"""

import logging
import re
import resource
import signal
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from mystery_engine.game import Malformed
from tests.generated.readers import READERS

# Of CPU time for one input, so that a busy machine fails nothing, and of address space for all.
SECONDS, MEMORY = 5, 512 * 2**20
_WORDS = rb"""0 -1 2 99 1e999 NaN null true [] {} [[]] "" " ' \ \ud800 \u0000 # : , ; * ? - = ../"""
ODD = (
    *_WORDS.split(),
    *(b"9" * 30, b"9" * 5000, b"", b" ", b"\n", b"\r", b"\0", b"\xff", b"[" * 3000),
    *(text.encode() for text in ("²", "٣", "\u2028", "\ufeff", "İ", "{0}")),
)
ALIKE = (
    (rb"\b\d+\b", [b"0", b"1", b"2", b"3", b"4", b"99", b"9007199254740991"]),
    (rb'"[^"\n]*"', [b'""', b'" "', b'"{0}"', rb'"\u0000"', b'"%s"' % (b"W" * 3000), b"null"]),
    (rb"\b[a-z]+-\w+", [b"?", b"*", b"-", b"velma", b"npc-1", b"van-van"]),
    (rb"(?m)^.*\n", [b"", b"undo\n", b"1 leave\n", b"2 adjust -9\n", b"1 leave before 9\n"]),
)


class TooSlow(BaseException):
    """No `except Exception` in a parser can swallow it."""


def changed(data: bytes, others: Sequence[bytes], dice: Random) -> bytes:
    """One change: to a byte, a word or a line, so that some inputs get deep before they fail."""
    if dice.random() < 0.4:
        return swapped(data, dice)
    unit = dice.choice([rb"(?s).", *[rb"[\w-]+|\W"] * 3, *[rb"[^\n]*\n|[^\n]+"] * 2])
    parts = re.findall(unit, data) or [b""]
    at, kind = dice.randrange(len(parts)), dice.randrange(12)
    if kind < 3:
        parts[at] = dice.choice(ODD)
    elif kind < 6:
        parts[at] = dice.choice(re.findall(unit, dice.choice([data, *others])) or [b""])
    elif kind < 8:
        parts.insert(dice.randrange(len(parts)), parts[at])
    elif kind == 8:
        parts[at] *= min(dice.choice([2, 100, 3000]), 2**20 // (len(parts[at]) + 1) + 1)
    elif kind == 9:
        del parts[at : dice.choice([at + 1, at + 9, None])]
    else:
        parts[at] = dice.randbytes(min(len(parts[at]), 4))
    return b"".join(parts)


def swapped(data: bytes, dice: Random) -> bytes:
    """A number, a quoted text, an id or a line for another, which leaves the syntax whole."""
    pattern, odd = dice.choice(ALIKE)
    if not (found := list(re.finditer(pattern, data))):
        return data
    old, new = dice.choice(found), dice.choice([dice.choice(found)[0], *dice.sample(odd, 1)])
    return data[: old.start()] + new + data[old.end() :]


def outcome(read: Callable[[bytes], object], data: bytes) -> str:
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        read(data)
    except Malformed:
        return "refused"
    except (Exception, TooSlow):
        with tempfile.NamedTemporaryFile(prefix="mystery-table-fuzz-", delete=False) as kept:
            kept.write(data)
        print(f"{kept.name}: {traceback.format_exc(-3)[-1500:]}", flush=True)
        return "failed"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def fuzz(name: str, inputs: int, seed: str) -> Counter[str]:
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        (good, read), dice = READERS[name](Path(folder)), Random(f"{name}/{seed}")
        for data in good:
            read(data)
        for _ in range(inputs):
            data = dice.choice(good)
            for _ in range(dice.choice([1, 1, 2, 5])):
                data = changed(data, good, dice)
            counts[outcome(read, data)] += 1
    return counts


def _too_slow(*_: object) -> None:
    raise TooSlow


def main(inputs: str = "1000", seed: str = "1", *names: str) -> int:
    logging.disable()
    signal.signal(signal.SIGPROF, _too_slow)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    failed = 0
    for name in names or READERS:
        counts = fuzz(name, int(inputs), seed)
        failed += counts["failed"]
        ends = (f"{counts[end]} {end}" for end in ("read", "refused", "failed"))
        print(f"{name}: {', '.join(ends)}", flush=True)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
