"""The one way from the table to its guests. What it gives has no secret and no hidden name.

The guests' routes get games and speech only here, so a new one cannot forget the mask.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from mystery_engine.match import Match
from mystery_engine.phrase import Translator, say
from mystery_engine.record import read_record, write_record
from mystery_table.cafe.languages import translator_in
from mystery_table.fleet.hidden import hidden_names
from mystery_table.play.tally import corrected_before, wins_after, wins_before
from mystery_table.sound.relay import relayed
from mystery_table.store.games import Origin, SavedGame, State, folded
from mystery_table.web import visit
from mystery_table.web.board import match_of
from mystery_table.web.mask import Aliases, masked_speech, names_in, renamed
from mystery_table.web.visit import games, store


@dataclass(frozen=True)
class PublicGame:
    id: int
    uuid: str
    origin: Origin
    state: State
    # These are the seconds of play up to the last move.
    played: float
    match: Match
    record: str
    # This counts each seat's wins in the match so far.
    wins: tuple[int, ...]
    # An earlier game of this match was marked as corrected.
    match_corrected: bool


def on_the_table() -> PublicGame | None:
    """Returns the running table's game or, while it restarts, the one that it will resume."""
    saved = _open_game()
    return _public(saved) if saved else None


def game(uuid: str) -> PublicGame | None:
    saved = store().games.by_uuid(uuid)
    return _public(saved) if saved else None


def sound() -> dict[str, Any]:
    """Returns what the table is playing. Its speech may name a party that has no game yet."""
    playing = relayed(visit.data_folder())
    if not (speech := playing["speech"]) or not (hidden := hidden_names(store())):
        return playing
    translator = translator_in(speech[-1]["language"], visit.data_folder())
    aliases = {name: translator(say("Mystery Guest")) for name in hidden if name.strip()}
    if saved := _open_game():
        aliases |= {folded(name): alias for name, alias in _aliases(saved.record, translator)}
    for part, words in zip(
        speech, masked_speech([part["words"] for part in speech], aliases), strict=True
    ):
        if words != part["words"]:
            part.update(words=words, clip=None)
    return playing | {"speech": [part for part in speech if part["words"]]}


def record_of(saved: str, aliases: Aliases = ()) -> str:
    """Returns the record as it was saved, unless it has a hidden name or still has secrets."""
    match = match_of(saved, aliases)
    secrets = match.setup.game.secrets
    if secrets and secrets.kept(match.setup) and not match.position.over:
        return write_record(match.setup, match.entries)
    if not aliases:
        return saved
    record = renamed(read_record(saved, catalog=games()), aliases)
    return write_record(record.setup, (entry for _, entry in record.entries))


def _open_game() -> SavedGame | None:
    return store().games.latest_in(visit.origin_in_play(), State.OPEN)


def _public(saved: SavedGame) -> PublicGame:
    aliases = _aliases(saved.record, visit.translator())
    match = match_of(saved.record, aliases)
    # Earlier games know the players by their real names.
    earlier = wins_before(store().games, saved.id, match_of(saved.record).position.setup)
    played = saved.lines[-1].played if saved.lines else 0
    wins, record = wins_after(earlier, match.position), _record_of(saved.record, aliases)
    marked = corrected_before(store().games, saved.id, match.setup)
    return PublicGame(
        saved.id, saved.uuid, saved.origin, saved.state, played, match, record, wins, marked
    )


def _aliases(record: str, translator: Translator) -> Aliases:
    if not (hidden := hidden_names(store())):
        return ()
    seated = [player.name for player in match_of(record).position.setup.players]
    return tuple(
        (name, translator(say("Player {seat}", seat=seat)))
        for seat, name in enumerate([*seated, *(n for n in _names(record) if n not in seated)], 1)
        if folded(name) in hidden
    )


# These are cached because every phone in the room asks for the same game each second.
_record_of = lru_cache(maxsize=4)(record_of)


@lru_cache(maxsize=4)
def _names(record: str) -> list[str]:
    return names_in(read_record(record, catalog=games()))
