"""How the screen is attached. Apart from the drivers, so that reading settings loads no pygame."""

from dataclasses import dataclass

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
