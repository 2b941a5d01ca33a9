"""Putting a game right. Each correction is an entry in the record, and UNDO takes it back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce

from mystery_engine.dominoes.moves import Pass
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dooing.moves import End
from mystery_engine.game import Position
from mystery_engine.match import Entry, Late, Match, Undo
from mystery_engine.moves import Adjust, Finish, Leave, Move, Seat
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.live_game import LiveGame
from mystery_table.narration import changes, describe
from mystery_table.party import party_of
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Response, Scene, Ways, going_back, leading_to
from mystery_table.slips import Mend, mends, takes
from mystery_table.store.tags import Tagged
from mystery_table.views import Label, Note, Notice, Tone


def wrong_player(game: LiveGame, ways: Ways, back: Scene, held: str | None = None) -> Response:
    """Mends a forgotten end of turn. `held` is a card that the next player is waiting to play."""

    def mend(entry: Move | Late) -> Response:
        before = game.position
        game.tell([entry])
        scene = ways.play(game)
        if held:
            tagged = Tagged("", game.setup.game.id, held)
            return leading_to(scene, partial(scene.on_piece, tagged))
        return scene, Note(say("Mended."), changes(before, game.position), Tone.GOOD)

    found = [one for one in mends(game.match) if not held or _lets_in(one, held, game)]
    answers = [Action(_label_of(one, game), partial(mend, one.late)) for one in found]
    if held:
        [end] = game.position.offers()
        if not answers:
            return mend(end)
        only = Label(str(end), say("Only {piece}", piece=game.setup.pieces[held].name))
        answers.insert(0, Action(only, partial(mend, end)))
    if not answers:
        why = say("The last plays cannot have been the next player's.")
        return Note(why, say("Take them back with UNDO, or correct a score from the menu."))
    hint = say("A turn ended, and nobody told the table.")
    return Choice(say("Which plays were the next player's?"), answers, back, hint=hint)


def _lets_in(mend: Mend, held: str, game: LiveGame) -> bool:
    [end] = game.position.offers()
    return mend.after.turn == game.position.after(end).turn and takes(mend.after, held)


def _label_of(mend: Mend, game: LiveGame) -> Label:
    setup, detail = game.setup, changes(game.position, mend.after)
    if not isinstance(mend.late.move, End):
        detail = Series((describe(mend.late.move, setup), detail), " ")
    return Label(
        str(mend.late), say("Everything from {piece}", piece=setup.pieces[mend.piece].name), detail
    )


def correct_a_count(game: LiveGame, ways: Ways, back: Scene) -> Scene:
    def choose(seat: Seat) -> Scene:
        return Recounting(game, ways, scene, seat)

    scene = _which_player(say("Whose count is wrong?"), game, ways, back, choose)
    return scene


@dataclass
class Recounting(Scene):
    live: LiveGame
    ways: Ways
    back: Scene
    seat: Seat
    by: int = 0

    def __post_init__(self) -> None:
        self.game = self.live

    def view(self) -> Notice:
        position = self.live.position
        was = say("The table had {count}.", count=_count(position, self.seat))
        emblem = party_of(self.live.uuid, self.ways.store.preferences).emblem(self.seat)
        who, count = position.setup.name(self.seat), _count(position, self.seat, self.by)
        return Notice(say("{who}: {count}", who=who, count=count), (was,), emblem)

    def actions(self) -> dict[Button, Action]:
        return {
            Button.LEFT: Action(Label("less", "-1"), partial(self._change, -1)),
            Button.RIGHT: Action(Label("more", "+1"), partial(self._change, 1)),
            Button.OK: Action(Label("save", say("Save")), self._save, settles=True),
            Button.UNDO: going_back(self.back),
        }

    def _entries(self) -> list[Entry]:
        position, move = self.live.position, Adjust(self.seat, self.by)
        if position.over and isinstance(next(self.live.match.undoable()), Pass):
            # The correction may put a tile into the pile, after which nobody could have passed.
            return [Undo(), move, Finish()]
        # A finished game takes no more moves, and only a move can empty a hand. In both cases
        # the correction goes in before the last move.
        out = isinstance(position, DominoesPosition) and position.tiles[self.seat - 1] == -self.by
        return [Late(move, 1) if position.over or out else move]

    def _change(self, step: int) -> Scene:
        changed = replace(self, by=self.by + step)
        if changed.by:
            # Raises the reason why the count cannot be that.
            reduce(Match.then, changed._entries(), self.live.match)
        return changed

    def _save(self) -> Response:
        if not self.by:
            return self.back
        self.live.tell(self._entries())
        return _corrected(self.live, self.ways, Adjust(self.seat, self.by))


def let_leave(game: LiveGame, ways: Ways, back: Scene) -> Scene:
    def leave(seat: Seat) -> Response:
        if isinstance(game.position, DominoesPosition):
            return _correct(game, ways, Leave(seat), say("Mix their tiles into the pile."))
        return _correct(game, ways, Leave(seat), say("Discard their hand."))

    return _which_player(say("Who is leaving?"), game, ways, back, leave)


def end_now(game: LiveGame, ways: Ways) -> Response:
    return _correct(game, ways, Finish())


def _correct(game: LiveGame, ways: Ways, move: Move, todo: Text = "") -> Response:
    game.tell([move])
    return _corrected(game, ways, move, "" if game.position.over else todo)


def _corrected(game: LiveGame, ways: Ways, move: Move, todo: Text = "") -> Response:
    text = describe(move, game.setup)
    return ways.play(game), Note(text, todo or say("UNDO takes it back."), Tone.GOOD)


def _which_player(
    title: Text, game: LiveGame, ways: Ways, back: Scene, choose: Callable[[Seat], Response]
) -> Scene:
    party, position = party_of(game.uuid, ways.store.preferences), game.position
    answers = []
    for seat in position.seated:
        label = Label(str(seat), game.setup.name(seat), _count(position, seat), party.emblem(seat))
        answers.append(Action(label, partial(choose, seat)))
    return Choice(title, answers, back)


def _count(position: Position, seat: Seat, by: int = 0) -> Text:
    if isinstance(position, DominoesPosition):
        return say_n("{n} tile", "{n} tiles", position.tiles[seat - 1] + by)
    return say_n("{n} point", "{n} points", position.scores[seat - 1] + by)
