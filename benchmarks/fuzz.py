"""Coverage-guided fuzzing of a reader of users' files: `python benchmarks/fuzz.py READER`.

Needs `pip install atheris`. Anything after READER goes to libFuzzer, such as `-runs=50000`, or
a folder to keep the corpus in. A traceback or a hang stops the run and leaves its input in a file.
"""

import io
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

from mystery_table.games.catalog import GAMES
from tests.boxed import bind

with atheris.instrument_imports(include=["mystery_engine", "mystery_table", "tomllib", "zipfile"]):
    from mystery_engine.game import Malformed
    from mystery_engine.record import replay, write_record
    from mystery_table.cafe.boxes.contents import Stock
    from mystery_table.cafe.boxes.tag_map import import_map, write_map
    from mystery_table.cli.record_files import read_record_file
    from mystery_table.games.dominoes.pictures import check_pictures, pictures_template
    from mystery_table.games.dooing.deck.checking import check_deck
    from mystery_table.games.dooing.deck.installing import deck_template
    from mystery_table.service.settings import FILE_NAME, Settings, format_settings, load_settings
    from mystery_table.store.backups import stage_restore, write_backup
    from mystery_table.store.errors import TooNew
    from mystery_table.store.store import Store
    from mystery_table.store.tags import Tagged

RECORDS = Path(__file__).parents[1] / "tests" / "records"
SHEET = "xl/worksheets/sheet1.xml"
HANG = 10

# Given a scratch folder: some good inputs, and the call that reads one.
Reader = tuple[list[bytes], Callable[[bytes], object]]


def written(path: Path, data: bytes) -> Path:
    path.write_bytes(data)
    return path


def record(folder: Path) -> Reader:
    def read(data: bytes) -> None:
        found = read_record_file(written(folder / "a.game", data))
        if match := replay(found).match:
            match.position.summary()
            write_record(found.setup, match.entries)

    written(folder / "deck.csv", (RECORDS / "deck.csv").read_bytes())
    seeds = [path.read_bytes() for path in sorted(RECORDS.glob("*.game"))]
    return [*seeds, *played_records(folder)], read


def played_records(folder: Path) -> list[bytes]:
    from mystery_table.store.games import Origin
    from mystery_table.virtual.demo import demonstrate
    from mystery_table.virtual.headless import HeadlessTable

    records = []
    for game in GAMES.values():
        table = HeadlessTable(folder / game.id, Origin.DEMO, Random(1))
        match = demonstrate(table, game, 3, "1", lambda *_: None)
        table.close()
        whole = (write_record(match.setup, match.entries[:60]) + "undo\n").encode()
        lines = whole.splitlines(keepends=True)
        records += [whole, b"".join(line for line in lines if not line.startswith(b"card "))]
    return records


def deck(folder: Path) -> Reader:
    header, *rows = deck_template().splitlines(keepends=True)
    short = header + b"".join(rows[::6])
    seeds = [deck_template(), short, short.replace(b",", b";"), short.decode().encode("utf-16")]
    return seeds, lambda data: check_deck(written(folder / "deck.csv", data))


def workbook(folder: Path) -> Reader:
    """A changed byte in a ZIP file only fails its checksum, so this changes the sheet inside."""
    with zipfile.ZipFile(io.BytesIO(deck_template(xlsx=True))) as template:
        parts = {name: template.read(name) for name in template.namelist()}

    def read(data: bytes) -> None:
        with zipfile.ZipFile(folder / "deck.xlsx", "w") as book:
            for name, part in {**parts, SHEET: data}.items():
                book.writestr(name, part)
        check_deck(folder / "deck.xlsx")

    sheet = parts[SHEET]
    return [sheet[: sheet.index(b'<row r="4"')] + sheet[sheet.index(b"</sheetData>") :]], read


def pictures(folder: Path) -> Reader:
    return [pictures_template()], lambda data: check_pictures(written(folder / "p.csv", data))


def tag_map(folder: Path) -> Reader:
    store, stock = Store(folder), Stock.installed(GAMES, folder)
    pieces = [Tagged("Red", game, piece) for game in GAMES for piece in stock.pieces[game]]
    bind(store.tags, {f"04A1B2C3D4E5{at:02X}": piece for at, piece in enumerate(pieces)})
    header, *rows = write_map(store.tags.rows(), stock).splitlines(keepends=True)
    short = header + b"".join(rows[::20])

    def read(data: bytes) -> None:
        with store.database.writing() as db:
            db.execute("DELETE FROM pieces")
        write_map(import_map(store.tags, stock, data), stock)

    return [short, short.replace(b",", b";"), short.replace(b":", b"")], read


def backup(folder: Path) -> Reader:
    Store(folder / "from").close()
    written(folder / "from" / FILE_NAME, b"version = 1")
    write_backup(folder / "from", folder / "backup.zip")

    def read(data: bytes) -> None:
        with suppress(TooNew):
            stage_restore(folder / "to", io.BytesIO(data))

    return [(folder / "backup.zip").read_bytes()], read


def settings(folder: Path) -> Reader:
    def read(data: bytes) -> None:
        written(folder / FILE_NAME, data)
        format_settings(load_settings(folder))

    whole = format_settings(Settings()).encode()
    bare = b"\n".join(line for line in whole.splitlines() if not line.startswith(b"#"))
    return [whole, bare, b"[screen]\npins = [24]\nrotate = 90\n"], read


READERS = {
    one.__name__: one for one in (record, deck, workbook, pictures, tag_map, backup, settings)
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__}\nREADER is one of: {', '.join(READERS)}")
    # libFuzzer ends the process itself, so nothing here could remove the folder.
    folder = Path(tempfile.gettempdir()) / f"mystery-table-fuzz-{sys.argv[1]}"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "seeds").mkdir(parents=True)
    seeds, read = READERS[sys.argv[1]](folder)
    for number, seed in enumerate(seeds):
        read(written(folder / "seeds" / str(number), seed).read_bytes())

    def one(data: bytes) -> None:
        with suppress(Malformed):
            read(data)

    options = [f"-timeout={HANG}", "-max_total_time=300", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], *options, *sys.argv[2:], str(folder / "seeds")], one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
