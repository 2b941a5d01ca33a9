"""Watches the figure's stand. It only makes remarks, and never holds up play."""

from mystery_engine.game import Position
from mystery_engine.phrase import say
from mystery_table.play.playable import playable
from mystery_table.views import Note, Tone


class FigureStand:
    def __init__(self) -> None:
        # This is None until the figure has been seen, because an unwired stand reads as empty.
        self.present: bool | None = None
        self._holder: str | None = None

    @property
    def lit(self) -> bool:
        """Returns whether somebody has earned the figure and has yet to lift it."""
        return bool(self.present and self._holder)

    def switched(self, present: bool) -> Note | None:
        if self.present is None and not present:
            return None
        was, self.present = self.present, present
        if was is None or was == present:
            return None
        if present:
            if self._holder:
                return Note(say("The figure is still {who}'s.", who=self._holder))
            return Note(say("Scooby is home. Thank you!"), tone=Tone.GOOD)
        if self._holder:
            return Note(say("{who} has Scooby!", who=self._holder), tone=Tone.GOOD)
        return Note(say("Not so fast! Nobody has earned Scooby."), say("Please put him back."))

    def follow(self, position: Position | None) -> Note | None:
        """Call this after every event, with the position on the table."""
        had, self._holder = self._holder, None
        if position and not position.over:
            seat = playable(position.setup).figure_holder(position)
            self._holder = position.setup.name(seat) if seat else None
        if had and not self._holder and self.present is False:
            return Note(say("Please put Scooby back on his stand."))
        return None
