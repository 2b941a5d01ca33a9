"""Shows how much the table is used."""

from bisect import bisect_right
from collections import Counter
from datetime import date
from itertools import accumulate

from flask import Blueprint, Response, render_template, request

from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.cafe.usage_report import DAYS_KEPT, usage_csv, usage_origin
from mystery_table.play.playable import Playable
from mystery_table.store.usage import Figures, Usage
from mystery_table.web.following import last_write, render_if_changed
from mystery_table.web.guests import download
from mystery_table.web.visit import games, store

pages = Blueprint("figures", __name__)

DAYS = 14
_MOST_REFUSED = 8
_BANDS = 8
_WEEKDAYS = say("Mon"), say("Tue"), say("Wed"), say("Thu"), say("Fri"), say("Sat"), say("Sun")


@pages.get("/usage")
def usage() -> Response:
    return render_if_changed(last_write(), _render)


def _render() -> str:
    origin = usage_origin(store())
    counted = Usage(store().database, origin)
    figures, by_day = counted.figures(), counted.by_day(DAYS_KEPT)
    most, played = DAYS_KEPT if "all" in request.args else DAYS, []
    for game in games().values():
        if one := figures.get(game.id):
            days = [(day, count) for day, of, count in by_day if of == game.id][-most:]
            earlier = one.started - sum(count for _, count in days)
            played.append((game, one, _days(days), earlier, _charts(game, one)))
    return render_template(
        "staff/usage.html",
        games=played,
        origin=origin,
        uncounted=counted.uncounted(),
    )


@pages.get("/usage.csv")
def usage_file() -> Response:
    content = usage_csv(store(), usage_origin(store()), games())
    return download(content, f"usage-{date.today()}.csv", "text/csv")


def _days(days: list[tuple[str, int]]) -> list[tuple[Text, int]]:
    return [
        (Series((_WEEKDAYS[date.fromisoformat(day).weekday()], day), " "), n) for day, n in days
    ]


def _charts(game: Playable, figures: Figures) -> list[tuple[Text, list[tuple[Text, int]]]]:
    players, endings = sorted(figures.by_players.items()), figures.endings.most_common()
    refused = figures.refusals.most_common(_MOST_REFUSED)
    return [
        (say("Length"), _lengths(figures.by_minutes)),
        (say("Players"), [(say_n("{n} player", "{n} players", n), count) for n, count in players]),
        (say("How games ended"), [(game.ending(one).name, count) for one, count in endings]),
        (say("The commonest refusals"), [(_rule_name(game, rule), n) for rule, n in refused]),
    ]


def _lengths(by_minutes: Counter[int]) -> list[tuple[Text, int]]:
    """Groups lengths in even bands. The last is open, in case a game is left overnight."""
    if not by_minutes:
        return []
    lengths, half = sorted(by_minutes), by_minutes.total() // 2
    middle = lengths[bisect_right([*accumulate(by_minutes[one] for one in lengths)], half)]
    width = 2 if middle < 8 else 5 if middle < 20 else 10
    bands = Counter[int]()
    for minutes, count in by_minutes.items():
        bands[min(minutes // width, _BANDS)] += count

    def label(band: int) -> Text:
        if band == _BANDS:
            return say("{start} min or more", start=band * width)
        return say("{start} to {end} min", start=band * width, end=(band + 1) * width)

    return [(label(band), bands[band]) for band in range(min(bands), max(bands) + 1)]


def _rule_name(game: Playable, rule_id: str) -> Text:
    known = game.ways_to_play[0].words.rule(rule_id)
    return Series((rule_id, known.title), " ") if known else rule_id
