"""The PDFs of the pieces."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, Translator, say
from mystery_table.cafe.house_rules import suggested_rules
from mystery_table.cafe.languages import translator_for
from mystery_table.computer.settings_file import load_settings
from mystery_table.play.playable import Playable
from mystery_table.printing.options import MAX_OFFSET, Options, millimetres
from mystery_table.store.games import plain
from mystery_table.web.game_page import pdf_of
from mystery_table.web.guests import A_YEAR, download
from mystery_table.web.staff.decks import DECODING
from mystery_table.web.staff.messages import sentence
from mystery_table.web.visit import data_folder, games, store, translator

pages = Blueprint("printing", __name__, url_prefix="/print")

# A replacement has to match its box, so a browser offers what it last printed that game with.
_REMEMBERED = ("paper", "layout", "low-ink", "codes", "back-right", "back-down")


@pages.get("")
def page(game: str | None = None, problem: Text = "") -> str:
    """With a game, only its form, filled in from the address."""
    from mystery_table.printing.lettering import lacking_letters

    chosen = games().get(game or request.args.get("game", ""))
    forms = []
    for one in [chosen] if chosen else games().values():
        last = {} if problem else _suggested(one)
        typed = defaultdict(str, last | request.args.to_dict())
        forms.append((one, typed, lacking_letters(one.piece_set.own_words(data_folder()))))
    return render_template("staff/print.html", forms=forms, problem=problem, most=MAX_OFFSET)


@pages.get("/<game>.pdf")
def pdf(game: str) -> ResponseReturnValue:
    chosen, asked = games().get(game) or abort(404), request.args
    only = tuple(_ids(chosen, asked.get("only", "")))
    paper, layout = asked.get("paper", "a4"), asked.get("layout", "faces")
    rules = suggested_rules(chosen, store().preferences)
    try:
        right, down = (millimetres(asked.get(f"back-{way}", "")) for way in ("right", "down"))
        offset = (right, down) if layout == "backs" else (0, 0)
        options = Options(
            paper, layout, "low-ink" in asked, only, rules, offset, codes="codes" in asked
        )
        with DECODING:
            content = pdf_of(chosen, data_folder(), options, translator_for(store()))
    except Malformed as error:
        unknown = next((word for word in only if f"'{word}'" in error.cause), None)
        return page(game, _no_such(chosen, unknown) if unknown else sentence(error)), 400
    response = download(content, f"{game}-{paper}.pdf", "application/pdf")
    last = urlencode({name: asked[name][:20] for name in _REMEMBERED if name in asked})
    response.set_cookie(_cookie(chosen), last, A_YEAR, path="/staff/print", samesite="Strict")
    return response


def _suggested(game: Playable) -> dict[str, str]:
    """Starts from what the table writes to a stick, so that pieces from both ways match."""
    choices = {"layout": "fold"}
    with suppress(Malformed):
        if load_settings(data_folder()).reader.kinds[0].sees:
            choices["codes"] = "on"
    return choices | dict(parse_qsl(request.cookies.get(_cookie(game), "")))


def _cookie(game: Playable) -> str:
    return f"print-{game.id}"


def _ids(game: Playable, typed: str) -> Iterator[str]:
    """Yields the ids in a typed list. A name may hold commas, and means all of its copies."""
    by_name, known = _by_name(game), game.piece_set.installed(data_folder())
    parts = [part.strip() for part in re.split("[,;\n]", typed) if part.strip()]
    while parts:
        counts = range(min(len(parts), 5), 0, -1)
        count = next((n for n in counts if _key(" ".join(parts[:n])) in by_name), 1)
        words, parts = " ".join(parts[:count]), parts[count:]
        if words not in known and _key(words) in by_name:
            yield from by_name[_key(words)]
        # Ids and the names of sheets need only a space between them.
        elif words.islower() or any(game.spell(one.lower()) in known for one in words.split()):
            yield from words.split()
        else:
            yield words


def _by_name(game: Playable) -> dict[str, list[str]]:
    """Maps names to ids, in the page's language, the table's and the shipped English."""
    ids, languages = defaultdict(list), (translator(), translator_for(store()), Translator())
    for piece in game.piece_set.installed(data_folder()).values():
        names = [language(piece.name) for language in languages]
        # A card that can be played in two ways goes by either of its names.
        for name in {_key(one) for whole in names for one in (whole, *whole.split("/"))}:
            ids[name].append(piece.id)
    return ids


def _key(name: str) -> str:
    """Ignores the order of words, because a domino can be turned round."""
    return " ".join(sorted(re.findall(r"\w+", plain(name))))


def _no_such(game: Playable, word: str) -> Text:
    pieces = game.piece_set.installed(data_folder())
    names = {plain(name): name for p in pieces.values() for name in (p.id, translator()(p.name))}
    near = get_close_matches(plain(word), names, 1)
    near += [name for name in names if plain(word) in name]
    if near:
        return say(
            "No piece is called “{word}”. Did you mean “{near}”?", word=word, near=names[near[0]]
        )
    return say("No piece is called “{word}”.", word=word)
