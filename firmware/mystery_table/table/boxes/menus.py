"""The menus that lead into the box scenes. Each takes the scene to come back to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import randint

from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_table.cafe.boxes.checking import Check
from mystery_table.cafe.boxes.contents import Stock, contents, contents_for
from mystery_table.cafe.boxes.names import emblem_of, free_names
from mystery_table.cafe.boxes.tagging import Stack, keep_place, kept_place
from mystery_table.play.missing_pieces import follow_box, reported, settle
from mystery_table.play.playable import Catalog, Playable, playable
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX, Tagged
from mystery_table.table.boxes.checking import Counting
from mystery_table.table.boxes.picking import pick_piece
from mystery_table.table.boxes.tapping import Replacing, Tagging
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Tone


@dataclass(frozen=True)
class BoxMenus:
    store: Store
    games: Catalog
    # Only the virtual table has the virtual box.
    virtual: bool = False
    # This number goes into the names of new boxes.
    number: int = field(default_factory=lambda: randint(100, 999))

    def first(self, home: Scene, getting_pieces: Callable[[Scene], Scene]) -> Scene:
        """Resumes interrupted tagging, or welcomes a table with no tags, or returns `home`."""
        stack = kept_place(self.store, self._installed)
        if stack and (self.virtual or stack.box != VIRTUAL_BOX):
            return self._through(stack, home)
        if self._boxes:
            return home
        answers = [
            Action(Label("tag", say("Tag my pieces")), lambda: self._naming(welcome, home)),
            Action(Label("pieces", say("Get the pieces")), lambda: getting_pieces(welcome)),
            Action(Label("not-now", say("Not now")), lambda: home),
        ]
        hint = say("Show me your pieces, one tap each. Stack them in the order they were printed.")
        welcome = Choice(say("Welcome!"), answers, None, hint=hint)
        return welcome

    def tagging(self, back: Scene) -> Scene:
        if not self._boxes:
            return self._naming(back, back)
        answers = self._box_answers(lambda box: self._to_tag(box, back))
        answers.append(Action(Label("new", say("A new box")), lambda: self._naming(which, back)))
        which = Choice(say("Which box?"), answers, back)
        return which

    def check(self, back: Scene) -> Scene:
        return self._in_a_box(back, lambda box: self._to_check(box, back))

    def replace(self, back: Scene) -> Scene:
        def take(place: Tagged, picker: Scene) -> Scene:
            return self._replacing(place, picker, partial(self._update_game, place.box, back))

        return self._picking(say("Replace a piece"), take, back)

    def mark_missing(self, back: Scene) -> Scene:
        def take(place: Tagged, picker: Scene) -> Scene:
            piece = self._stock(back).pieces[place.game][place.piece]
            lost = not self.store.tags.row(place).missing
            text = say("Mark it missing") if lost else say("It has turned up")
            answers = [
                Action(Label("mark", text), partial(self._mark, place, piece, lost, back), True),
                Action(Label("cancel", say("Leave it as it is")), lambda: back),
            ]
            hint = (
                self.games[place.game].piece_set.without(piece)
                if lost
                else say("It is marked missing.")
            )
            return Choice(piece.name, answers, picker, hint=hint, piece=piece)

        return self._picking(say("A piece is missing"), take, back)

    @property
    def _installed(self) -> Stock:
        return Stock.installed(self.games, self.store.data)

    def _stock(self, back: Scene) -> Stock:
        return self._installed.during(back.game.setup) if back.game else self._installed

    @property
    def _boxes(self) -> list[str]:
        return [VIRTUAL_BOX] * self.virtual + self.store.tags.boxes()

    def _box_answers(self, take: Callable[[str], Scene]) -> list[Action]:
        return [_box_answer(box, take) for box in self._boxes]

    def _in_a_box(self, back: Scene, take: Callable[[str], Scene]) -> Scene:
        """Asks which box, but only if there is more than one."""
        if not (boxes := self._boxes):
            tag = Action(Label("tag", say("Tag my pieces")), partial(self.tagging, back))
            return Choice(say("No box is tagged yet"), [tag], back)
        if len(boxes) == 1:
            return take(boxes[0])
        return Choice(
            say("Which box?"),
            self._box_answers(take),
            back,
            hint=say("Choose it, or tap any of its pieces."),
            on_piece=lambda tagged: take(tagged.box),
        )

    def _naming(self, back: Scene, leave: Scene) -> Scene:
        names = free_names(self._boxes, self.number)
        answers = [_box_answer(name, lambda box: self._to_tag(box, leave)) for name in names]
        return Choice(say("Name this box"), answers, back, hint=say("Write the name on its lid."))

    def _to_tag(self, box: str, leave: Scene, after: Stack | None = None) -> Scene:
        """Offers what is left to do in a box, with the likeliest next step first."""
        stock = self._installed

        def start(game: Playable, pieces: Iterable[Piece], verifying: bool) -> Scene:
            stack = Stack(self.store.tags, stock, box, game, pieces, verifying=verifying)
            keep_place(self.store, stack)
            return self._through(stack, leave)

        def step(key: str, text: Text, game: Playable, pieces: Sequence[Piece]) -> list[Action]:
            label = Label(f"{key} {game.id}", text, game.title)
            return [Action(label, partial(start, game, pieces, key == "verify"))] if pieces else []

        parts = [contents_for(self.store.tags, box, game, stock) for game in self.games.values()]
        # The smallest game comes first, because it is the soonest ready to play.
        parts.sort(key=lambda part: len(part.pieces))
        tag, verify, again = [], [], []
        for part in parts:
            tag += step(
                "tag", part.game.piece_set.to_tag(len(part.untagged)), part.game, part.untagged
            )
            verify += step("verify", say("Verify the tags"), part.game, part.present)
            if part.tagged:
                again += step("again", say("Tag all over again"), part.game, part.pieces)
        done = [Action(Label("done", say("Done")), lambda: self._update_game(box, leave))]
        steps = done + verify if after and after.verifying else verify + done
        return Choice(box, tag + steps + again, leave, hint=_how_it_went(after))

    def _through(self, stack: Stack, leave: Scene) -> Scene:
        return Tagging(self.store, stack, leave, partial(self._to_tag, stack.box, leave, stack))

    def _to_check(self, box: str, back: Scene) -> Scene:
        stock = self._stock(back)

        def count(games: Sequence[Playable], before: Scene) -> Scene:
            check = Check(self.store.tags, stock, box, games)
            return Counting(check, before, self._replacing, partial(self._update_game, box, back))

        def only(games: Sequence[Playable]) -> Scene:
            return count(games, which)

        games = [part.game for part in contents(self.store.tags, box, stock)]
        if len(games) < 2:
            return count(games, back)
        answers = [Action(Label("all", say("Everything")), partial(only, games))]
        answers += [Action(Label(game.id, game.title), partial(only, [game])) for game in games]
        which = Choice(say("What shall we count?"), answers, back, hint=box)
        return which

    def _picking(
        self, title: Text, take: Callable[[Tagged, Scene], Response], back: Scene
    ) -> Scene:
        def pick(box: str) -> Scene:
            tags, stock = self.store.tags, self._stock(back)
            held = [part.game for part in contents(tags, box, stock)] or list(self.games.values())
            games = [playable(back.game.setup)] if back.game else held
            places = {
                piece: Tagged(box, game.id, piece.id)
                for game in games
                for piece in stock.pieces[game.id].values()
            }
            lost = {row.tagged for row in tags.rows(box) if row.missing} | {*reported(self.store)}
            return pick_piece(title, places, games, lost, take, back)

        if back.game and back.game.box in self._boxes:
            return pick(back.game.box)
        return self._in_a_box(back, pick)

    def _replacing(self, place: Tagged, back: Scene, then: Callable[[], Scene]) -> Scene:
        stock, game = self._stock(back), self.games[place.game]
        stack = Stack(self.store.tags, stock, place.box, game, [stock.pieces[game.id][place.piece]])
        return Replacing(stack, back, then)

    def _mark(self, place: Tagged, piece: Piece, lost: bool, back: Scene) -> Response:
        self.store.tags.mark([place], missing=lost)
        settle(place, self.store)
        if back.game:
            back.game.box = back.game.box or place.box
        if lost:
            text = say("{piece} is marked missing.", piece=piece.name)
            note = Note(text, say("Tap it if it turns up."), Tone.GOOD)
        else:
            note = Note(say("{piece} has turned up!", piece=piece.name), tone=Tone.GOOD)
        return self._update_game(place.box, back), note

    def _update_game(self, box: str, back: Scene) -> Scene:
        """Tells any game in play with this box what it now holds, and returns `back`."""
        if back.game and back.game.box == box:
            follow_box(back.game, self.store)
        return back


def _box_answer(box: str, take: Callable[[str], Scene]) -> Action:
    emblem = emblem_of(box)
    # The name is shortened, because ten of them share a small screen.
    text = box.replace(" box", "") if emblem else box
    return Action(Label(box, text, emblem=emblem), partial(take, box))


def _how_it_went(stack: Stack | None) -> Text:
    if stack is None:
        return say("Stack the pieces in the order they were printed.")
    total, done = len(stack.pieces), len(stack.tapped)
    if stack.verifying:
        return say("{done} of {total} verified.", done=done, total=total)
    return say("{done} of {total} tagged and saved.", done=done, total=total)
