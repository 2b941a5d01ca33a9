"""Prepares written words for a synthesiser, which would read out every mark or spell them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from mystery_table.sound.sentences import TITLES

# These are for the eye: emphasis, brackets and rules.
_MARKS = re.compile(r"[*_~`^|\\<>\[\]{}•#“”«»\"]|={2,}|-{2,}")
# These Unicode categories hold emoji, their modifiers and joiners, and control codes.
_UNSPOKEN = {"So", "Sk", "Cf", "Cc", "Cs", "Co", "Cn", "Me"}
_TITLE = re.compile(rf"\b({'|'.join(TITLES)})\.(?=\s)")
# A letter's Unicode name starts with its script. Each script is read in its commonest language.
_LANGUAGES = {
    "ARABIC": "ar",
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "CJK": "cmn",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "TAMIL": "ta",
    "THAI": "th",
}
_UKRAINIAN = set("\u0456\u0457\u0454\u0491")


def pronounceable(words: str, language: str) -> str:
    words = unicodedata.normalize("NFC", words)
    words = "".join(" " if unicodedata.category(one) in _UNSPOKEN else one for one in words)
    # A word in capitals, such as the button UNDO, would be spelled out.
    words = re.sub(r"\b\w{4,}\b", lambda word: _uncapitalised(word[0]), _MARKS.sub(" ", words))
    # A title's full stop would be heard as the end of a sentence.
    words = _TITLE.sub(lambda title: (language == "en" and TITLES[title[1]]) or title[1], words)
    words = words.replace(" / ", ", or " if language == "en" else ", ").replace("...", ".")
    return re.sub(r" (?=[.,!?;:])", "", " ".join(words.replace("/", " ").split()))


def by_script(words: str, language: str) -> Iterator[tuple[str, str]]:
    """Splits words where their script changes, and gives each stretch a language that has it."""
    current = next(filter(None, (_language_of(one, language) for one in words)), language)

    def reader(letter: str) -> str:
        nonlocal current
        current = _language_of(letter, language) or current
        return current

    for tongue, letters in groupby(words, reader):
        stretch = "".join(letters).strip()
        yield stretch, "uk" if tongue == "ru" and _UKRAINIAN & set(words.lower()) else tongue


def _language_of(letter: str, of_the_table: str) -> str:
    if not letter.isalpha():
        return ""
    script = re.split("[ -]", unicodedata.name(letter, ""))[0]
    return _LANGUAGES.get(script, of_the_table)


def _uncapitalised(word: str) -> str:
    return word.lower() if word.isupper() else word
