"""Declares each key of settings.toml once, on the field that holds it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")
YES_NO = (True, False)


@dataclass(frozen=True)
class Option:
    section: str
    key: str
    # For a list, this limits each item. If it is empty, any text is allowed.
    allowed: Sequence[object]
    meaning: str
    # This is the dotted path to the value, from the dataclass that `options_of` was given.
    field: str = ""


def option(default: T, name: str, allowed: Sequence[object], meaning: str) -> T:
    """Makes a dataclass field that is set by the key `name`, written as "section.key"."""
    section, key = name.split(".")
    return field(default=default, metadata={Option: Option(section, key, allowed, meaning)})


def options_of(settings: Any, path: str = "") -> Iterator[Option]:
    """Yields the options of a dataclass, and of the dataclasses in it."""
    for each in fields(settings):
        if declared := each.metadata.get(Option):
            yield replace(declared, field=path + each.name)
        elif is_dataclass(inner := getattr(settings, each.name)):
            yield from options_of(inner, f"{path}{each.name}.")
