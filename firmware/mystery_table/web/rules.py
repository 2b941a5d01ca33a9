"""The guests' rules, with a tab for each way to play."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from flask import Blueprint, Response, abort, render_template, url_for

from mystery_engine.game import Game
from mystery_engine.phrase import Text
from mystery_table.cafe.house_rules import presets, suggested_rules
from mystery_table.play.playable import Playable
from mystery_table.web import public
from mystery_table.web.following import render_if_changed
from mystery_table.web.visit import games, store

pages = Blueprint("rules", __name__, url_prefix="/rules")


class Tab(NamedTuple):
    game: Playable
    way: Playable
    link: str


@pages.get("")
@pages.get("/<game_id>")
@pages.get("/<game_id>/<way_id>")
def page(game_id: str | None = None, way_id: str | None = None) -> Response:
    """With no tab named it opens at the game in play, and the browser then keeps to that tab."""
    setup = playing.match.setup if (playing := public.on_the_table()) else None
    game = games().get(game_id or (setup.game.id if setup else next(iter(games())))) or abort(404)
    usual = suggested_rules(game, store().preferences)
    chosen = setup.rules if setup and setup.game.id == game.id else usual
    ways = {_id_of(way): way for way in game.ways_to_play}
    way = (ways.get(way_id) or abort(404)) if way_id else game.mode(chosen)
    if game.mode(chosen) is not way:
        chosen = _rules_for(way, game, usual)

    def render() -> str:
        tabs = [
            Tab(one, mode, url_for(".page", game_id=one.id, way_id=_id_of(mode)))
            for one in games().values()
            for mode in one.ways_to_play
        ]
        return render_template(
            "rules.html",
            tabs=tabs,
            current=next(tab for tab in tabs if tab.way is way),
            lessons=way.words.lessons(chosen),
            house_rules=house_rules(game, chosen),
        )

    return render_if_changed((game.id, chosen), render)


def house_rules(game: Game, rules: Mapping[str, str]) -> list[tuple[Text, Text]]:
    """Returns each house rule's title and the choice that was made."""
    words = {name: cast(Playable, game).wording(name) for name in rules}
    return [(words[name].title, words[name].choices.get(one, one)) for name, one in rules.items()]


def _id_of(way: Playable) -> str:
    return "-".join(way.chosen_by.values()) or "printed"


def _rules_for(way: Playable, game: Playable, usual: Mapping[str, str]) -> dict[str, str]:
    """Returns the table's house rules, but for those that would choose another way to play."""
    if game.mode(usual) is way:
        return dict(usual)
    first = next(one.rules for one in presets(game) if game.mode(one.rules) is way)
    return {**usual, **{name: first[name] for mode in game.modes for name in mode.chosen_by}}
