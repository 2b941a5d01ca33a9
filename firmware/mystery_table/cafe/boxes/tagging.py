"""Goes through a stack of pieces, one tap each, to tag them or to verify their tags."""

from collections.abc import Iterable
from typing import Any

from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_table.cafe.boxes.contents import Stock, name_of, piece_at
from mystery_table.play.playable import Playable
from mystery_table.store.preferences import Preference
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX, Row, Tagged, Tags
from mystery_table.views import Note, Tone

# This saves the table's place in a stack, so that a power cut does not lose it.
BOOKMARK = Preference[dict[str, Any] | None]("tagging", None)


class Stack:
    """A stack of pieces. Each tag is saved before the next piece is asked for."""

    def __init__(
        self,
        tags: Tags,
        stock: Stock,
        box: str,
        game: Playable,
        pieces: Iterable[Piece],
        *,
        verifying: bool = False,
    ) -> None:
        self._tags, self._stock = tags, stock
        self.box, self.game, self.pieces, self.verifying = box, game, tuple(pieces), verifying
        self.at = 0
        self.tapped: set[str] = set()
        # This is the tag that was just refused, if `reassign` may still put it on this piece.
        self.disputed: str | None = None

    @property
    def piece(self) -> Piece | None:
        """Returns the piece to tap now, or None once the stack is finished."""
        return self.pieces[self.at] if self.at < len(self.pieces) else None

    @property
    def has_tag(self) -> bool:
        return self._tags.row(self._place(self.at)).uid is not None

    def tap(self, uid: str) -> Note | None:
        """Moves on to the next piece, or says why not."""
        self.disputed = None
        owner, wanted = self._tags.tapped(uid), self._place(self.at)
        if self._tags.is_staff_card(uid):
            return Note(say("That is the staff card."), say("Tap another tag."), Tone.REFUSED)
        if owner is None and self.verifying:
            self.disputed = uid
            return Note(say("That tag is not known."), say("Is it the piece shown?"), Tone.REFUSED)
        if owner is None or owner == wanted:
            self._give(uid)
            return None
        if owner.box != VIRTUAL_BOX or self.box == VIRTUAL_BOX:
            self.disputed = uid
        if self.at and owner == self._place(self.at - 1):
            return Note(say("That one is done."), say("Tap the next piece."))
        return Note(say("That tag is in use."), self._whose(owner), Tone.REFUSED)

    def reassign(self) -> None:
        """Puts the refused tag on this piece. The piece that had it is left with none."""
        if self.disputed:
            self._give(self.disputed)

    def skip(self) -> None:
        self._go(self.at + 1)

    def back(self) -> None:
        """Goes back one piece, which keeps its tag unless another is tapped."""
        self._go(max(0, self.at - 1))

    def _give(self, uid: str) -> None:
        place = self._place(self.at)
        self._tags.apply([Row(place.box, place.game, place.piece, uid)])
        self.tapped.add(place.piece)
        self._go(self.at + 1)

    def _go(self, to: int) -> None:
        self.at, self.disputed = to, None

    def _place(self, at: int) -> Tagged:
        return Tagged(self.box, self.game.id, self.pieces[at].id)

    def _whose(self, owner: Tagged) -> Text:
        name = name_of(owner, self._stock)
        if piece_at(owner, self._stock) is None:
            return say("It is on {piece}, a card of another deck.", piece=name)
        return say("It is on {piece} in {box}.", piece=name, box=owner.box)


def keep_place(store: Store, stack: Stack | None) -> None:
    """Saves the place in a stack, or clears it if there is no unfinished stack."""
    mark = None
    if stack and stack.piece:
        mark = {
            "box": stack.box,
            "game": stack.game.id,
            "pieces": [piece.id for piece in stack.pieces],
            "at": stack.at,
            "tapped": sorted(stack.tapped),
            "verifying": stack.verifying,
        }
    if mark != store.preferences.get(BOOKMARK):
        store.preferences.set(BOOKMARK, mark)


def kept_place(store: Store, stock: Stock) -> Stack | None:
    """Returns the interrupted stack, without cards that a new deck has dropped since."""
    if (mark := store.preferences.get(BOOKMARK)) is None:
        return None
    game = stock.games[mark["game"]]
    known = stock.pieces[game.id]
    pieces = [known[piece] for piece in mark["pieces"] if piece in known]
    stack = Stack(store.tags, stock, mark["box"], game, pieces, verifying=mark["verifying"])
    stack.at = sum(piece in known for piece in mark["pieces"][: mark["at"]])
    stack.tapped = set(mark["tapped"]) & known.keys()
    return stack if stack.piece else None
