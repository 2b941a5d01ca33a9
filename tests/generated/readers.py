"""Each parser that this project wrote, with good inputs for a fuzzer to start from.

A reader goes on to use what it has accepted, so bad data that slips through is found too.
"""

import io
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from mystery_engine.game import Malformed, Refusal
from mystery_engine.match import Match
from mystery_engine.record import read_record, replay, write_record
from mystery_table.backups.restoring import restore_now, stage_restore
from mystery_table.backups.writing import write_backup
from mystery_table.cafe.boxes.contents import Stock
from mystery_table.cafe.boxes.tag_map import import_map, write_map
from mystery_table.cli.record_files import read_record_file
from mystery_table.computer.settings_file import FILE_NAME, format_settings, load_settings
from mystery_table.computer.settings_options import Settings
from mystery_table.fleet import bindings, messages
from mystery_table.fleet.leaderboard import leaderboards
from mystery_table.fleet.results import Results
from mystery_table.games.catalog import GAMES
from mystery_table.games.dominoes.pictures import check_pictures, pictures_template
from mystery_table.games.dooing.deck.checking import check_deck
from mystery_table.games.dooing.deck.installing import deck_template, install_deck
from mystery_table.service.data_folder import open_table
from mystery_table.store.errors import NotSaved, TooNew
from mystery_table.store.fleet import Facts
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.virtual.bot_games import play_out, seat_bots
from tests.boxed import bind, fill
from tests.generated.accepted import WAYS
from tests.published import public_record
from tests.web.cafe import play

RECORDS = Path(__file__).parents[1] / "records"
SHEET = "xl/worksheets/sheet1.xml"
# What bots never do.
SLIPS = {
    "dooing": 'undo\n1 adjust -2\n1 end before 1\njoin "Di" extra-8\nmissing npc-2\n2 leave\n'
    "1 inherit velma\ncross-off npc-1\nconfer\nvote npc-1\nreshuffle\nlast-round\nfinish\n",
    "mystery": 'hint\ncross-off npc-1\nundo\njoin "Di"\nmissing npc-2\n2 leave\nfinish\n',
    "dominoes": "undo\n1 adjust 1\n1 draw before 1\nmissing van-van\nfound van-van\n2 leave\n"
    "redeal\nfinish\n",
}

# Given a scratch folder: some good inputs, and the call that reads one or raises `Malformed`.
Reader = tuple[list[bytes], Callable[[bytes], object]]


def written(path: Path, data: bytes) -> Path:
    path.write_bytes(data)
    return path


def record(folder: Path) -> Reader:
    def read(data: bytes) -> None:
        found = read_record_file(written(folder / "a.game", data))
        result = replay(found)
        str(result.refusal)
        if match := result.match:
            # A slip that is refused would hide all that come after it.
            for _, entry in found.entries[len(match.entries) :]:
                with suppress(Refusal):
                    match = match.then(entry)
            match.position.summary()
            public_record(match)
            try:
                again = read_record(write_record(found.setup, match.entries), catalog=GAMES)
            except Malformed as error:
                raise AssertionError("what was accepted cannot be read back") from error
            assert replay(again).match.position.scores == match.position.scores

    written(folder / "deck.csv", (RECORDS / "deck.csv").read_bytes())
    seeds = [path.read_bytes() for path in sorted(RECORDS.glob("*.game"))]
    return [*seeds, *(text.encode() for text in _played_records())], read


def _played_records():
    for game, rules in WAYS.values():
        match = Match.start(seat_bots(GAMES[game], 3, Random(1), rules))
        for move, _ in play_out(match.setup, "1"):
            if len((match := match.then(move)).entries) == (8 if match.setup.game.marks else 30):
                break
        text = write_record(match.setup, match.entries)
        if rules.get("ending") == "timed":
            yield text
        short = "".join(one for one in text.splitlines(True) if not one.startswith("card "))
        yield short + SLIPS.get(rules.get("ending"), SLIPS[game])
        if rules.get("hands"):
            yield public_record(match)
            yield short + "1 hand van-van - * ?\n1 hold fred-van\n"
            yield short.replace("player Cy\n", "player Cy\nghost 3 hard\n")


def deck(folder: Path) -> Reader:
    header, *rows = deck_template().splitlines(keepends=True)
    short = header + b"".join(rows[::6])
    seeds = [deck_template(), short, short.replace(b",", b";"), short.decode().encode("utf-16")]
    return seeds, lambda data: check_deck(written(folder / "deck.csv", data))


