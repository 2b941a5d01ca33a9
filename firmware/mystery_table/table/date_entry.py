"""Asking for the date, one short list at a time. Each starts on what the clock believes."""

from calendar import monthrange
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label

# A clock that was set wrongly must be able to come back, and one that stood still to catch up.
_FIRST_YEAR, _YEARS_AHEAD = 2026, 10
_MONTHS = (
    *(say("January"), say("February"), say("March"), say("April"), say("May"), say("June")),
    *(say("July"), say("August"), say("September"), say("October"), say("November")),
    say("December"),
)
_TITLES = {
    "year": say("Which year is it?"),
    "month": say("Which month?"),
    "day": say("Which day?"),
    "hour": say("Which hour?"),
    "minute": say("And the minutes?"),
}
DAY, DAY_AND_TIME = tuple(_TITLES)[:3], tuple(_TITLES)


def written(when: datetime) -> Text:
    month = _MONTHS[when.month - 1]
    return say("{day} {month} {year}", day=when.day, month=month, year=str(when.year))


def ask_date(
    parts: tuple[str, ...],
    done: Callable[[datetime], Response],
    back: Scene,
    so_far: datetime | None = None,
) -> Scene:
    when, part = so_far or datetime.now().replace(second=0, microsecond=0), parts[0]

    def take(value: int) -> Response:
        fields = {"year": when.year, "month": when.month, "day": when.day} | {part: value}
        fields["day"] = min(fields["day"], monthrange(fields["year"], fields["month"])[1])
        chosen = when.replace(**fields)  # type: ignore[arg-type]
        return ask_date(parts[1:], done, scene, chosen) if parts[1:] else done(chosen)

    values = dict(_values(part, when))
    answers = [Action(Label(str(n), text), partial(take, n)) for n, text in values.items()]
    cursor = max(sum(value <= getattr(when, part) for value in values) - 1, 0)
    scene = Choice(_TITLES[part], answers, back, cursor=cursor)
    return scene


def _values(part: str, when: datetime) -> Iterable[tuple[int, Text]]:
    match part:
        case "year":
            last = max(when.year, _FIRST_YEAR) + _YEARS_AHEAD
            return ((year, str(year)) for year in range(_FIRST_YEAR, last + 1))
        case "month":
            return enumerate(_MONTHS, 1)
        case "day":
            days = range(1, monthrange(when.year, when.month)[1] + 1)
            return ((day, str(day)) for day in days)
        case "hour":
            return ((hour, f"{hour:02}:00") for hour in range(24))
    return ((minute, f"{when.hour:02}:{minute:02}") for minute in range(0, 60, 5))
