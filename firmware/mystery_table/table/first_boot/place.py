"""The table's language, time zone and date."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_table.cafe.languages import LANGUAGE, LANGUAGES
from mystery_table.computer import date, time_zone
from mystery_table.computer.time_zone import city_of
from mystery_table.store.preferences import Preferences
from mystery_table.table.choice import Choice
from mystery_table.table.date_entry import DAY_AND_TIME, ask_date, written
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.working import Working
from mystery_table.views import Label, Note, Tone

# Staff choose among these. The islands of the oceans and the poles come under the last.
_REGIONS: dict[tuple[str, ...], Text] = {
    ("Europe",): say("Europe"),
    ("America",): say("The Americas"),
    ("Asia",): say("Asia"),
    ("Africa",): say("Africa"),
    ("Australia", "Pacific"): say("Oceania"),
    ("Atlantic", "Indian", "Arctic", "Antarctica"): say("Other islands"),
}
# A list that is longer than this is first narrowed down by initial.
_LONG_LIST = 24


def choose_language(preferences: Preferences, then: Callable[[], Scene], back: Scene) -> Scene:
    def speak(code: str) -> Scene:
        preferences.set(LANGUAGE, code)
        return then()

    codes, current = list(LANGUAGES), preferences.get(LANGUAGE)
    answers = [Action(Label(code, LANGUAGES[code]), partial(speak, code)) for code in codes]
    cursor = codes.index(current) if current in codes else 0
    return Choice(say("Language"), answers, back, cursor=cursor)


def choose_time_zone(then: Callable[[], Scene], back: Scene) -> Scene:
    def take(zone: str) -> Scene:
        def done(_: None) -> Response:
            return then(), Note(say("Time zone: {city}", city=city_of(zone)), tone=Tone.GOOD)

        work = partial(time_zone.set_zone, zone)
        return Working(say("Setting the time zone"), work, done, scene)

    def region(names: tuple[str, ...]) -> Scene:
        return _cities([zone for name in names for zone in known.get(name, ())], take, scene)

    known = time_zone.zones_by_region()
    keep = Label("keep", say("Keep {city}", city=city_of(time_zone.current_zone())))
    answers = [Action(keep, then)] + [
        Action(Label(names[0], text), partial(region, names))
        for names, text in _REGIONS.items()
        if names[0] in known
    ]
    scene = Choice(
        say("Time zone"),
        answers,
        back,
        hint=say("It dates the games, and gives the Wi-Fi its country."),
    )
    return scene


def set_date(then: Callable[[], Scene], back: Scene) -> Scene:
    def take(when: datetime) -> Scene:
        def done(_: None) -> Response:
            return then(), Note(say("Today is {date}.", date=written(when)), tone=Tone.GOOD)

        return Working(say("Setting the clock"), partial(date.set_date, when), done, scene)

    answers = [
        Action(Label("set", say("Set it")), lambda: ask_date(DAY_AND_TIME, take, scene)),
        Action(Label("skip", say("Skip")), then),
    ]
    hint = say("With no internet, the table loses the date whenever it is unplugged.")
    if date.is_known():
        now = datetime.now()
        hint = say("It is {time} on {date}.", time=f"{now:%H:%M}", date=written(now))
    scene = Choice(say("Date and time"), answers, back, hint=hint)
    return scene


def _cities(zones: Sequence[str], take: Callable[[str], Scene], back: Scene) -> Scene:
    def starting_with(letter: str) -> Scene:
        return _cities([zone for zone in zones if city_of(zone)[0] == letter], take, scene)

    initials = sorted({city_of(zone)[0] for zone in zones})
    if len(zones) > _LONG_LIST and len(initials) > 1:
        answers = [Action(Label(each, each), partial(starting_with, each)) for each in initials]
        hint = say("A city in your own country, on your time.")
        scene = Choice(say("The city's first letter"), answers, back, hint=hint)
    else:
        ordered = sorted(zones, key=city_of)
        answers = [Action(Label(zone, city_of(zone)), partial(take, zone)) for zone in ordered]
        scene = Choice(say("Which city?"), answers, back)
    return scene