def workbook(folder: Path) -> Reader:
    """A changed byte in a ZIP file only fails its checksum, so this changes the sheet inside."""
    parts = _unzipped(whole := deck_template(xlsx=True))

    def read(data: bytes) -> None:
        book = data if data.startswith(b"PK") else _zipped({**parts, SHEET: data})
        check_deck(written(folder / "deck.xlsx", book))

    sheet = parts[SHEET]
    short = sheet[: sheet.index(b'<row r="4"')] + sheet[sheet.index(b"</sheetData>") :]
    return [short, short.replace(b"><", b">\n<"), whole], read


def pictures(folder: Path) -> Reader:
    return [pictures_template()], lambda data: check_pictures(written(folder / "p.csv", data))


def tag_map(folder: Path) -> Reader:
    store, stock = _quick_store(folder), Stock.installed(GAMES, folder)
    pieces = [Tagged("Red", game, piece) for game in GAMES for piece in stock.pieces[game]]
    bind(store.tags, {f"04A1B2C3D4E5{at:02X}": piece for at, piece in enumerate(pieces)})
    header, *rows = write_map(store.tags.rows(), stock).splitlines(keepends=True)
    short = header + b"".join(rows[::20])

    def read(data: bytes) -> None:
        with store.database.writing() as db:
            db.execute("DELETE FROM pieces")
        write_map(import_map(store.tags, stock, data), stock)

    return [short, short.replace(b",", b";"), short.replace(b":", b"")], read


def message(folder: Path) -> Reader:
    """The first line is the topic."""
    facts = Facts((store := _quick_store(folder)).database)
    play(store, "dominoes")
    fill(store.tags, ["van-van", "npc-1"])
    Results(store).notice()
    bindings.share_boxes(store, "0" * 12, "Bar")
    seeds = {topic: messages.write_facts(facts.under(topic)) for topic in sorted(facts.topics())}
    seeds[messages.HIDDEN] = b'{"format":1,"facts":[[["ann"],1,{}]]}'
    seeds[f"tables/{'1' * 12}"] = messages.write_report(messages.Report("Nook", "1", game="dooing"))

    def read(data: bytes) -> None:
        first, _, payload = data.partition(b"\n")
        if (topic := first.decode(errors="replace")).startswith("tables/"):
            return facts.remember_table(topic, messages.read_report(topic, payload).name)
        heard = messages.read_facts(topic, payload)
        with store.database.writing() as db:
            db.execute("DELETE FROM facts")
            facts.merge_in(db, heard)
        bindings.share_boxes(store, "0" * 12, "Bar")
        return leaderboards(store)["dominoes"]

    return [f"{topic}\n".encode() + payload for topic, payload in seeds.items()], read


def backup(folder: Path) -> Reader:
    """A whole ZIP file, or a name and a line break before what stands in for that member."""
    install_deck(source := folder / "from", written(folder / "deck.csv", deck_template()))
    written(source / FILE_NAME, b"version = 1\n[screen]\nrotate = 90\n")
    with closing(Store(source)) as store:
        play(store, "dominoes", moves=5)
    write_backup(source, folder / "backup.zip")
    parts = _unzipped(whole := (folder / "backup.zip").read_bytes())

    def read(data: bytes) -> None:
        if not data.startswith(b"PK"):
            name, _, content = data.partition(b"\n")
            data = _zipped({**parts, name.decode(errors="replace")[:200] or "x": content})
        try:
            stage_restore(folder / "to", io.BytesIO(data))
        except (TooNew, NotSaved):
            return
        restore_now(folder / "to")
        with closing(open_table(folder / "to")) as opened:
            assert opened.message is None
            load_settings(folder / "to")
            Table(Flow(opened.store, Origin.TABLE, Random(1), GAMES), 0)

    return [whole, *(f"{name}\n".encode() + part for name, part in parts.items())], read


def settings(folder: Path) -> Reader:
    def read(data: bytes) -> None:
        written(folder / FILE_NAME, data)
        format_settings(load_settings(folder))

    whole = format_settings(Settings()).encode()
    bare = b"\n".join(line for line in whole.splitlines() if not line.startswith(b"#"))
    return [whole, bare, b"[screen]\npins = [24]\nrotate = 90\n"], read


def _quick_store(folder):
    (store := Store(folder)).database.skip_syncs()
    return store


def _unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part)
    return file.getvalue()


READERS = {
    one.__name__: one
    for one in (record, deck, workbook, pictures, tag_map, message, backup, settings)
}
