"""The spreadsheet that renames and replaces the seven domino pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mystery_engine.dominoes.tiles import PICTURES, picture_name
from mystery_engine.phrase import Translator
from mystery_table.decks import installed
from mystery_table.decks.cells import given, key, nearest, one_line
from mystery_table.decks.earlier_pictures import keep_for_saved_games
from mystery_table.decks.findings import Findings, Problem, check_images, in_order, keep_images
from mystery_table.files import PROSE_ENCODINGS, read_bytes
from mystery_table.printing.lettering import lacking_letters
from mystery_table.spreadsheets import MAX_BYTES, Row, read_rows, write_csv, write_xlsx
from mystery_table.store.restoring import no_restore

COLUMNS = ("picture", "name", "art")
# Two such names must fit on one line of a small screen, to name a tile.
MAX_NAME = 20
_ALIASES = {"id": "picture", "image": "art", "dibujo": "picture", "nombre": "name", "imagen": "art"}


@dataclass
class PicturesFile(Findings):
    # Only changed names are kept here, so that the shipped ones can still be translated.
    names: dict[str, str] = field(default_factory=dict)

    def summary(self) -> str:
        return f"No problems: {', '.join((shipped_names() | self.names).values())}."

    def understood(self) -> dict[str, object]:
        names = shipped_names() | self.names
        art = {picture: path.name for picture, path in self.images.items()}
        rows = [{"picture": one, "name": names[one], "art": art.get(one, "")} for one in names]
        return {"pictures": rows}


def shipped_names() -> dict[str, str]:
    return {picture: Translator()(picture_name(picture)) for picture in PICTURES}


def read_pictures(path: Path, found: Findings) -> list[Row]:
    rows = read_rows(
        read_bytes(path, MAX_BYTES),
        COLUMNS[:2],
        COLUMNS[2:],
        aliases=_ALIASES,
        pictures="art",
        encodings=PROSE_ENCODINGS,
        file=str(path),
        note=found.note,
    )
    found.take_pasted(rows)
    return rows


def check_pictures(path: Path) -> PicturesFile:
    """A picture with no row, or with empty cells, stays as it was shipped."""
    found, rows = PicturesFile(), dict[str, Row]()
    for row in read_pictures(path, found):
        picture = key(row["picture"])
        if row.overflow:
            cause = f"'{row.overflow[0]}' is beyond the last column; put text with commas in quotes"
            found.problems.append(Problem(row.number, cause))
        if row.doubts:
            found.problems += [Problem(row.number, doubt) for doubt in row.doubts.values()]
        elif picture not in PICTURES and not (row["name"] or row["art"]):
            found.note(row.number, "this is no picture, and was passed over")
        elif picture not in PICTURES:
            hint = nearest(picture, PICTURES) or f"; there is {', '.join(PICTURES)}"
            cause = f"'{one_line(row['picture'])}' is not a domino picture{hint}"
            found.problems.append(Problem(row.number, cause))
        elif rows.setdefault(picture, row) is not row:
            cause = f"'{picture}' is listed twice: first in row {rows[picture].number}"
            found.problems.append(Problem(row.number, cause))
    _name(found, rows)
    check_images(found, path.parent, {p: (r.number, given(r["art"])) for p, r in rows.items()})
    found.problems = in_order(found.problems)
    return found


def _name(found: PicturesFile, rows: dict[str, Row]) -> None:
    shipped = shipped_names()
    typed = {picture: one_line(row["name"]) for picture, row in rows.items()}
    found.names = {one: name for one, name in typed.items() if name not in ("", shipped[one])}
    keys = [key(name) for name in (shipped | found.names).values()]
    for picture, name in found.names.items():
        if warning := lacking_letters([name]):
            found.note(rows[picture].number, warning)
        if len(name) > MAX_NAME:
            cause = f"a picture's name has at most {MAX_NAME} letters"
            found.problems.append(Problem(rows[picture].number, cause))
        elif keys.count(key(name)) > 1:
            found.problems.append(Problem(rows[picture].number, f"two pictures are called {name}"))


def install_pictures(data: Path, path: Path) -> PicturesFile:
    """Checks the file, and installs it if it has no problems."""
    found = check_pictures(path)
    if not found.problems:
        with no_restore(data):
            art, names = keep_images(data, found), found.names
            rows = [{"id": p, "name": names.get(p, ""), "art": art.get(p, "")} for p in PICTURES]
            keep_for_saved_games(data)
            installed.keep(data, installed.PICTURES, rows)
    return found


def pictures_template(*, xlsx: bool = False) -> bytes:
    return pictures_sheet({}, xlsx=xlsx)


def pictures_sheet(own: Mapping[str, installed.Picture], *, xlsx: bool = False) -> bytes:
    rows = []
    for picture, shipped in shipped_names().items():
        one = own.get(picture, installed.Picture())
        rows.append((picture, one.name or shipped, one.image.name if one.image else ""))
    return (write_xlsx if xlsx else write_csv)(COLUMNS, rows)
