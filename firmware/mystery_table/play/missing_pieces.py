"""Which pieces a game lacks.

Staff mark a piece missing from its box, for every game. Guests only report one: it is left out for
their own party, and staff decide what becomes of it.
"""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import astuple, replace

from mystery_engine.game import Refusal
from mystery_engine.moves import Found, Missing, Move
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party_preferences import PartyPreferences
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX, Tagged

# Each lists pieces as box, game and id. The box is "" on a table with no tags.
_REPORTS = Preference[list[list[str]]]("reported-missing", [])
_OF_THE_PARTY = Preference[list[list[str]]]("left-out", [])


def reported(store: Store) -> Counter[Tagged]:
    """Counts each piece's reports, unless staff have marked it missing or its box is gone."""
    pieces = _read(store.preferences, _REPORTS)
    boxes = ("", VIRTUAL_BOX, *store.tags.boxes()) if pieces else ()
    return Counter(one for one in pieces if one.box in boxes and not store.tags.row(one).missing)


def left_out(store: Store, party: PartyPreferences) -> set[Tagged]:
    """Returns the pieces that this party has reported, and that have not turned up since."""
    pieces = set(_read(party, _OF_THE_PARTY))
    return pieces and pieces & reported(store).keys()


def report(piece: Tagged, store: Store, party: PartyPreferences) -> None:
    _write(store.preferences, _REPORTS, [*_read(store.preferences, _REPORTS), piece])
    _write(party, _OF_THE_PARTY, {*_read(party, _OF_THE_PARTY), piece})


def withdraw(piece: Tagged, store: Store, party: PartyPreferences) -> None:
    """Takes back this party's report. An earlier party's still stands."""
    reports = Counter(_read(store.preferences, _REPORTS)) - Counter([piece])
    _write(store.preferences, _REPORTS, [*reports.elements()])
    _write(party, _OF_THE_PARTY, {*_read(party, _OF_THE_PARTY)} - {piece})


def settle(piece: Tagged, store: Store) -> None:
    """Drops every report of a piece that has turned up, or that staff have dealt with."""
    if piece in (reports := _read(store.preferences, _REPORTS)):
        _write(store.preferences, _REPORTS, [one for one in reports if one != piece])


def move_reports(old: str, new: str, store: Store) -> None:
    """Keeps a renamed box's reports."""
    reports = _read(store.preferences, _REPORTS)
    moved = [replace(one, box=new) if one.box == old else one for one in reports]
    _write(store.preferences, _REPORTS, moved)


def follow_box(game: LiveGame, store: Store, party: PartyPreferences | None = None) -> None:
    """Brings a game into line with its box, and with what its party has reported from it.

    A move that the rules refuse is left out: a tile that was lost after it was played changes
    nothing.
    """
    position, box, game_id = game.position, game.box or "", game.setup.game.id
    if position.over:
        return

    def ids(pieces: Collection[Tagged]) -> set[str]:
        return {one.piece for one in pieces if (one.box, one.game) == (box, game_id)}

    lost = store.tags.missing(box, game_id) | ids(left_out(store, party) if party else ())
    found = position.missing - lost - ids(reported(store)) if box and position.missing else ()
    gone = (lost & position.setup.pieces.keys()) - position.missing
    moves: list[Move] = []
    for move in (*map(Found, sorted(found)), *map(Missing, sorted(gone and gone - game.turned_up))):
        with suppress(Refusal):
            position = position.after(move)
            moves.append(move)
    if moves:
        game.apply_box_news(moves)


def _read(preferences: Preferences, which: Preference[list[list[str]]]) -> list[Tagged]:
    return [Tagged(*piece) for piece in preferences.get(which)]


def _write(
    preferences: Preferences, which: Preference[list[list[str]]], pieces: Collection[Tagged]
) -> None:
    preferences.set(which, [list(astuple(piece)) for piece in pieces])
