"""Leaderboards, and how much the table is used."""

from collections import Counter
from datetime import date

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import Series, Text
from mystery_table.cafe.usage_report import usage_csv, usage_origin
from mystery_table.fleet.hidden import hidden_names, set_hidden
from mystery_table.fleet.leaderboard import leaderboard as leaders
from mystery_table.fleet.settings import read_settings
from mystery_table.store.usage import Figures, Usage
from mystery_table.web.guests import download
from mystery_table.web.visit import games, store
from mystery_table.words.game_words import Words

pages = Blueprint("figures", __name__)

DAYS = 14
_MOST_REFUSED = 8
_BANDS = 8


@pages.get("/leaders")
def leaderboard() -> str:
    boards = [(game, leaders(store(), game.id)) for game in games().values()]
    shared = bool(read_settings(store().preferences).broker)
    hidden = hidden_names(store())
    return render_template("staff/leaders.html", boards=boards, shared=shared, hidden=hidden)


@pages.post("/leaders/<any(hide, show):action>")
def moderate(action: str) -> ResponseReturnValue:
    set_hidden(store(), request.form["name"], action == "hide")
    flash("That name is off the leaderboards." if action == "hide" else "That name is back.")
    return redirect(url_for(".leaderboard"), 303)


@pages.get("/usage")
def usage() -> str:
    origin = usage_origin(store())
    counted = Usage(store().database, origin)
    figures, days = counted.figures(), counted.by_day(DAYS)
    played = [
        (game, one, _charts(game.words, one, [(day, n) for day, of, n in days if of == game.id]))
        for game in games().values()
        if (one := figures.get(game.id))
    ]
    return render_template("staff/usage.html", games=played, origin=origin)


@pages.get("/usage.csv")
def usage_file() -> Response:
    content = usage_csv(store(), usage_origin(store()), games())
    return download(content, f"usage-{date.today()}.csv", "text/csv")


def _charts(
    words: Words, figures: Figures, days: list[tuple[str, int]]
) -> dict[str, list[tuple[Text, int]]]:
    refused = figures.refusals.most_common(_MOST_REFUSED)
    return {
        "Games by day": [(f"{date.fromisoformat(day):%a %d %b}", count) for day, count in days],
        "Length": _lengths(figures.by_minutes),
        "Players": [(f"{n} players", count) for n, count in sorted(figures.by_players.items())],
        "Endings": [
            (words.ending(one).name, count) for one, count in figures.endings.most_common()
        ],
        "Refused taps": [(_rule_name(words, rule_id), count) for rule_id, count in refused],
    }


def _lengths(by_minutes: Counter[int]) -> list[tuple[Text, int]]:
    """In even bands. The last is open, so one game left on overnight does not flatten the rest."""
    if not by_minutes:
        return []
    middle = sorted(by_minutes.elements())[by_minutes.total() // 2]
    width = 2 if middle < 8 else 5 if middle < 20 else 10
    bands = Counter(min(minutes // width, _BANDS) for minutes in by_minutes.elements())

    def label(band: int) -> str:
        start = band * width
        return f"{start} min or more" if band == _BANDS else f"{start} to {start + width} min"

    return [(label(band), bands[band]) for band in range(min(bands), max(bands) + 1)]


def _rule_name(words: Words, rule_id: str) -> Text:
    known = words.rule(rule_id)
    return Series((rule_id, known.title), " ") if known else rule_id
