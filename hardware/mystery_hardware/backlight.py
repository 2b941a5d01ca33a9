"""Dimming the screen, where it has a backlight that Linux controls."""

import logging
from pathlib import Path

log = logging.getLogger(__name__)


class Backlight:
    def __init__(self, root: Path = Path("/")) -> None:
        self.folder = min(root.glob("sys/class/backlight/*"), default=None)
        self._level: float | None = None

    def set(self, level: float) -> None:
        """From 0, dark, to 1. Only 0 is dark, even on a light that is just on or off."""
        if self.folder is None or level == self._level:
            return
        self._level = level
        try:
            steps = int((self.folder / "max_brightness").read_text())
            step = max(1, round(min(level, 1) * steps)) if level > 0 else 0
            (self.folder / "brightness").write_text(str(step))
        except (OSError, ValueError) as error:
            log.warning("The backlight cannot be set: %s", error)
            self.folder = None

    def restore(self) -> None:
        """A table that stops while dimmed must not leave the console dark."""
        if self._level is not None:
            self.set(1)
