"""Writes and reads the tag map, a spreadsheet that takes a box to another table."""

import logging
import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from mystery_engine.game import Game, Malformed
from mystery_engine.phrase import Translator
from mystery_hardware.readers.iso14443 import UID_SIZES
from mystery_table import spreadsheets
from mystery_table.cafe.boxes.contents import Stock, name_of
from mystery_table.cafe.boxes.names import read_name
from mystery_table.store.tags import Row, Tagged, Tags

log = logging.getLogger(__name__)

FORMAT = 1
_REQUIRED, _OPTIONAL = ("box", "game", "piece", "uid"), ("missing", "name", "format")
_YES, _NO = ("yes", "y", "true", "x", "1", "1.0"), ("", "no", "n", "false", "-", "0", "0.0")


def write_map(rows: Iterable[Row], stock: Stock) -> bytes:
    """Writes the rows box by box, in print order. `name` is only for people to read."""
    printed = [(game.id, piece) for game in stock.games.values() for piece in stock.pieces[game.id]]
    order = {piece: at for at, piece in enumerate(printed)}
    lines = []
    for row in sorted(rows, key=lambda r: (r.box, order.get((r.game, r.piece), len(order)))):
        # With its colons, no spreadsheet takes a UID for a number.
        uid = bytes.fromhex(row.uid or "").hex(":").upper()
        name = Translator()(name_of(row.tagged, stock))
        lines.append((*row[:3], uid, "yes" if row.missing else "", name, FORMAT))
    return spreadsheets.write_csv((*_REQUIRED, *_OPTIONAL), lines)


def import_map(tags: Tags, stock: Stock, data: bytes, file: str | None = None) -> list[Row]:
    """Imports every row, or raises `Malformed` and imports none. Other pieces are kept."""
    lines = spreadsheets.read_rows(
        data, _REQUIRED, _OPTIONAL, numbers=("uid", "missing", "format"), file=file
    )
    for line in lines:
        if not _has_piece(line):
            log.warning("%s", Malformed("this is no piece, and was passed over", line.number, file))
    if not (lines := list(filter(_has_piece, lines))):
        raise Malformed("there are no pieces under the header", file=file)
    boxes = {box.casefold(): box for box in tags.boxes()}
    rows: dict[Tagged, tuple[Row, int]] = {}
    numbers: dict[str, int] = {}
    for line in lines:
        try:
            row = _read_row(line, stock)
            row = row._replace(box=boxes.setdefault(row.box.casefold(), row.box))
            first, number = rows.setdefault(row.tagged, (row, line.number))
            if first != row:
                raise Malformed(f"{row.piece} in {row.box} is also in row {number}")
            if row.uid and numbers.setdefault(row.uid, number) != number:
                raise Malformed(f"the tag {line['uid']} is also in row {numbers[row.uid]}")
        except Malformed as error:
            raise Malformed(error.cause, line.number, file) from None
    for uid, number in numbers.items():
        if tags.is_staff_card(uid):
            raise Malformed(f"the tag {uid} is this table's staff card", number, file)
        if (owner := tags.find(uid)) and owner not in rows:
            cause = f"the tag {uid} is in use here, on {owner.piece} in {owner.box}"
            raise Malformed(f"{cause}; rename or remove that box first", number, file)
    taken = [row for row, _ in rows.values()]
    tags.apply(taken)
    return taken


def box_in(data: bytes) -> str:
    """Returns the name of a map's first box."""
    lines = spreadsheets.read_rows(data, _REQUIRED, _OPTIONAL)
    return read_name(lines[0]["box"] if lines else "", ())


def find_piece(word: str, games: Collection[Game], stock: Stock) -> tuple[str, str]:
    """Returns the ids of the game and of the piece that a typed id means."""
    for game in games:
        if piece := _read_piece(word, game, stock):
            return game.id, piece
    nearest = get_close_matches(word, [piece for game in games for piece in stock.pieces[game.id]])
    hint = f"; did you mean {nearest[0]}?" if nearest else ""
    raise Malformed(f"there is no piece '{word}'{hint}")


def _has_piece(line: spreadsheets.Row) -> bool:
    """Returns False for a heading between the boxes, or a total or a remark under them."""
    return bool(line["piece"] or line["uid"])


def _read_piece(word: str, game: Game, stock: Stock) -> str | None:
    """Returns a piece's id, ignoring letter case and which way round a tile is written."""
    pieces = stock.pieces[game.id]
    if (spelled := game.spell(word)) in pieces:
        return spelled
    return next((piece for piece in pieces if piece.casefold() == word.casefold()), None)


def _read_row(line: spreadsheets.Row, stock: Stock) -> Row:
    for column, doubt in line.doubts.items():
        if column != "name":
            raise Malformed(doubt)
    if not re.fullmatch(rf"({FORMAT}([.,]0+)?(E\+0+)?)?", line["format"]):
        raise Malformed(
            f"the format is '{line['format']}'; this version reads only format {FORMAT}"
        )
    if line.overflow:
        raise Malformed("this row has more cells than the header; put quotes around a comma")
    if (game := stock.games.get(line["game"].casefold())) is None:
        raise Malformed(f"the game is {' or '.join(stock.games)}, not '{line['game']}'")
    piece = _read_piece(line["piece"], game, stock)
    # A card that the deck lacks is kept: its deck may be installed next.
    if not piece and not (game.piece_set.could_be(line["piece"])):
        raise Malformed(f"{game.id} has no piece '{line['piece']}'")
    if (missing := line["missing"].casefold()) not in (*_YES, *_NO):
        raise Malformed(f"missing is yes or empty, not '{line['missing']}'")
    uid = _read_uid(line["uid"]) if line["uid"] else None
    if not uid and missing in _NO:
        raise Malformed(f"{line['piece']} has no UID; give it one, or delete the row")
    return Row(read_name(line["box"], ()), game.id, piece or line["piece"], uid, missing in _YES)


def _read_uid(text: str) -> str:
    # A leading zero shows that the cell stayed text. Without one, digits may have been lost.
    if re.fullmatch(r"[1-9][0-9]*([.,][0-9]+)?|[0-9.,]+E\+[0-9]+", text, re.IGNORECASE):
        raise Malformed(
            f"the UID {text} looks like a number, which a spreadsheet may have changed;"
            " write it with colons, as in 04:A1:B2:C3:D4:E5:F6"
        )
    digits = re.sub(r"[\s:-]", "", text.removeprefix("'")).upper()
    if not re.fullmatch("[0-9A-F]+", digits) or len(digits) / 2 not in UID_SIZES:
        raise Malformed(f"'{text}' is not a UID of 4, 7 or 10 bytes in hex")
    return digits
