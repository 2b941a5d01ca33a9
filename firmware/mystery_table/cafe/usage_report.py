"""The usage figures in words, and as a spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from mystery_engine.phrase import Text
from mystery_table.cafe.boxes.contents import Stock, piece_at
from mystery_table.cafe.languages import translator_in
from mystery_table.play.playable import Catalog
from mystery_table.spreadsheets import write_csv
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.usage import Figures, Usage

COLUMNS = ("game", "figure", "detail", "box", "value")
# Only days on which something was played count towards this.
DAYS_KEPT = 366


class Unseen(NamedTuple):
    box: str
    name: Text
    # It has sat out this many of its box's games.
    games: int
    game: str


def usage_origin(store: Store) -> Origin:
    """Returns the real table's origin or, if there has never been one, the virtual table's."""
    real = store.games.any_from(Origin.TABLE)
    return Origin.TABLE if real or store.tags.boxes() else Origin.VIRTUAL


def unseen_pieces(store: Store, origin: Origin, games: Catalog) -> list[Unseen]:
    stock, unseen = Stock.installed(games, store.data), []
    for tagged, missed in Usage(store.database, origin).unseen():
        piece = piece_at(tagged, stock)
        if piece and games[tagged.game].piece_set.is_played(piece):
            unseen.append(Unseen(tagged.box, piece.name, missed, tagged.game))
    return unseen


def usage_csv(store: Store, origin: Origin, games: Catalog) -> bytes:
    """Writes one figure a row, always in English, so that tables can be compared."""
    usage, translator = Usage(store.database, origin), translator_in("en", store.data)
    rows: list[tuple[object, ...]] = [
        (game, figure, detail, "", value)
        for game, figures in usage.figures().items()
        for figure, detail, value in _rows(figures)
    ]
    rows += [(game, "games on day", day, "", count) for day, game, count in usage.by_day(DAYS_KEPT)]
    rows += [
        (piece.game, "games since seen", translator(piece.name), piece.box, piece.games)
        for piece in unseen_pieces(store, origin, games)
    ]
    return write_csv(COLUMNS, rows)


def _rows(figures: Figures) -> Iterator[tuple[str, object, float]]:
    yield "games started", "", figures.started
    yield "games finished", "", figures.finished
    yield "players", "", figures.players
    yield "minutes played", "", round(figures.seconds / 60)
    yield "undos", "", figures.undos
    if figures.together:
        yield "co-operative games", "", figures.together
        yield "co-operative games won", "", figures.won_together
    for figure, counts in (
        ("games by players", figures.by_players),
        ("games by minutes", figures.by_minutes),
        ("games by ending", figures.endings),
        ("refusals by rule", figures.refusals),
    ):
        for detail, count in sorted(counts.items()):
            yield figure, detail, count
