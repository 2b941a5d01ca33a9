"""A position as the pages show it: the seats, and the pieces in the middle of the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from mystery_engine.game import Malformed, Position
from mystery_engine.match import Match
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, Text, say
from mystery_engine.record import read_record, replay
from mystery_table.play.party import party_of
from mystery_table.play.playable import playable
from mystery_table.play.tally import match_winners
from mystery_table.web.game_page import Chapter, Group, page_of
from mystery_table.web.mask import Aliases, renamed
from mystery_table.web.visit import games, store
from mystery_table.words.game_words import words_of
from mystery_table.words.narration import ending_of, headline_of, is_void, match_won_by


@dataclass(frozen=True)
class Place:
    name: str
    emblem: str
    # This is None where nobody scores.
    score: int | None
    detail: Text
    is_up: bool
    has_won: bool
    has_left: bool
    has_figure: bool
    # This counts the games won in this match.
    wins: int = 0


@dataclass(frozen=True)
class Board:
    title: str
    headline: Text
    banner: Text
    places: tuple[Place, ...]
    groups: tuple[Group, ...]
    chapters: tuple[Chapter, ...] = ()
    # This says why a finished game ended, and why it was won if the scores do not show that.
    ending: Text = ""

    @property
    def is_scored(self) -> bool:
        return self.places[0].score is not None


def match_of(record: str, aliases: Aliases = ()) -> Match:
    """Replays a record as far as it goes, without secrets."""
    return _without_secrets(record, aliases)


# This is cached because every phone in the room asks for the same game.
@lru_cache(maxsize=4)
def _without_secrets(record: str, aliases: Aliases) -> Match:
    return whole_match(record, aliases).public()


def whole_match(record: str, aliases: Aliases = ()) -> Match:
    replayed = replay(renamed(read_record(record, catalog=games()), aliases))
    if replayed.match is None:
        raise Malformed(f"this game cannot be replayed: {replayed.refusal}")
    return replayed.match


def board_of(position: Position, game_uuid: str) -> Board:
    party = party_of(game_uuid, store().preferences)
    places = tuple(_place(position, seat, party.emblem(seat)) for seat in position.setup.seats)
    title, middle = position.setup.game.title, page_of(position.setup.game).middle(position)
    headline, ending = _headline(position), ending_of(position) if position.over else ""
    return Board(title, headline, middle.banner, places, middle.groups, middle.chapters, ending)


def in_a_match(board: Board, position: Position, wins: Sequence[int]) -> Board:
    """Adds the match's standing to a board. `wins` includes this game, once it is over."""
    if not (needed := playable(position.setup).wins_in_a_match) or not any(wins):
        return board
    places = tuple(replace(one, wins=n) for one, n in zip(board.places, wins, strict=True))
    if champions := match_winners(wins, position):
        return replace(board, places=places, headline=match_won_by(champions, position.setup))
    return replace(board, places=places, banner=say("First to {n} wins", n=needed))


def paused_board(board: Board, why: Text) -> Board:
    """Returns the board of an unfinished game that nobody is playing just now."""
    return replace(
        board,
        headline=why,
        banner="",
        places=tuple(replace(place, is_up=False) for place in board.places),
        groups=tuple(replace(group, urgent=False) for group in board.groups),
    )


def best_players(position: Position) -> tuple[Seat, ...]:
    return () if is_void(position) else playable(position.setup).best(position)


def _headline(position: Position) -> Text:
    name = position.setup.name
    if own := headline_of(position):
        return own
    if winners := position.winners:
        who = Series(tuple(map(name, winners)))
        if len(winners) > 1:
            return say("{who} share the win!", who=who)
        return say("{who} wins!", who=who)
    if position.turn is None:
        return words_of(position.setup.game).nobody_is_up
    return say("{who} is up", who=name(position.turn))


def _place(position: Position, seat: Seat, emblem: str) -> Place:
    player, has_left = position.setup.players[seat - 1], seat not in position.seated
    detail = page_of(position.setup.game).detail(position, seat)
    return Place(
        name=player.name,
        emblem=emblem,
        score=position.scores[seat - 1] if words_of(position.setup.game).counted else None,
        detail=say("Left the game") if has_left else detail,
        is_up=position.turn == seat,
        has_won=seat in best_players(position),
        has_left=has_left,
        has_figure=playable(position.setup).figure_holder(position) == seat,
    )
