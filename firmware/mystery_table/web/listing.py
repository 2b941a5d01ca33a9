"""A saved game in one line of a list."""

from typing import NamedTuple

from flask import abort

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table.store.games import FinalScore, Listed, Origin, State
from mystery_table.web import public
from mystery_table.web.board import best_players, match_of
from mystery_table.web.visit import games, origin_in_play, store
from mystery_table.words.game_words import words_of
from mystery_table.words.narration import CALLED_OFF

_UNFINISHED = {
    State.OPEN: say("On the table"),
    State.PARKED: say("Paused"),
    State.CLOSED: say("Put away unfinished"),
    State.SET_ASIDE: say("Set aside"),
}
_ORIGINS = {Origin.VIRTUAL: say("Virtual table"), Origin.DEMO: say("Demonstration")}


class Row(NamedTuple):
    id: int
    uuid: str
    game: str
    started: str
    # This gives each player's name and score, and whether they won.
    players: list[tuple[str, int | None, bool]]
    remarks: list[Text]


def row_of(game: Listed, *, for_guests: bool = False) -> Row:
    final = game.final
    if final and final.ending != CALLED_OFF and not (for_guests or final.together):
        seats = enumerate(zip(final.players, final.scores, strict=True), 1)
        players: list[tuple[str, int | None, bool]]
        players = [(name, score, seat in final.winners) for seat, (name, score) in seats]
        corrected = final.corrected
    else:
        players, corrected = _replayed(game, for_guests)
    remarks = [
        *(_of_end(final) if final else [_unfinished(game)]),
        say("Corrected") if corrected else "",
        _ORIGINS.get(game.origin, ""),
    ]
    return Row(game.id, game.uuid, game.game, game.started, players, list(filter(None, remarks)))


def _unfinished(game: Listed) -> Text:
    """A demonstration that was stopped stays open for ever, and is on no table."""
    is_elsewhere = game.state == State.OPEN and game.origin != origin_in_play()
    return _UNFINISHED[State.PARKED if is_elsewhere else game.state]


def _of_end(final: FinalScore) -> list[Text]:
    length = say("{minutes} min", minutes=max(1, round(final.seconds / 60)))
    if final.ending == CALLED_OFF:
        return [length, say("Ended early")]
    # A co-operative game's scores do not say whether it was won, so its ending is named.
    game = games().get(final.game) if final.together else None
    return [length, game.ending(final.ending).name if game else ""]


def _replayed(game: Listed, for_guests: bool) -> tuple[list[tuple[str, int | None, bool]], bool]:
    try:
        if for_guests:
            match = (public.game(game.uuid) or abort(404)).match
        else:
            match = match_of(store().games.load(game.id).record)
    except Malformed:
        return [], False
    position, won = match.position, best_players(match.position)
    seats = enumerate(zip(position.setup.players, position.scores, strict=True), 1)
    scored = words_of(position.setup.game).counted is not None
    return [
        (one.name, n if scored else None, seat in won) for seat, (one, n) in seats
    ], match.scores_corrected
