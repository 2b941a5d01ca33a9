"""The scenes that dominoes supplies to the table."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import cast

from mystery_engine.dominoes.hands import are_known
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, Pass
from mystery_engine.dominoes.phases import FigureTaken
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.game import Player
from mystery_engine.match import Entry, Late, Match, Peek, Step, Undo
from mystery_engine.moves import Adjust, Finish, Leave, Missing, Move
from mystery_engine.phrase import say
from mystery_table.games.dominoes import setting_up
from mystery_table.games.dominoes.checking import CheckingTheTable
from mystery_table.games.dominoes.finished import FinishedDominoes, Mixing
from mystery_table.games.dominoes.ghost.ghosts import is_ghost
from mystery_table.games.dominoes.ghost.playing import GhostsTurn
from mystery_table.games.dominoes.known.dealing import FindingADouble, Tapping, people_with_doubles
from mystery_table.games.dominoes.known.playing import PlayingKnown
from mystery_table.games.dominoes.lines import lines
from mystery_table.games.dominoes.picture_lessons import PictureLessons, before_play
from mystery_table.games.dominoes.playing import PlayingDominoes
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import party_of
from mystery_table.sound.line import Line
from mystery_table.sound.tunes import Cue
from mystery_table.table.game_scenes import Begin, GameScenes, PicturesOnly
from mystery_table.table.scene import Action, Navigator, Scene
from mystery_table.table.setting_up import Plan
from mystery_table.views import Label

_CALLS = (Cue.SEAT_1, Cue.SEAT_2, Cue.SEAT_3, Cue.SEAT_4, Cue.SEAT_5)


class DominoesScenes(GameScenes):
    # A child who goes out first expects to win, and cannot follow the figure's sum.
    pictures_only = PicturesOnly({"winner": "out"}, say("No reading. The first one out wins."))

    def playing(self, game: LiveGame, navigator: Navigator) -> Scene:
        board = self._board(game, navigator)
        if game.just_begun and board.wordless and board.party.coached:
            return PictureLessons(game, board.party, board, before_play(game))
        return board

    def _board(self, game: LiveGame, navigator: Navigator) -> PlayingDominoes:
        position = game.position
        if not isinstance(position, KnownHands):
            return PlayingDominoes(game, navigator)
        if position.tapping:
            return Tapping(game, navigator)
        if position.turn is None:
            return _opening(game, navigator, position)
        if is_ghost(game.setup, position.turn):
            return GhostsTurn(game, navigator, position.turn)
        return PlayingKnown(game, navigator)

    def result(self, game: LiveGame, navigator: Navigator) -> Scene:
        return FinishedDominoes(game, navigator)

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        return lines(steps, match)

    def suggest(self, plan: Plan) -> Plan:
        return setting_up.suggest(plan)

    def choices(self, plan: Plan) -> Iterable[Action]:
        return setting_up.choices(plan)

    def corrections(self, game: LiveGame, navigator: Navigator, back: Scene) -> Iterable[Action]:
        label = Label("check", say("Check the table"), say("For a tile that was not tapped."))
        return (Action(label, partial(CheckingTheTable, game, navigator, back)),)

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        party = party_of(finished.uuid, navigator.store.preferences)
        return Mixing(finished, partial(begin, players), navigator.play(finished), party)

    def cue(self, step: Step, wordless: bool) -> Cue:
        if any(isinstance(event, FigureTaken) for event in step.after.happened):
            return Cue.FIGURE
        if wordless and isinstance(step.move, Draw):
            return Cue.DRAWN
        return _CALLS[step.after.turn - 1] if wordless and step.after.turn else Cue.ACCEPTED

    def entries_for(self, match: Match, correction: Move) -> list[Entry]:
        if isinstance(correction, Leave):
            after = match.position.after(correction)
            only_ghosts = all(is_ghost(match.setup, seat) for seat in after.seated)
            return [correction, Finish()] if only_ghosts and not after.over else [correction]
        position = cast(DominoesPosition, match.position)
        if isinstance(correction, Missing):
            tells = isinstance(position, KnownHands) and position.is_a_ghosts(correction.piece)
            return [Peek(), correction] if tells else [correction]
        if position.over and isinstance(next(match.undoable()), Pass):
            # The correction may put a tile into the pile, after which nobody could have passed.
            return [Undo(), correction, Finish()]
        if isinstance(correction, Adjust) and position.tiles[correction.seat - 1] == -correction.by:
            # Only a move can empty a hand, so the correction goes in before the last one.
            return [Late(correction, 1)]
        return super().entries_for(match, correction)


def _opening(game: LiveGame, navigator: Navigator, position: KnownHands) -> PlayingDominoes:
    ghosts = [seat for seat in position.with_doubles if is_ghost(game.setup, seat)]
    ghost_opens = partial(GhostsTurn, game, navigator, ghosts[0]) if ghosts else None
    if ghost_opens and are_known(game.setup) and not people_with_doubles(position):
        return ghost_opens()
    return FindingADouble(game, navigator, ghost_opens)
