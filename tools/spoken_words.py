"""Finds everything that the host may say in English, as the texts of the clips that it needs."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase

from mystery_engine.dominoes.tiles import PICTURES, picture_name
from mystery_engine.dooing.cards import Kind
from mystery_engine.phrase import say
from mystery_table.games.dominoes.ghost.ghosts import GHOSTS
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.stories.book import shipped
from mystery_table.play.party import FAMILY, NICKNAMES
from mystery_table.sound.clips import clip_name, words_of
from mystery_table.sound.sentences import sentences_of_template, split_sentences

ROOT = Path(__file__).parent.parent
ENGINE, FIRMWARE = ROOT / "engine/mystery_engine", ROOT / "firmware/mystery_table"
# The host is silent in the staff's screens.
UNSPOKEN_FOLDERS = {"boxes", "cli", "doctor", "gallery", "staff", "web"}
SPOKEN_CALLS = {"line", "Note", "Refusal"}
# The host may say any text in these modules, as in the engine and in every `lines.py`.
SPOKEN_MODULES = {
    "games/dominoes": "checking finished lessons picture_lessons playing words",
    "games/dominoes/known": "dealing hints playing",
    "games/dooing": "characters guide joining lessons moments names playing premise",
    "games/dooing/mystery": (
        "ending hints lessons names naming_scene opening playing prompts scenery scenes"
        " season_ending slides telling turn_scene"
    ),
    "games/dooing/mystery/explaining": "lies parts proofs runs situation summing_up whereabouts",
    "games/dooing/mystery/plots": "frame handed_on liar three_sightings trail two_in_the_suit",
    "games/dooing/mystery/reasoning": "plot solver steps",
    "table": "finished setting_up",
    "words": "narration",
}
NUMBERS = range(-2, 200)
# A sentence this short, with one blank of these, is recorded whole for each likely value.
WHOLE_WORDS, WHOLE_NUMBERS = 4, range(21)


def clip_texts() -> dict[str, str]:
    """What each clip says, by its file's name."""
    texts: dict[str, str] = {}
    for text in (*_values(), *(one for each in templates() for one in _recordable(each))):
        if words_of(text):
            texts.setdefault(clip_name(text), text.strip())
    return texts


def templates() -> Iterator[str]:
    yield from (row.text for row in shipped().rows)
    spoken = {
        FIRMWARE / folder / f"{name}.py"
        for folder, names in SPOKEN_MODULES.items()
        for name in names.split()
    }
    # The listed files are read too, so that one which has been moved is an error.
    for path in sorted({*ENGINE.rglob("*.py"), *FIRMWARE.rglob("*.py"), *spoken}):
        module = ast.parse(path.read_text("utf-8"))
        if path.is_relative_to(ENGINE) or path.name.endswith("lines.py") or path in spoken:
            yield from _templates_in(module)
        elif UNSPOKEN_FOLDERS.isdisjoint(path.relative_to(FIRMWARE).parts):
            for call in _calls(module, SPOKEN_CALLS):
                yield from _templates_in(call)


def _calls(tree: ast.AST, names: set[str]) -> Iterator[ast.Call]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in names:
            yield node


def _templates_in(tree: ast.AST) -> Iterator[str]:
    for call in _calls(tree, {"say", "say_n"}):
        literals = (one.value for one in call.args if isinstance(one, ast.Constant))
        yield from (one for one in literals if isinstance(one, str))


def _values() -> Iterator[str]:
    """All that fills a blank on a table that is used as it was shipped."""
    nicknames = [*map(str, NICKNAMES.values()), *(ghost.name for ghost in GHOSTS)]
    nicknames += map(str, FAMILY.values())
    names = [*nicknames, *(f"{name}'s" for name in nicknames), *ascii_uppercase[:6]]
    names += [str(say("{it}", it=picture_name(picture))) for picture in PICTURES]
    for card in shipped_deck().values():
        names += [card.name, *card.name.split(" / ")]
        names += card.name.split()[-1:] if card.kind is Kind.NPC else ()
        yield from split_sentences(card.text)
    yield from (name if name.endswith(("!", "?", ".")) else f"{name}." for name in names)
    yield from (f"{number}." for number in NUMBERS)


def _recordable(template: str) -> Iterator[str]:
    for sentence in sentences_of_template(template):
        yield from (run.words for run in sentence if run.fixed)
        whole = "".join(run.words for run in sentence)
        if sum(not run.fixed for run in sentence) == 1 < len(whole.split()) <= WHOLE_WORDS:
            if "{who}" in whole:
                yield from (whole.replace("{who}", str(name)) for name in NICKNAMES.values())
            elif re.fullmatch(r"{n} \w+[.!]\s*", whole):
                yield from (whole.replace("{n}", str(number)) for number in WHOLE_NUMBERS)
