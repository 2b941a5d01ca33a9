"""Shows, sets and clears the case of the week."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.dooing.mystery.town import MOST
from mystery_engine.game import Refusal
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.mystery.codes import (
    LENGTH,
    SYMBOLS,
    CaseCode,
    SeasonCode,
    read_code,
)
from mystery_table.games.dooing.mystery.maker import town_size
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.pictures import pictures_of_code
from mystery_table.games.dooing.mystery.plots import plot_for
from mystery_table.games.dooing.mystery.rulebook import LEVELS
from mystery_table.games.dooing.mystery.web.tokens import token_of
from mystery_table.games.dooing.mystery.weekly import WEEKLY, new_case, set_case, weekly_code
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import data_folder, store

pages = Blueprint("weekly", __name__, url_prefix="/week")


@pages.get("")
def page() -> str:
    return _render()


@pages.post("/new")
def new() -> ResponseReturnValue:
    return _keep(new_case())


@pages.post("/code")
def by_code() -> ResponseReturnValue:
    try:
        return _keep(read_code(" ".join(request.form.getlist("picture")[:LENGTH])))
    except Refusal as refusal:
        return _render(sentences(refusal.why, refusal.instead)), 400


@pages.post("/clear")
def clear() -> ResponseReturnValue:
    return _keep(None)


def _keep(code: CaseCode | SeasonCode | None) -> ResponseReturnValue:
    set_case(store().preferences, code)
    show_message(say("Saved for new games."))
    return redirect(url_for(".page"), 303)


def _render(why: Text = "") -> str:
    shown: dict[str, object] = {}
    if code := weekly_code(store().preferences):
        plot, results = plot_for(code.plot, code.level, MOST), store().preferences.get(WEEKLY)
        shown = {
            "plot": plot.name,
            "level": LEVELS.choices[code.level],
            "par": plot.paces[code.level].par,
            "pictures": [*map(token_of, pictures_of_code(str(code)))],
            "results": sorted(results["results"].items(), key=lambda result: result[1]),
        }
    return render_template(
        "mystery/weekly.html",
        case=shown,
        why=why,
        playable=town_size(installed_deck(data_folder())) == MOST,
        symbols={"": "", **{word: symbol.name for word, symbol in SYMBOLS.items()}},
        chosen=[*request.form.getlist("picture"), *[""] * LENGTH][:LENGTH],
    )
