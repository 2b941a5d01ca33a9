"""Brings every language's catalogue up to date with the code, and lists what is left to translate.

python -m tools.translate
"""

import ast
import csv
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from mystery_table.cafe.languages import DOMAIN, LANGUAGE, LANGUAGES, LOCALE

ROOT = Path(__file__).parent.parent
SOURCES = (ROOT / "engine/mystery_engine", ROOT / "firmware/mystery_table")
TRANSLATED = [language for language in LANGUAGES if language != LANGUAGE.default]
# How many of each function's arguments are templates.
SPEAKERS = {"say": 1, "say_n": 2}

# A line, a function's name and its arguments, with None for any that is not a literal.
Call = tuple[int, str, list[object]]


def extract(*folders: Path) -> Catalog:
    """Babel's own extractors pass over a template that is not a literal. Here it is an error."""
    found = Catalog()
    for folder in folders:
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.html")]):
            calls = _python_calls if path.suffix == ".py" else _page_calls
            place = path.relative_to(folder.parent).as_posix()
            for line, name, arguments in sorted(calls(path.read_text("utf-8")), key=lambda c: c[0]):
                ids = arguments[: SPEAKERS[name]]
                if not ids or not all(one and isinstance(one, str) for one in ids):
                    raise ValueError(f"{place}, line {line}: {name} needs a literal template")
                english = ids[0] if len(ids) == 1 else tuple(ids)
                # A catalogue knows an entry by its singular alone.
                if english in found and found[english].id != english:
                    raise ValueError(
                        f"{place}, line {line}: '{ids[0]}' is used with another plural"
                    )
                found.add(english, locations=[(place, None)])
        for path in folder.rglob("stories.csv"):
            with path.open(encoding="utf-8", newline="") as file:
                for row in csv.DictReader(file):
                    found.add(
                        row["text"], locations=[(path.relative_to(folder.parent).as_posix(), None)]
                    )
    return found


def _python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), args) if name in SPEAKERS:
                yield node.lineno, name, [_literal(one) for one in args]


def _page_calls(source: str) -> Iterator[Call]:
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and node.node.name in SPEAKERS:
            yield node.lineno, node.node.name, [_literal(one) for one in node.args]


def _literal(node: object) -> object:
    return node.value if isinstance(node, ast.Constant | nodes.Const) else None


def po_file(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    if not po_file(language).exists():
        header = f"# Mystery Table in {LANGUAGES[language]}."
        return Catalog(language, DOMAIN, header, project="Mystery Table", fuzzy=False)
    with po_file(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(language: str, catalog: Catalog) -> None:
    path = po_file(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    # A wrong blank would fail in the middle of a game, so that sentence stays English.
    for message in list(catalog):
        if message.id and fault_of(message):
            catalog.delete(message.id)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalog)


def fault_of(message: Message) -> str | None:
    if not all(forms(message.string)):
        return "not translated"
    if message.fuzzy:
        return "marked fuzzy"
    english = [_blanks(one) for one in forms(message.id)]
    try:
        translated = [_blanks(one) for one in forms(message.string)]
    except ValueError:
        return "a brace is not paired"
    # Any form may show the count, or leave it to the wording.
    free = {"{n}"} if message.pluralizable else set()
    if any(one - free != english[-1] - free for one in translated):
        return "the blanks differ"
    return None


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _blanks(template: str) -> set[str]:
    return {
        f"{{{name}{conversion or ''}{spec}}}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }


def faults(catalog: Catalog) -> list[str]:
    found = ((fault_of(message), message.id) for message in catalog if message.id)
    return [f"{fault}: {' | '.join(forms(english))}" for fault, english in found if fault]


def main() -> int:
    try:
        english = extract(*SOURCES)
    except ValueError as error:
        sys.exit(str(error))
    left = []
    for language in TRANSLATED:
        catalog = read(language)
        catalog.update(english, update_creation_date=False)
        left += [f"{language}: {fault}" for fault in faults(catalog)]
        write(language, catalog)
    print(*left, f"{len(english)} texts, {len(left)} left to translate.", sep="\n")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
