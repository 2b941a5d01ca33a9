"""Rewrites the parts of the build guide that come from the code.

python -m tools.build_guide             the wiring table, the diagram and the table of settings
python -m tools.build_guide --pictures  also the stand's pictures; needs OpenSCAD and a display
"""

import re
import subprocess
from argparse import ArgumentParser
from pathlib import Path
from typing import NamedTuple

import schemdraw
from schemdraw import elements

from mystery_hardware.header import HEADER, SPI_LINES, SPI_SELECTS, physical
from mystery_hardware.wiring import Wiring
from mystery_table.computer.settings_options import SECTIONS, Settings, choices, toml

DOCS = Path(__file__).parents[1] / "docs"
STAND = DOCS.parent / "hardware/stand/stand.scad"
COLOURS = {"3V3": "#d62828", "GND": "#222222"}
SIGNAL = "#1d6fb8"
# What the camera looks at, its rotation and its distance.
VIEWS = {"assembled": "0,0,0,50,0,20,430", "exploded": "0,0,-30,122,0,20,520"}


class Wire(NamedTuple):
    part: str
    leg: str
    pin: int

    @property
    def signal(self) -> str:
        name = HEADER[self.pin - 1]
        return name if isinstance(name, str) else f"GPIO {name}"


def wires(wiring: Wiring) -> list[Wire]:
    """The reader's wires come in the order of the legs on its board."""
    spi = SPI_LINES[wiring.spi_bus]
    return [
        Wire("RC522", "SDA", physical(SPI_SELECTS[wiring.spi_bus][wiring.spi_device])),
        *(Wire("RC522", line, physical(gpio)) for line, gpio in spi.items()),
        Wire("RC522", "GND", 20),
        Wire("RC522", "RST", physical(wiring.reader_reset)),
        Wire("RC522", "3.3V", 17),
        *(Wire("Button", button.name, physical(gpio)) for button, gpio in wiring.buttons.items()),
        Wire("Stand", "switch", physical(wiring.stand_switch)),
        Wire("Stand", "LED", physical(wiring.stand_light)),
        Wire("Sound", "piezo", physical(wiring.buzzer)),
        Wire("All but the RC522", "other leg", 39),
    ]


def wiring_table(wiring: Wiring) -> str:
    through = {"LED": " (long leg), through 330 Ω", "piezo": " (+), through 330 Ω"}
    rows = [
        (wire.part, wire.leg + through.get(wire.leg, ""), wire.pin, wire.signal)
        for wire in wires(wiring)
    ]
    return table(("Part", "Leg", "Header pin", "Signal"), rows)


def settings_table() -> str:
    rows = [
        (
            f"`[{name}] {key}`",
            f"`{toml(Settings().value(option))}`",
            choices(option),
            option.meaning,
        )
        for name, options in SECTIONS.items()
        for key, option in options.items()
    ]
    return table(("Key", "Default", "Values", "Meaning"), rows)


def table(head, rows) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def diagram(wiring: Wiring) -> str:
    """A schematic, beside a map of the header with the pins in use marked."""
    drawing = schemdraw.Drawing(canvas="svg", show=False)
    drawing.config(fontsize=12, font="sans-serif", bgcolor="white", lw=1.6, margin=0.5)
    every = wires(wiring)
    reader = [wire for wire in every if wire.part == "RC522"]
    box(drawing, 0, 2.2, "RC522", "#dbe9f7")
    box(drawing, 4.6, 10.4, "Raspberry Pi", "#dff2df")
    for row, wire in enumerate(reader):
        y = -1.1 * row
        drawing.add(elements.Line().endpoints((2.2, y), (4.6, y)).color(colour(wire)))
        write(drawing, (2, y), wire.leg, "right")
        write(drawing, (4.8, y), wire.signal, "left")
        write(drawing, (4.4, y + 0.3), f"pin {wire.pin}", "right")
    write(drawing, (1.1, -7.7), "IRQ: no wire", "center", 10)
    for row, wire in enumerate(every[len(reader) :]):
        branch(drawing, wire, -1.1 * row)
    drawing.add(elements.Line().endpoints((17.6, 0), (17.6, -7.7)))
    header(drawing, {wire.pin: wire for wire in every})
    return drawing.get_imagedata("svg").decode()


