"""The box check counts pieces as they are tapped, in any order."""

from collections.abc import Sequence

from mystery_engine.phrase import Text, say
from mystery_table.cafe.boxes.contents import Stock, contents_for, name_of, piece_at
from mystery_table.play.playable import Playable
from mystery_table.store.tags import Tagged, Tags
from mystery_table.views import Note, Tone


class Check:
    def __init__(self, tags: Tags, stock: Stock, box: str, games: Sequence[Playable]) -> None:
        self._tags, self._games, self.stock, self.box = tags, games, stock, box
        self.seen: list[Tagged] = []
        # These pieces were tapped, but belong to another box or another deck.
        self.strays: list[Tagged] = []
        self.unknown: set[str] = set()
        self.look_again()

    def look_again(self) -> None:
        """Catches up with pieces that were marked or replaced since the check began."""
        parts = [contents_for(self._tags, self.box, game, self.stock) for game in self._games]
        self._tagged = [Tagged(self.box, p.game.id, one.id) for p in parts for one in p.tagged]
        self.marked = [Tagged(self.box, p.game.id, one.id) for p in parts for one in p.missing]
        self.untagged = [Tagged(self.box, p.game.id, one.id) for p in parts for one in p.untagged]
        self.unknown = {uid for uid in self.unknown if self._tags.find(uid) is None}

    @property
    def awaited(self) -> list[Tagged]:
        """Returns the pieces still to tap, in print order, without those marked missing."""
        settled = {*self.seen, *self.marked}
        return [piece for piece in self._tagged if piece not in settled]

    @property
    def perfect(self) -> bool:
        return not (self.awaited or self.marked or self.untagged or self.strays or self.unknown)

    def tap(self, uid: str) -> Note | None:
        """Returns a note about the tag, or None if its piece is simply counted."""
        tagged = self._tags.tapped(uid)
        if self._tags.is_staff_card(uid):
            return Note(say("That is the staff card."))
        if tagged is None:
            self.unknown.add(uid)
            return Note(say("That tag is not known."), say("Put it aside."), Tone.REFUSED)
        if tagged.box != self.box or piece_at(tagged, self.stock) is None:
            if tagged not in self.strays:
                self.strays.append(tagged)
            aside = say("Put {piece} aside.", piece=name_of(tagged, self.stock))
            return Note(aside, self.home_of(tagged), Tone.REFUSED)
        if all(game.id != tagged.game for game in self._games):
            return Note(say("That belongs to the other game in this box."))
        return self.count(tagged)

    def count(self, tagged: Tagged) -> Note | None:
        if tagged in self.seen:
            return Note(say("That one is counted."))
        self.seen.append(tagged)
        if tagged not in self.marked:
            return None
        self.marked.remove(tagged)
        return Note(
            say("{piece} has turned up!", piece=name_of(tagged, self.stock)), tone=Tone.GOOD
        )

    def home_of(self, stray: Tagged) -> Text:
        if stray.box == self.box:
            return say("It is from another deck.")
        return say("It belongs in {box}.", box=stray.box)

    def mark_awaited(self) -> None:
        self._tags.mark(self.awaited, missing=True)
        self.look_again()
