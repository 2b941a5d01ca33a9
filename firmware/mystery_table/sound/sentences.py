"""Splits a text into sentences, and those into runs that can be recorded apart."""

import re
from collections.abc import Iterator
from string import Formatter
from typing import NamedTuple

from mystery_engine.phrase import Phrase, Series, Term, Text, Translator

# These come before a name, so their full stop ends no sentence. Each has its English reading,
# where a synthesiser does not know it.
TITLES = {
    **dict.fromkeys(("Mr", "Mrs", "Dr", "St", "Sr", "Sra", "Srta", "Dra", "Dña", "Sta", "Sto"), ""),
    **dict.fromkeys(("Mme", "Mlle", "Lic", "Ing", "Av", "Avda", "Ud", "Uds", "Profa"), ""),
    "Ms": "Miz",
    "Mx": "Mix",
    "Prof": "Professor",
    "Rev": "Reverend",
    "Fr": "Father",
    "Capt": "Captain",
    "Sgt": "Sergeant",
    "Lt": "Lieutenant",
    "Col": "Colonel",
    "Gen": "General",
    "Maj": "Major",
    "Adm": "Admiral",
    "Cpl": "Corporal",
    "Gov": "Governor",
    "Insp": "Inspector",
    "Det": "Detective",
    "Supt": "Superintendent",
    "Hon": "Honourable",
    "Mt": "Mount",
    "Ft": "Fort",
    "vs": "versus",
    "e.g": "for example",
    "i.e": "that is",
}
_BEFORE_A_NUMBER = {"no", "nos", "núm", "vol", "p", "pág", "approx", "ch", "fig"}
# After one of these, a lone capital is a letter and not somebody's initial.
_BEFORE_A_LETTER = {"a", "an", "the", "con", "la", "letter", "letra", "plan", "vitamin", "and"}
_BEFORE_A_LETTER |= {"accusation", "acquittal", "acusación", "defensa", "or", "y", "o"}
_STOP = r"[.!?…][”\"»)*_]*"
_GAP = re.compile(rf"{_STOP}\s+(?=[“\"«¿¡(*_]*([^\W_]))|[\u3002\uff01\uff1f]+(?=(\w))")
_ENDS_WITH_A_STOP = re.compile(rf"{_STOP}\s*$")
# What a template puts straight after a blank belongs with the blank's value.
_TAIL = re.compile(r"(?:'s\b)?[^\w“]*")


class Run(NamedTuple):
    words: str
    # This is True for a template's own words, and False for the value of one of its blanks.
    fixed: bool


def split_sentences(words: str) -> list[str]:
    sentences = []
    for row in words.splitlines():
        start = 0
        for gap in _GAP.finditer(row):
            sentence = row[start : gap.end()].rstrip()
            if not ((gap[1] or "").islower() or _is_abbreviation(sentence, row[gap.end() :])):
                sentences.append(sentence)
                start = gap.end()
        sentences.append(row[start:])
    return [one for one in sentences if one.strip()]


def _is_abbreviation(so_far: str, rest: str) -> bool:
    """Returns whether the full stop at the end of `so_far` only shortens a word."""
    if not so_far.endswith("."):
        return False
    *earlier, last = (word.lstrip('“"«¿¡(*_') for word in so_far.split())
    word, before = last[:-1], earlier[-1] if earlier else ""
    if word == "St" and len(earlier) > 1 and before.istitle() and before.isalpha():
        # This is a street, such as Baker St.
        return False
    if re.fullmatch(r"(\w\.)*\w", word) and word.isupper():
        lone = word == "I" or before.lower() in _BEFORE_A_LETTER
        return not lone or bool(re.match(r"\w\.", rest))
    numbered = word.lower() in _BEFORE_A_NUMBER and rest[:1].isdigit()
    return numbered or word in TITLES or (word.isupper() and word.title() in TITLES)


def sentences_of(text: Text, translator: Translator) -> list[list[Run]]:
    sentences: list[list[Run]] = [[]]
    for run in _joined(_runs(text, translator)):
        for words in split_sentences(run.words):
            sentences[-1].append(Run(words, run.fixed))
            if _ENDS_WITH_A_STOP.search(words):
                sentences.append([])
    return [sentence for sentence in sentences if sentence]


def sentences_of_template(template: str) -> list[list[Run]]:
    """Each blank stands as its own name in braces."""
    pieces = enumerate(re.split(r"(\{\w+\})", template))
    blanks = {piece[1:-1]: piece for at, piece in pieces if at % 2}
    # Any other brace is somebody's own text.
    escaped = re.sub(r"\{\w+\}|([{}])", lambda found: found[0] + (found[1] or ""), template)
    return sentences_of(Phrase(escaped, tuple(blanks.items())), Translator())


def _runs(text: Text | int, translator: Translator) -> Iterator[Run]:
    match text:
        case Phrase():
            values, catalogue = dict(text.values), translator.translations
            if text.plural:
                template = catalogue.ngettext(text.template, text.plural, int(str(values["n"])))
            else:
                template = catalogue.gettext(text.template)
            for fixed, blank, _, _ in Formatter().parse(template):
                yield Run(fixed, True)
                if blank:
                    yield from _runs(values[blank], translator)
        case Term():
            yield from _runs(translator.terms.get(text.key) or text.default, translator)
        case Series():
            for at, part in enumerate(text.parts):
                yield Run(text.separator if at else "", True)
                yield from _runs(part, translator)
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
