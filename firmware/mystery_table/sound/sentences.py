"""Splits a text into English sentences, and those into runs that can be recorded apart."""

import re
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import NamedTuple

from mystery_engine.phrase import Phrase, Series, Term, Text

_STOP = r"[.!?…][”\"»]?"
_BETWEEN_SENTENCES = re.compile(rf"({_STOP})\s+(?=[“\"«¿¡]*[^\Wa-zß-ÿ])")
_ENDS_A_SENTENCE = re.compile(rf"{_STOP}\s*$")
# What a template puts straight after a blank belongs with the blank's value.
_TAIL = re.compile(r"(?:'s\b)?[^\w“]*")


class Run(NamedTuple):
    words: str
    # This is True for a template's own words, and False for the value of one of its blanks.
    fixed: bool


def split_sentences(words: str) -> list[str]:
    return [one for one in _BETWEEN_SENTENCES.sub("\\1\n", words).splitlines() if one.strip()]


def sentences_of(text: Text, terms: Mapping[str, str]) -> list[list[Run]]:
    """`terms` are the owner's names for the pictures."""
    sentences: list[list[Run]] = [[]]
    for run in _joined(_runs(text, terms)):
        for words in split_sentences(run.words):
            sentences[-1].append(Run(words, run.fixed))
            if _ENDS_A_SENTENCE.search(words):
                sentences.append([])
    return [sentence for sentence in sentences if sentence]


def _runs(text: Text | int, terms: Mapping[str, str]) -> Iterator[Run]:
    match text:
        case Phrase():
            values = dict(text.values)
            template = text.plural if text.plural and values["n"] != 1 else text.template
            for fixed, blank, _, _ in Formatter().parse(template):
                yield Run(fixed, True)
                if blank:
                    yield from _runs(values[blank], terms)
        case Term():
            yield from _runs(terms.get(text.key) or text.default, terms)
        case Series():
            for at, part in enumerate(text.parts):
                yield Run(text.separator if at else "", True)
                yield from _runs(part, terms)
        case _:
            yield Run(str(text), False)


def _joined(runs: Iterator[Run]) -> list[Run]:
    joined: list[Run] = []
    for words, fixed in runs:
        if fixed and joined and (tail := _TAIL.match(words)):
            joined[-1] = joined[-1]._replace(words=joined[-1].words + tail[0])
            words = words[tail.end() :]
        if words:
            joined.append(Run(words, fixed))
    return joined
