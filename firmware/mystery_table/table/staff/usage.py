"""Shows the usage figures, a page at a time."""

from collections.abc import Iterator

from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.cafe.usage_report import Unseen, unseen_pieces, usage_csv
from mystery_table.files import write_whole
from mystery_table.play.playable import Catalog, Playable
from mystery_table.store.errors import NotSaved
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.usage import Figures, Usage
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Scene
from mystery_table.views import Label, Note, Notice, Tone

FILE = "usage.csv"
_PIECES_A_PAGE = 4


def usage(store: Store, origin: Origin, games: Catalog, back: Scene) -> Scene:
    def export() -> Note:
        try:
            write_whole(store.data / FILE, usage_csv(store, origin, games))
        except OSError as error:
            raise NotSaved(f"{store.data / FILE} cannot be written: {error}") from error
        return Note(say("Saved for a spreadsheet."), str(store.data / FILE), Tone.GOOD)

    figures = Usage(store.database, origin).figures()
    pages = [
        page
        for game in games.values()
        for page in _pages(game, figures.get(game.id, Figures(game.id)))
    ]
    pages += _unseen_pages(unseen_pieces(store, origin, games))
    return Pages(pages, back, Action(Label("export", say("Save CSV")), export))


def _pages(game: Playable, figures: Figures) -> Iterator[Notice]:
    title = game.title
    if not figures.started:
        yield Notice(title, (say("Not played yet."),))
        return
    games = say(
        "Games: {begun} begun, {ended} finished", begun=figures.started, ended=figures.finished
    )
    players = say("Players: {count}", count=figures.players)
    length = say("Average length: {minutes} min", minutes=round(figures.mean_minutes))
    yield Notice(title, (games, players, length, say("Undos: {count}", count=figures.undos)))
    if endings := [_count(game.ending(one).name, n) for one, n in figures.endings.most_common()]:
        yield Notice(title, (say("How games ended"), *endings))
    if rules := tuple(_count(rule, n) for rule, n in figures.refusals.most_common(12)):
        total = say("Refusals: {count}. Most often, by rule:", count=figures.refusals.total())
        yield Notice(title, (total, Series(rules)))


def _count(what: Text, count: int) -> Text:
    return say("{what}: {count}", what=what, count=count)


def _unseen_pages(pieces: list[Unseen]) -> Iterator[Notice]:
    title = say("Pieces not seen lately")
    if not pieces:
        yield Notice(title, (say("None. Every piece turns up in play."),))
    lines = [
        say_n(
            "{piece} ({box}): {n} game",
            "{piece} ({box}): {n} games",
            one.games,
            piece=one.name,
            box=one.box,
        )
        for one in pieces
    ]
    for start in range(0, len(lines), _PIECES_A_PAGE):
        yield Notice(title, tuple(lines[start : start + _PIECES_A_PAGE]))
