"""Reads what openpyxl's streaming mode leaves out of a sheet: merged cells and pictures.

Its other mode has them, but makes an object for every cell that a merge covers, and drops the
pictures that Excel places in a cell.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

# A drawing is measured in EMU. A row's height is in points, and a column's width in digits.
_POINT, _DIGIT = 12_700, 7 * 9_525


class Cell(NamedTuple):
    # Rows count from 1, as they are shown, and places from 0.
    row: int
    place: int


class Merge(NamedTuple):
    rows: range
    places: range


@dataclass
class Layout:
    merges: list[Merge] = field(default_factory=list)
    # These formulas have no stored value, so they look like empty cells.
    unworked: list[Cell] = field(default_factory=list)
    # Each picture is given by its cell and its name in the archive, which is "" for a link.
    pictures: list[tuple[Cell, str]] = field(default_factory=list)


@dataclass
class _Sizes:
    """The heights of a sheet's rows or the widths of its columns, counted from 0."""

    usual: float
    set_apart: dict[int, float] = field(default_factory=dict)

    def __getitem__(self, at: int) -> float:
        return self.set_apart.get(at, self.usual)


class Package:
    """The parts of an XLSX file."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._names = archive, set(archive.namelist())
        self._book = self._of_type("", "officeDocument")[0]
        parts = self._by_id(self._book)
        sheets = self._tree(self._book).iterfind("{*}sheets/{*}sheet")
        self._sheets = {sheet.get("name"): parts.get(_link(sheet, "id"), "") for sheet in sheets}

    def layout(self, title: str) -> Layout:
        part, found = self._sheets[title], Layout()
        heights, widths = _Sizes(15 * _POINT), _Sizes(9.14 * _DIGIT)
        row = 0
        for tag, one in self._elements(part):
            if tag == "row":
                row = int(float(one.get("r", row + 1)))
                if height := "0" if _is_hidden(one) else one.get("ht"):
                    heights.set_apart[row - 1] = float(height) * _POINT
                self._read_row(one, row, found)
                one.clear()
            elif tag == "mergeCell":
                left, top, right, bottom = range_boundaries(one.attrib["ref"])
                if left and top and right and bottom:
                    found.merges.append(Merge(range(top, bottom + 1), range(left - 1, right)))
            elif tag == "col" and (width := "0" if _is_hidden(one) else one.get("width")):
                # No table of cards is wider than this, and one element can name every column.
                places = range(int(one.attrib["min"]) - 1, int(one.attrib["max"]))[:256]
                widths.set_apart |= dict.fromkeys(places, float(width) * _DIGIT)
            elif tag == "sheetFormatPr":
                heights.usual = float(one.get("defaultRowHeight", 15)) * _POINT
                widths.usual = float(one.get("defaultColWidth", 9.14)) * _DIGIT
        for drawing in self._of_type(part, "drawing"):
            found.pictures += self._floating(drawing, heights, widths)
        return found

    def _read_row(self, cells: Element, row: int, found: Layout) -> None:
        place = -1
        for cell in cells:
            place = coordinate_to_tuple(name)[1] - 1 if (name := cell.get("r")) else place + 1
            if picture := self._in_cells.get(cell.get("vm", "")):
                found.pictures.append((Cell(row, place), picture))
            # A formula whose result is empty text says so in its type.
            elif cell.get("t", "n") == "n" and cell.find("{*}f") is not None:
                found.unworked += [] if cell.findtext("{*}v") else [Cell(row, place)]

    def _floating(self, part: str, heights: _Sizes, widths: _Sizes) -> Iterator[tuple[Cell, str]]:
        files = self._by_id(part)
        for anchor in self._tree(part).iterfind(".//{*}from/.."):
            for picture in anchor.iterfind(".//{*}pic/{*}blipFill/{*}blip"):
                row, place = _under(anchor, "row", heights), _under(anchor, "col", widths)
                yield Cell(row + 1, place), files.get(_link(picture, "embed"), "")

    @cached_property
    def _in_cells(self) -> dict[str, str]:
        """Follows Excel's chain of five lists from a cell's `vm` number to its picture."""
        kinds = ("sheetMetadata", "rdRichValue", "rdRichValueStructure", "richValueRel")
        parts = [part for kind in kinds for part in self._of_type(self._book, kind)]
        if len(parts) != len(kinds):
            return {}
        metadata, values, structures, links = map(self._tree, parts)
        files, pictures = self._by_id(parts[-1]), {}
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        for number, entry in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
            value = values[int(blocks[int(entry.attrib["v"])].attrib["i"])]
            keys = [key.get("n") for key in structures[int(value.attrib["s"])]]
            for key, held in zip(keys, value.iterfind("{*}v"), strict=False):
                if key == "_rvRel:LocalImageIdentifier":
                    pictures[str(number)] = files[_link(links[int(held.text or "")], "id")]
        return pictures

    def _elements(self, part: str) -> Iterator[tuple[str, Element]]:
        with self._archive.open(part) as file:
            for _, element in iterparse(file):
                yield element.tag.rpartition("}")[2], element

    def _tree(self, part: str) -> Element:
        return fromstring(self._archive.read(part))

    def _related(self, part: str) -> list[tuple[str, str, str]]:
        """Lists the id, the type and the name of each part that this one refers to."""
        folder, _, name = part.rpartition("/")
        if (path := f"{folder}/_rels/{name}.rels".lstrip("/")) not in self._names:
            return []
        links = (one for one in get_dependents(self._archive, path) if one.target in self._names)
        return [(one.Id or "", one.Type, one.target) for one in links]

    def _by_id(self, part: str) -> dict[str, str]:
        return {link: name for link, _, name in self._related(part)}

    def _of_type(self, part: str, kind: str) -> list[str]:
        return [name for _, uri, name in self._related(part) if uri.endswith(f"/{kind}")]


def _link(element: Element, name: str) -> str:
    return next((link for key, link in element.items() if key.endswith(f"}}{name}")), "")


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true")


def _under(anchor: Element, axis: str, sizes: _Sizes) -> int:
    """Returns the row or column that a picture was meant for.

    That is where its top left corner is, since a picture is often far larger than its cell. One
    that was dragged there by hand may start a little early, at the end of the one before.
    """

    def corner(name: str) -> tuple[int, int]:
        at, offset = (anchor.findtext(f"{{*}}{name}/{{*}}{axis}{end}") for end in ("", "Off"))
        return int(at or 0), int(offset or 0)

    first, offset = corner("from")
    length = room = sizes[first]
    if (extent := anchor.find("{*}ext")) is not None:
        length = int(extent.attrib["cy" if axis == "row" else "cx"])
    elif (last := corner("to"))[0] <= first + 1:
        length = (last[0] - first) * room + last[1] - offset
    return first + (offset + min(length, room) / 2 > room)
