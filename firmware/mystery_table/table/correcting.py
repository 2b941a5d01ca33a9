"""The scenes that correct a game. Each correction is a record entry that UNDO takes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

from mystery_engine.game import Position
from mystery_engine.match import Entry, Late, Match
from mystery_engine.moves import Adjust, Finish, Leave, Move, Seat
from mystery_engine.phrase import Series, Text, say
from mystery_hardware.events import Button
from mystery_table.play.corrections import Correction, find_corrections, takes
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import party_of
from mystery_table.play.playable import playable
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.scene import Action, Navigator, Response, Scene, going_back, leading_to
from mystery_table.views import Label, Note, Notice, Tone
from mystery_table.words.game_words import words_of
from mystery_table.words.narration import changes, describe


def wrong_player(
    game: LiveGame, navigator: Navigator, back: Scene, held: str | None = None
) -> Response:
    """Corrects a forgotten end of turn. `held` is a card that the next player wants to play."""

    def correct(entries: Sequence[Entry]) -> Response:
        before = game.position
        game.apply(entries)
        scene = navigator.play(game)
        if held:
            game.await_piece(held)
            tagged = Tagged("", game.setup.game.id, held)
            return leading_to(scene, partial(scene.on_piece, tagged))
        clock = [one.move if isinstance(one, Late) else one for one in game.last_gesture[:-1]]
        text = Series((say("Mended."), *(describe(move, game.setup) for move in clock[::-1])), " ")
        return scene, Note(text, changes(before, game.position), Tone.GOOD)

    found = [one for one in find_corrections(game.match) if not held or _lets_in(one, held, game)]
    answers = [Action(_label_of(one, game), partial(correct, one.entries)) for one in found]
    if held:
        [end] = game.position.offers()
        if not answers:
            return correct([end])
        only = Label(str(end), say("Only {piece}", piece=game.setup.pieces[held].name))
        answers.insert(0, Action(only, partial(correct, [end])))
    if not answers:
        why = say("The last plays cannot have been the next player's.")
        return Note(why, say("Take them back with UNDO, or correct a score from the menu."))
    hint = say("A turn ended, and nobody told the table.")
    return Choice(say("Which plays were the next player's?"), answers, back, hint=hint)


def _lets_in(correction: Correction, held: str, game: LiveGame) -> bool:
    [end] = game.position.offers()
    return correction.after.turn == game.position.after(end).turn and takes(correction.after, held)


def _label_of(correction: Correction, game: LiveGame) -> Label:
    setup, detail = game.setup, changes(game.position, correction.after)
    if type(correction.late.move) is not playable(setup).plain_end:
        detail = Series((describe(correction.late.move, setup), detail), " ")
    return Label(
        str(correction.late),
        say("Everything from {piece}", piece=setup.pieces[correction.piece].name),
        detail,
    )


def correct_a_count(game: LiveGame, navigator: Navigator, back: Scene) -> Scene:
    def choose(seat: Seat) -> Scene:
        return Recounting(game, navigator, scene, seat)

    scene = _which_player(say("Whose count is wrong?"), game, navigator, back, choose)
    return scene


@dataclass
class Recounting(Scene):
    live: LiveGame
    navigator: Navigator
    back: Scene
    seat: Seat
    by: int = 0

    def __post_init__(self) -> None:
        self.game = self.live

    def view(self) -> Notice:
        position = self.live.position
        was = say("The table had {count}.", count=_count(position, self.seat))
        emblem = party_of(self.live.uuid, self.navigator.store.preferences).emblem(self.seat)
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
        return scenes_of(self.live.setup.game).entries_for(
            self.live.match, Adjust(self.seat, self.by)
        )

    def _change(self, step: int) -> Scene:
        changed = replace(self, by=self.by + step)
        if changed.by:
            # This raises a `Refusal` if the count is not possible.
            reduce(Match.then, changed._entries(), self.live.match)
        return changed

    def _save(self) -> Response:
        if not self.by:
            return self.back
        self.live.apply(self._entries())
        return _corrected(self.live, self.navigator, Adjust(self.seat, self.by))


def let_leave(game: LiveGame, navigator: Navigator, back: Scene) -> Scene:
    def leave(seat: Seat) -> Response:
        entries = scenes_of(game.setup.game).entries_for(game.match, Leave(seat))
        game.apply(entries)
        todo = (
            counted.after_leaving if (counted := words_of(game.setup.game).counted) else "",
            *(describe(m, game.setup) for m in entries[1:] if isinstance(m, Move)),
        )
        return _corrected(
            game, navigator, Leave(seat), "" if game.position.over else Series(todo, " ")
        )

    return _which_player(say("Who is leaving?"), game, navigator, back, leave)


def end_now(game: LiveGame, navigator: Navigator) -> Response:
    game.apply([Finish()])
    return _corrected(game, navigator, Finish())


def _corrected(game: LiveGame, navigator: Navigator, move: Move, todo: Text = "") -> Response:
    text = describe(move, game.setup)
    return navigator.play(game), Note(text, todo or say("UNDO takes it back."), Tone.GOOD)


def _which_player(
    title: Text,
    game: LiveGame,
    navigator: Navigator,
    back: Scene,
    choose: Callable[[Seat], Response],
) -> Scene:
    party, position = party_of(game.uuid, navigator.store.preferences), game.position
    answers = []
    for seat in position.seated:
        label = Label(str(seat), game.setup.name(seat), _count(position, seat), party.emblem(seat))
        answers.append(Action(label, partial(choose, seat)))
    return Choice(title, answers, back)


def _count(position: Position, seat: Seat, by: int = 0) -> Text:
    counted = words_of(position.setup.game).counted
    return counted.amount(counted.by_seat(position)[seat - 1] + by) if counted else ""
