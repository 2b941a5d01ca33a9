"""Sentences are kept as values, so that whoever shows one chooses the language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Term:
    """A name that the owner of a table may replace, such as a domino picture's."""

    key: str
    default: "Text"


@dataclass(frozen=True, slots=True)
class Phrase:
    """An English template, which is also its gettext id, and the values for its blanks."""

    template: str
    values: tuple[tuple[str, "Text | int"], ...] = ()
    plural: str | None = None

    def __str__(self) -> str:
        return Translator()(self)


@dataclass(frozen=True, slots=True)
class Series:
    """Several texts in a row."""

    parts: tuple["Text", ...]
    separator: str = ", "

    def __str__(self) -> str:
        return Translator()(self)


# A plain str is somebody's own words, a player's or a card's name, and is never translated.
Text: TypeAlias = str | Phrase | Term | Series


def say(template: str, /, **values: Text | int) -> Phrase:
    return Phrase(template, tuple(values.items()))


def say_n(one: str, many: str, n: int, /, **values: Text | int) -> Phrase:
    return Phrase(one, (("n", n), *values.items()), many)


@dataclass(frozen=True, eq=False)
class Translator:
    """Turns any text into a string, in one language and with one table's own terms."""

    translations: NullTranslations = field(default_factory=NullTranslations)
    terms: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, text: Text | int) -> str:
        match text:
            case Phrase():
                values = {name: self(value) for name, value in text.values}
                if text.plural is None:
                    return _filled(self.translations.gettext(text.template), values)
                count = int(values["n"])
                wording = self.translations.ngettext(text.template, text.plural, count)
                return _filled(wording, values)
            case Term():
                return self.terms.get(text.key) or self(text.default)
            case Series():
                return text.separator.join(self(part) for part in text.parts)
        return str(text)


def _filled(wording: str, values: Mapping[str, str]) -> str:
    for name, value in values.items():
        # A name such as "Run!" ends its own sentence.
        if value.endswith((".", "?", "!")):
            wording = wording.replace(f"{{{name}}}.", f"{{{name}}}")
    return wording.format_map(values)
