"""The box check: the countdown, and then what it found."""

from collections.abc import Callable
from functools import partial

from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.cafe.boxes.checking import Check
from mystery_table.cafe.boxes.contents import piece_at
from mystery_table.cafe.boxes.names import emblem_of
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone


class Counting(Scene):
    def __init__(
        self,
        check: Check,
        back: Scene,
        replace: Callable[[Tagged, Scene, Callable[[], Scene]], Scene],
        leave: Callable[[], Scene],
    ) -> None:
        self._check, self._back, self._replace, self._leave = check, back, replace, leave
        self.game = back.game

    def view(self) -> Notice:
        check = self._check
        seen, left = len(check.seen), len(check.awaited)
        return Notice(
            say_n("{n} piece to go", "{n} pieces to go", left),
            (say("Tap everything in {box}, in any order.", box=check.box),),
            emblem="" if seen else emblem_of(check.box),
            piece=piece_at(check.seen[-1], check.stock) if seen else None,
            progress=(seen, seen + left) if seen + left else None,
        )

    def actions(self) -> dict[Button, Action]:
        finish = Action(Label("finish", say("That is all")), self._findings, settles=True)
        # Once a piece has been counted, no single press can lose the count.
        leave = {} if self._check.seen else {Button.UNDO: going_back(self._back)}
        return {Button.OK: finish, **leave}

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        note = self._check.tap(uid) or Note(say("Counted."), tone=Tone.GOOD)
        return (self if self._check.awaited else self._findings()), note

    def _findings(self) -> Scene:
        check = self._check
        awaited, answers = check.awaited, []
        for stray in check.strays:
            label = self._label(stray, check.home_of(stray), f"stray {stray.box} {stray.piece}")
            answers.append(Action(label, partial(Note, label.text, label.detail)))
        if unknown := len(check.unknown):
            text = say_n("{n} unknown tag", "{n} unknown tags", unknown)
            why = say("Not from any box that this table knows.")
            answers.append(Action(Label("unknown", text, why), partial(Note, text, why)))
        for places, detail in (
            (awaited, say("Not tapped. Choose it to replace it.")),
            (check.marked, say("Missing. Choose it to replace it.")),
            (check.untagged, say("No tag yet. Choose it to tag it.")),
        ):
            answers += [Action(self._label(p, detail), partial(self._correct, p)) for p in places]
        if awaited:
            mark = say_n("Mark this one missing", "Mark these {n} missing", len(awaited))
            answers.append(Action(Label("mark", mark, say("Games allow for it.")), self._mark))
        answers.append(Action(Label("done", say("Done")), self._leave))
        return _Findings(self._verdict(), answers, self, check.box)

    def _verdict(self) -> Text:
        check = self._check
        lost, strayed = len(check.awaited + check.marked), len(check.strays) + len(check.unknown)
        if lost and strayed:
            return say("{lost} missing, {strayed} strayed in", lost=lost, strayed=strayed)
        if lost:
            return say_n("{n} piece is missing", "{n} pieces are missing", lost)
        if strayed:
            return say_n("{n} piece strayed in", "{n} pieces strayed in", strayed)
        if untagged := len(check.untagged):
            return say_n("{n} piece has no tag", "{n} pieces have no tag", untagged)
        return say("Everything is here!")

    def _label(self, place: Tagged, detail: Text, key: str = "") -> Label:
        piece = piece_at(place, self._check.stock)
        if piece is None:
            return Label(key, place.piece, detail)
        emblem = self._check.stock.games[place.game].piece_set.emblem(piece)
        return Label(key or piece.id, piece.name, detail, emblem)

    def _correct(self, place: Tagged) -> Scene:
        def corrected() -> Scene:
            self._check.look_again()
            self._check.count(place)
            return self._findings()

        return self._replace(place, self._findings(), corrected)

    def _mark(self) -> Response:
        self._check.mark_awaited()
        note = Note(say("Marked missing."), say("Tap a piece if it turns up."), Tone.GOOD)
        return self._findings(), note


class _Findings(Choice):
    """Shows what the check found. It goes on counting, in case a piece turns up late."""

    def __init__(self, title: Text, answers: list[Action], counting: Counting, box: str) -> None:
        super().__init__(
            title, answers, counting, hint=say("{box}: tap any that are left.", box=box)
        )
        self._counting = counting

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        return self._counting.on_tag(uid, tagged)
