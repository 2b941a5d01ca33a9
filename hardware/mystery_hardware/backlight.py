"""Dims the screen, if it has a backlight that Linux controls."""

import logging
from pathlib import Path

from mystery_hardware.clock import Clock, Interval, RealClock

log = logging.getLogger(__name__)

LOOK_EVERY = 2.0


class Backlight:
    """Keeps trying a backlight that appears late, or is read-only until udev has seen it."""

    def __init__(self, root: Path = Path("/"), clock: Clock | None = None) -> None:
        self._root, self._look = root, Interval(clock or RealClock(), LOOK_EVERY)
        self.folder = self._find()
        self._level: float | None = None
        self._warned = False

    def set(self, level: float) -> None:
        """Sets the level from 0 to 1. Only 0 is dark, even on a light that is just on or off."""
        if self._look.due() and (found := self._find()) != self.folder:
            self.folder, self._level = found, None
        if self.folder is None or level == self._level:
            return
        self._level = level
        try:
            steps = int((self.folder / "max_brightness").read_text())
            step = max(1, round(min(level, 1) * steps)) if level > 0 else 0
            (self.folder / "brightness").write_text(str(step))
        except (OSError, ValueError) as error:
            if not self._warned:
                log.warning("The backlight cannot be set: %s", error)
            self.folder, self._warned = None, True

    def restore(self) -> None:
        """A table that stops while dimmed must not leave the console dark."""
        if self._level is not None:
            self.set(1)

    def _find(self) -> Path | None:
        return min(self._root.glob("sys/class/backlight/*"), default=None)
