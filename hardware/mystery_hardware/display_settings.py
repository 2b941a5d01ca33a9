"""How the screen is attached. Apart from the drivers, so that reading settings loads no pygame."""

from dataclasses import dataclass
from typing import TypeAlias

# Across and down, each from 0 to 1.
Spot: TypeAlias = tuple[float, float]

OUTPUTS = ("fullscreen", "framebuffer", "window")
TURNS = (0, 90, 180, 270)


@dataclass(frozen=True)
class ScreenSettings:
    output: str = "fullscreen"
    framebuffer: int = 1
    rotate: int = 0
    touch_rotate: int = 0
    touch_mirror: bool = False
    # The GPIO pins that an SPI panel takes, so that clashes can be named.
    pins: tuple[int, ...] = ()

    def upright(self, touch: Spot) -> Spot:
        """Where in the picture a touch of the panel falls."""
        x, y = touch
        if self.touch_mirror:
            x = 1 - x
        for _ in range((self.rotate + self.touch_rotate) // 90):
            x, y = y, 1 - x
        return x, y
