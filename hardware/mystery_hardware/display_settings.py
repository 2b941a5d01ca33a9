"""The screen's settings. They are kept apart from the drivers, which load pygame."""

from dataclasses import dataclass
from typing import TypeAlias

from mystery_hardware.header import GPIOS
from mystery_hardware.options import YES_NO, option

# A spot is measured across and down, each from 0 to 1.
Spot: TypeAlias = tuple[float, float]

OUTPUTS = ("auto", "fullscreen", "framebuffer", "window")
TURNS = (0, 90, 180, 270)
WHOLE_PANEL, EDGES = (0, 0, 1000, 1000), range(-1000, 2001)


@dataclass(frozen=True)
class ScreenSettings:
    output: str = option(
        "auto",
        "screen.output",
        OUTPUTS,
        "DSI and HDMI are fullscreen; an SPI panel is a framebuffer. Auto takes what is there.",
    )
    framebuffer: int = option(
        1, "screen.framebuffer", range(32), "The N of /dev/fbN, where no panel is found by name."
    )
    rotate: int = option(0, "screen.rotate", TURNS, "Turns the picture clockwise. Touch follows.")
    touch_rotate: int = option(
        0, "screen.touch_rotate", TURNS, "For a touch layer that is turned against its panel."
    )
    touch_mirror: bool = option(False, "screen.touch_mirror", YES_NO, "For one that is mirrored.")
    # These are listed so that a clash with another part can be reported.
    pins: tuple[int, ...] = option(
        (), "screen.pins", GPIOS, "What an SPI panel takes, such as [7, 8, 17, 24, 25]."
    )
    framebuffer_name: str = option(
        "",
        "screen.framebuffer_name",
        (),
        'The driver of the panel, such as "fb_ili9486". Empty takes any SPI panel.',
    )
    touch_edges: tuple[int, ...] = option(
        WHOLE_PANEL,
        "screen.touch_edges",
        EDGES,
        "Where the touch layer feels the left, top, right and bottom edges, in thousandths.",
    )

    def __post_init__(self) -> None:
        edges = self.touch_edges
        if len(edges) != 4 or edges[0] >= edges[2] or edges[1] >= edges[3]:
            raise ValueError(
                "touch_edges must be a left, a top, a greater right and a greater bottom"
            )

    def upright(self, touch: Spot) -> Spot:
        """Returns where in the picture a touch of the panel falls."""
        left, top, right, bottom = (edge / 1000 for edge in self.touch_edges)
        x, y = (touch[0] - left) / (right - left), (touch[1] - top) / (bottom - top)
        if self.touch_mirror:
            x = 1 - x
        for _ in range((self.rotate + self.touch_rotate) // 90):
            x, y = y, 1 - x
        return x, y
