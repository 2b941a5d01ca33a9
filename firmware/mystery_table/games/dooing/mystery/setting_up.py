"""More ways to start a mystery: a season, a code, the case of the week, and a party's names."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from mystery_engine.dooing.cards import Deck, Kind
from mystery_engine.dooing.mystery.town import MOST
from mystery_engine.phrase import say
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.mystery import weekly
from mystery_table.games.dooing.mystery.code_scene import EnteringACode
from mystery_table.games.dooing.mystery.codes import SEASON_SEEDS, CaseCode, SeasonCode
from mystery_table.games.dooing.mystery.fresh import CODES_PLAYED, coded_case, fresh_case
from mystery_table.games.dooing.mystery.maker import town_size, usable
from mystery_table.games.dooing.mystery.names_by_phone import FollowsPhones, by_phone
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES, with_name
from mystery_table.games.dooing.mystery.plots import PLOTS, plot_for
from mystery_table.games.dooing.mystery.rulebook import LEVELS
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.setting_up import Plan
from mystery_table.table.spelling import Spelling
from mystery_table.views import Label


def choices(plan: Plan) -> Iterator[Action]:
    if town_size(cast(Deck, plan.pieces)) == MOST:
        season = Label("season", say("Start a season"), say("Six cases, and one mastermind."))
        yield Action(season, partial(_which_level, plan))
        code = Label(
            "code", say("We have a code"), say("Carry a season on, or play a friend's case.")
        )
        yield Action(code, lambda: EnteringACode(partial(_by_code, plan), plan.ready()))
        if this_week := weekly.weekly_code(plan.navigator.store.preferences):
            label = Label("weekly", weekly.TITLE, say("Can you beat the best result?"))
            yield Action(label, partial(_weekly, plan, this_week))
    party = Label("suspects", say("Friends as suspects"), say("Give the suspects your own names."))
    yield Action(party, partial(_naming_suspects, plan))
    yield Action(Label("plot", say("Choose a plot")), partial(_which_plot, plan))


def _start(plan: Plan, code: CaseCode | SeasonCode, *, counts: bool = False) -> Response:
    plan = replace(plan, rules={**plan.rules, "level": code.level}, options={})
    return plan.start(lambda table: coded_case(table, plan.navigator, code, weekly=counts))


def _by_code(plan: Plan, code: CaseCode | SeasonCode) -> Response:
    """A party with a code has played before, or has a friend who has. Help is one press away."""
    return _start(replace(plan, played_before=True), code)


def _which_level(plan: Plan) -> Scene:
    seed = plan.navigator.dice.randrange(SEASON_SEEDS)
    levels = sorted(LEVELS.choices, key=lambda level: level != plan.rules["level"])
    answers = [
        Action(Label(level, LEVELS.choices[level]), partial(_start, plan, SeasonCode(level, seed)))
        for level in levels
    ]
    hint = say("After each case you get a code for the next.")
    return Choice(say("Start a season"), answers, plan.ready(), hint=hint)


def _weekly(plan: Plan, code: CaseCode) -> Response:
    begin = partial(_start, plan, code)
    if str(code) in plan.navigator.party_preferences.get(CODES_PLAYED):
        return begin()
    answers = [
        Action(Label("new", say("No, it is new")), partial(begin, counts=True)),
        Action(Label("replay", say("Yes, so do not count it")), begin),
    ]
    hint = say("Only a first try with no hints counts.")
    return Choice(say("Have you played this case?"), answers, plan.ready(), hint=hint)


def _which_plot(plan: Plan) -> Scene:
    size, level = town_size(cast(Deck, plan.pieces)), plan.rules["level"]
    answers = [
        Action(
            Label(key, plot.name),
            partial(plan.start, partial(fresh_case, navigator=plan.navigator, plot=key)),
        )
        for key, plot in PLOTS.items()
        if plot_for(key, level, size).least <= size
    ]
    return Choice(say("Choose a plot"), answers, plan.ready())


class _Suspects(FollowsPhones, Choice):
    pass


def _naming_suspects(plan: Plan, cursor: int = 0) -> Scene:
    deck, party = cast(Deck, plan.pieces), plan.navigator.party_preferences
    names, suspects = party.get(SUSPECT_NAMES), usable(deck, Kind.NPC)

    def take(suspect: str, name: str) -> Response:
        party.set(SUSPECT_NAMES, with_name(party.get(SUSPECT_NAMES), deck, suspect, name))
        return _naming_suspects(plan, suspects.index(suspect) + 1)

    def spell(suspect: str) -> Scene:
        return Spelling(plan.navigator, partial(take, suspect)).start(scene)

    def clear() -> Scene:
        party.forget(SUSPECT_NAMES)
        return _naming_suspects(plan)

    answers = [
        Action(
            Label(
                card,
                names.get(card, deck[card].name),
                deck[card].name * (card in names),
                illustration_of(deck[card], deck),
            ),
            partial(spell, card),
        )
        for card in suspects
    ]
    answers += by_phone(plan.navigator, partial(_naming_suspects, plan))
    answers.append(Action(Label("done", say("Done"), emblem="trophy"), plan.ready))
    if names:
        answers.append(Action(Label("clear", say("Their usual names"), emblem="npc"), clear))
    hint = say("The names last until you leave.")
    scene = _Suspects(say("Friends as suspects"), answers, plan.ready(), hint=hint, cursor=cursor)
    return scene.follow(party, partial(_naming_suspects, plan))
