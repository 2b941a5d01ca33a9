import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from mystery_hardware.header import HEADER
from mystery_hardware.wiring import Wiring
from mystery_table.computer.settings_file import parse_settings
from tools import build_guide

STALE = "Run `python -m tools.build_guide`."
needs_openscad = pytest.mark.skipif(not shutil.which("openscad"), reason="needs OpenSCAD")


def labels(svg):
    """In drawing order, they say what is joined to what, whichever schemdraw drew the lines."""
    return [text.strip() for text in ElementTree.fromstring(svg).itertext() if text.strip()]


def test_the_tables_are_current():
    for path, text in build_guide.pages().items():
        assert path.read_text(encoding="utf-8") == text, STALE


def test_the_diagram_is_current():
    drawn = labels((build_guide.DOCS / "pictures/wiring.svg").read_text(encoding="utf-8"))
    assert drawn == labels(build_guide.diagram(Wiring())), STALE
    assert drawn != labels(build_guide.diagram(Wiring(left=6, right=5)))


def test_each_wire_has_a_pin_of_its_own_and_the_reader_gets_3_volts():
    pins = {(wire.part, wire.leg): wire.pin for wire in build_guide.wires(Wiring())}
    assert len(set(pins.values())) == len(pins)
    assert HEADER[pins["RC522", "3.3V"] - 1] == "3V3"
    assert HEADER[pins["RC522", "GND"] - 1] == "GND"


def test_the_manuals_examples_are_valid_settings():
    page = (build_guide.DOCS / "makers/settings.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert len({parse_settings(example) for example in examples}) == len(examples) > 2


def compile_stand(folder, *definitions):
    # Coarse circles, to be quick.
    options = [word for each in ("$fn=8", *definitions) for word in ("-D", each)]
    command = ["openscad", "--hardwarnings", *options, "-o", folder / "part.stl", build_guide.STAND]
    return subprocess.run(command, capture_output=True, text=True)


@needs_openscad
@pytest.mark.parametrize(
    "definitions, size",
    [
        (['part="shell"'], (156, 122, 30.4)),
        (['part="base"'], (156, 122, 2.4)),
        (['part="plinth"'], (50, 50, 14)),
        (['part="plinth"', 'sensor="lever"', "figure_diameter=45"], (65, 65, 14)),
    ],
)
def test_each_part_of_the_stand_is_one_solid_that_lies_on_the_bed(tmp_path, definitions, size):
    result = compile_stand(tmp_path, *definitions)
    assert result.returncode == 0, result.stderr
    # CGAL counts the outside as a volume. OpenSCAD's newer engine prints no count.
    assert re.findall(r"Volumes: +(\d+)", result.stderr) in (["2"], [])
    corners = re.findall(r"vertex (\S+) (\S+) (\S+)", (tmp_path / "part.stl").read_text())
    axes = [[float(value) for value in axis] for axis in zip(*corners, strict=True)]
    assert [max(axis) - min(axis) for axis in axes] == pytest.approx(size, abs=1.5)
    assert min(axes[2]) == pytest.approx(0, abs=0.001)


@needs_openscad
def test_a_stand_that_cannot_be_built_is_refused(tmp_path):
    assert "no room for the buttons" in compile_stand(tmp_path, "button_pitch=13").stderr
