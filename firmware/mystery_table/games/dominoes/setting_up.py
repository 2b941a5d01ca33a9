"""Lets players choose ghosts and known hands before a game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mystery_engine.phrase import Series, Text, say
from mystery_table.games.dominoes.ghost.ghosts import GHOSTS, LEVELS
from mystery_table.table.choice import Choice
from mystery_table.table.naming import Who
from mystery_table.table.scene import Action, Scene
from mystery_table.table.setting_up import Plan
from mystery_table.views import Label

_STRENGTH: dict[str, Text] = {
    "easy": say("Plays any tile that fits."),
    "normal": say("Thinks a little."),
    "hard": say("Thinks hard, and never peeks."),
}
_HANDS: dict[str, tuple[Text, Text]] = {
    "trusted": (say("Hands on trust"), say("Tap only the tiles that you play.")),
    "known": (say("Known hands"), say("Tap every tile face down. Hints, and no cheating!")),
}


def suggest(plan: Plan) -> Plan:
    """Gives a lone player a ghost to play against."""
    return _with_ghosts(plan, ["normal"]) if len(plan.players) == 1 else plan


def choices(plan: Plan) -> Iterator[Action]:
    for at, ghost in enumerate(plan.ghosts):
        level = LEVELS[str(ghost.ghost)]
        text = say("{who}: {level}", who=ghost.name, level=level)
        label = Label(f"ghost-{at + 1}", text, _STRENGTH[str(ghost.ghost)], ghost.emblem)
        yield Action(label, partial(_which_level, plan, at))
    seated = len(plan.players) + len(plan.ghosts)
    if len(plan.ghosts) < len(GHOSTS) and seated + 1 in plan.game.seats:
        label = Label("add-ghost", say("Add a ghost"), say("It plays real tiles, from its mat."))
        yield Action(label, partial(_which_level, plan, len(plan.ghosts)))
    name, _ = _HANDS[plan.options.get("hands", "trusted")]
    yield Action(
        Label("hands", name, say("Should the table know your tiles?")), partial(_which_hands, plan)
    )


def _with_ghosts(plan: Plan, levels: list[str]) -> Plan:
    ghosts = (Who(*ghost, level) for ghost, level in zip(GHOSTS, levels, strict=False))
    return replace(plan, ghosts=tuple(ghosts))


def _which_level(plan: Plan, at: int) -> Scene:
    levels = [str(ghost.ghost) for ghost in plan.ghosts]

    def answer(label: Label, *level: str) -> Action:
        return Action(label, _with_ghosts(plan, [*levels[:at], *level, *levels[at + 1 :]]).ready)

    details = _strengths(plan)
    answers = [answer(Label(key, name, details[key]), key) for key, name in LEVELS.items()]
    if at < len(levels) and len(plan.players) + len(levels) - 1 in plan.game.seats:
        answers.append(answer(Label("none", say("Send it away"))))
    cursor = list(LEVELS).index(levels[at] if at < len(levels) else "normal")
    title = say("How clever is {who}?", who=GHOSTS[at].name)
    return Choice(title, answers, plan.ready(), cursor=cursor)


def _strengths(plan: Plan) -> dict[str, Text]:
    """Describes each level, with the café's record against it if it has been played."""
    # This is imported late, because it would slow every launch.
    from mystery_table.fleet.leaderboard import ghost_records

    store, details = plan.navigator.store, dict(_STRENGTH)
    records = ghost_records(store, plan.game.id)
    for level in details.keys() & records.keys():
        won, lost = records[level].games_won, records[level].games_lost
        score = say("Guests {won}, ghost {lost}.", won=won, lost=lost)
        details[level] = Series((details[level], score), " ")
    return details


def _which_hands(plan: Plan) -> Scene:
    answers = [
        Action(Label(key, *words), replace(plan, options=options).ready)
        for key, words in _HANDS.items()
        for options in [{"hands": key} if key == "known" else {}]
    ]
    return Choice(
        say("Should the table know your tiles?"), answers, plan.ready(), cursor=not plan.options
    )
