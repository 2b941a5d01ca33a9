"""The case of the week: staff set it, and the idle screen shows its best results."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, cast

from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.mystery.soundness import PLOTS
from mystery_engine.dooing.mystery.town import MOST
from mystery_engine.game import Refusal
from mystery_engine.phrase import Series, say
from mystery_table.games.dooing.mystery.code_scene import EnteringACode
from mystery_table.games.dooing.mystery.codes import CASE_SEEDS, CaseCode, SeasonCode, read_code
from mystery_table.games.dooing.mystery.pictures import pictures_of_code
from mystery_table.games.dooing.mystery.plots import is_proved, plot_for
from mystery_table.play.live_game import LiveGame
from mystery_table.store.errors import NotSaved
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Tone

# This has the `code`, and under `results` the questions that each game took, by its uuid.
WEEKLY = Preference[dict[str, Any]]("case-of-the-week", {})
TITLE = say("Case of the week")
_BEST = 3


def weekly_code(preferences: Preferences) -> CaseCode | None:
    with suppress(Refusal):
        if isinstance(code := read_code(preferences.get(WEEKLY).get("code", "")), CaseCode):
            return code
    return None


def count_result(game: LiveGame, preferences: Preferences) -> None:
    """Only a first try counts, if it was proved with no hint and no correction.

    A guess does not, or an answer that was overheard would top the list with no questions at all.
    """
    weekly, position = preferences.get(WEEKLY), cast(MysteryPosition, game.position)
    unaided = position.case.weekly and not (position.hints or game.match.corrected)
    counts = unaided and position.winners and is_proved(position)
    if counts and position.secret and position.secret.code == weekly.get("code"):
        results = {**weekly["results"], game.uuid: position.questions}
        best = sorted(results.items(), key=lambda result: result[1])[:_BEST]
        with suppress(NotSaved):
            preferences.set(WEEKLY, {**weekly, "results": dict(best)})


def best_results(preferences: Preferences) -> Iterator[Label]:
    if code := weekly_code(preferences):
        par = plot_for(code.plot, code.level, MOST).paces[code.level].par
        best = Series(tuple(map(str, sorted(preferences.get(WEEKLY)["results"].values()))))
        detail = (
            say("{best} questions (par {par})", best=best, par=par)
            if best.parts
            else say("Unsolved so far")
        )
        yield Label("weekly", TITLE, detail, "notebook")


def new_case() -> CaseCode:
    dice = Random()
    return CaseCode("normal", dice.choice(PLOTS), dice.randrange(CASE_SEEDS))


def set_case(preferences: Preferences, code: CaseCode | SeasonCode | None) -> None:
    """Entering the code that is set already does not cost its results."""
    if isinstance(code, SeasonCode):
        raise Refusal("", say("That code is a season's."), say("Enter a single case's code."))
    if code is None or code != weekly_code(preferences):
        preferences.set(WEEKLY, {"code": str(code), "results": {}} if code else {})


def setting_it(preferences: Preferences, back: Scene) -> Scene:
    def keep(code: CaseCode | SeasonCode | None) -> Response:
        set_case(preferences, code)
        return setting_it(preferences, back), Note(say("Saved for new games."), tone=Tone.GOOD)

    answers = [
        Action(
            Label("new", say("Set a new case"), say("This clears the best results.")),
            lambda: keep(new_case()),
        ),
        Action(
            Label("code", say("Enter its code"), say("To match another table.")),
            lambda: EnteringACode(keep, scene),
        ),
        Action(Label("none", say("Have none")), lambda: keep(None)),
    ]
    code = weekly_code(preferences)
    hint = (
        Series(tuple(one.name for one in pictures_of_code(str(code))))
        if code
        else say("None is set.")
    )
    scene = Choice(TITLE, answers, back, hint=hint)
    return scene
