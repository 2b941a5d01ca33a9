"""The usage figures in words, and as a spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from mystery_engine.catalog import CATALOG
from mystery_engine.dooing.cards import CHARACTER_KINDS
from mystery_engine.game import DeckFormat
from mystery_engine.phrase import Text, say
from mystery_table.decks.installed import installed_deck
from mystery_table.languages import voice_in
from mystery_table.spreadsheets import write_csv
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.usage import Figures, Usage

COLUMNS = ("game", "figure", "detail", "box", "value")

_ENDINGS = {
    "unmasked": say("Villain unmasked"),
    "time_up": say("Time ran out"),
    "out": say("Last tile played"),
    "blocked": say("Blocked"),
    "all_passed": say("Everybody passed"),
    "called_off": say("Called off"),
}


class Unseen(NamedTuple):
    box: str
    name: Text
    # How many of its box's games it has sat out.
    games: int
    game: str


def ending_name(ending: str) -> Text:
    return _ENDINGS.get(ending, ending)


def usage_origin(store: Store) -> Origin:
    """Whose games count: the real table's or, where there has never been one, the virtual one's."""
    real = store.database.read("SELECT 1 FROM games WHERE origin = ? LIMIT 1", Origin.TABLE)
    return Origin.TABLE if real or store.tags.boxes() else Origin.VIRTUAL


def unseen_pieces(store: Store, origin: Origin) -> list[Unseen]:
    # Character cards lie in front of their players, and whole seasons pass with none tapped.
    deck = installed_deck(store.data)
    played = {card.id: card for card in deck.values() if card.kind not in CHARACTER_KINDS}
    unseen = []
    for tagged, games in Usage(store.database, origin).unseen():
        fixed = CATALOG[tagged.game].pieces
        if piece := (played if isinstance(fixed, DeckFormat) else fixed).get(tagged.piece):
            unseen.append(Unseen(tagged.box, piece.name, games, tagged.game))
    return unseen


def usage_csv(store: Store, origin: Origin) -> bytes:
    """One figure a row, in English whatever the table speaks, so that tables can be compared."""
    usage, voice = Usage(store.database, origin), voice_in("en", store.data)
    rows: list[tuple[object, ...]] = [
        (game, figure, detail, "", value)
        for game, figures in usage.figures().items()
        for figure, detail, value in _rows(figures)
    ]
    rows += [(game, "games on day", day, "", count) for day, game, count in usage.by_day(366)]
    rows += [
        (piece.game, "games since seen", voice(piece.name), piece.box, piece.games)
        for piece in unseen_pieces(store, origin)
    ]
    return write_csv(COLUMNS, rows)


def _rows(figures: Figures) -> Iterator[tuple[str, object, float]]:
    yield "games started", "", figures.started
    yield "games finished", "", figures.finished
    yield "players", "", figures.players
    yield "minutes played", "", round(figures.seconds / 60)
    yield "undos", "", figures.undos
    for figure, counts in (
        ("games by players", figures.by_players),
        ("games by minutes", figures.by_minutes),
        ("games by ending", figures.endings),
        ("refusals by rule", figures.refusals),
    ):
        for detail, count in sorted(counts.items()):
            yield figure, detail, count