def colour(wire: Wire) -> str:
    return COLOURS.get(wire.signal, SIGNAL)


def write(drawing, at, text, align, size=12, ink="black") -> None:
    # schemdraw sets a label a little up and to the right of its point.
    label = elements.Label().at((at[0] - 0.1, at[1] - 0.08)).theta(0)
    drawing.add(label.label(text, halign=align, valign="center", ofst=0, fontsize=size, color=ink))


def box(drawing, left, right, name, fill) -> None:
    drawing.add(elements.Rect((left, 0.7), (right, -8.4)).at((0, 0)).theta(0).fill(fill))
    write(drawing, ((left + right) / 2, 1.15), name, "center", 15)


def branch(drawing, wire: Wire, y: float) -> None:
    """One part, from the Pi across to the common ground."""
    write(drawing, (10.2, y), wire.signal, "right")
    write(drawing, (10.6, y + 0.3), f"pin {wire.pin}", "left")
    lead = elements.Resistor() if wire.leg in ("LED", "piezo") else elements.Line()
    drawing.add(lead.endpoints((10.4, y), (15, y)).color(colour(wire)))
    if isinstance(lead, elements.Resistor):
        write(drawing, (13.4, y + 0.3), "330 Ω", "left")
    symbols = {"switch": elements.Switch, "LED": elements.LED, "piezo": elements.Crystal}
    symbol = elements.Button if wire.part == "Button" else symbols.get(wire.leg, elements.Line)
    drawing.add(symbol().endpoints((15, y), (17.6, y)))
    if wire.signal != "GND":
        drawing.add(elements.Dot().at((17.6, y)))
        name = f"stand {wire.leg}" if wire.part == "Stand" else wire.leg
        write(drawing, (17.9, y), name, "left")


def header(drawing, used: dict[int, Wire]) -> None:
    """Seen from above, as on a board that lies with its header along the far edge."""
    for pin in range(1, len(HEADER) + 1):
        wire, even = used.get(pin), pin % 2 == 0
        x, y = 0.5 + (pin - 1) // 2, -11 if even else -12
        dot = elements.Dot(radius=0.38).at((x, y)).color(colour(wire) if wire else "#dddddd")
        drawing.add(dot.zorder(1))
        write(drawing, (x, y), str(pin), "center", 11, "white" if wire else "#555555")
        if wire:
            name = "GND" if wire.signal == "GND" else wire.leg
            write(drawing, (x, y + (0.7 if even else -0.7)), name, "center", 10)
    caption = "The header from above. The board's edge is at the top, its USB sockets to the right."
    write(drawing, (10, -9.5), caption, "center")


def filled(page: Path, content: str) -> str:
    """The page's text, with its generated block replaced."""
    block = re.compile(r"(?<=<!-- build_guide.py -->\n).*?(?=<!-- end -->)", re.DOTALL)
    return block.sub(lambda _: f"\n{content}\n", page.read_text(encoding="utf-8"))


def pages() -> dict[Path, str]:
    blocks = {"makers/build.md": wiring_table(Wiring()), "makers/settings.md": settings_table()}
    return {DOCS / name: filled(DOCS / name, block) for name, block in blocks.items()}


def picture(part: str) -> None:
    options = f"--imgsize=1100,760 --colorscheme=Tomorrow --camera={VIEWS[part]}"
    target = DOCS / f"pictures/stand-{part}.png"
    command = ["openscad", "-D", f'part="{part}"', *options.split(), "-o", target, STAND]
    subprocess.run(command, check=True)


def main() -> None:
    parser = ArgumentParser(description="Rewrites the generated parts of the build guide.")
    parser.add_argument("--pictures", action="store_true", help="also picture the stand")
    args = parser.parse_args()
    for path, text in {**pages(), DOCS / "pictures/wiring.svg": diagram(Wiring())}.items():
        path.write_text(text, encoding="utf-8")
    for part in VIEWS if args.pictures else ():
        picture(part)


if __name__ == "__main__":
    main()
