"""Offers the right PDF, saves it among the user's downloads, and opens it."""

import webbrowser
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from platformdirs import user_downloads_path

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say, say_n
from mystery_table.cafe.house_rules import presets, suggested_rules
from mystery_table.cafe.languages import translator_in
from mystery_table.computer.commands import Refused
from mystery_table.files import write_output
from mystery_table.games.catalog import GAMES
from mystery_table.games.table_game import TableGame
from mystery_table.printing.options import Options
from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store
from mystery_table.table.choice import Choice
from mystery_table.table.pages import Walkthrough
from mystery_table.table.scene import Action, Scene
from mystery_table.table.working import Working
from mystery_table.views import Label, Notice


def choose_a_print(data: Path, language: str, back: Scene) -> Scene:
    """Every print has codes, so that the same pieces serve a camera, a picker and stickers."""

    def offer(game: TableGame, starter: bool, detail: Text) -> Action:
        first = game.mode(presets(game)[0].rules)
        name = first.mode_name if starter and first is not game else game.title
        label = Label(
            f"{game.id} {'starter' if starter else 'all'}", name, detail, game.words.emblem
        )
        return Action(label, lambda: _choose_paper(data, language, game, starter, which, back))

    starters, wholes = [], []
    for game in GAMES.values():
        pieces = game.piece_set.installed(data)
        few = len(game.starter(pieces))
        first = say_n("For a first game: {n} piece", "For a first game: {n} pieces", few)
        starters.append(offer(game, True, first))
        if few < len(pieces):
            wholes.append(
                offer(game, False, say("All {count}, for every way to play", count=len(pieces)))
            )
    hint = say("You need paper or thin card, and scissors.")
    which = Choice(say("What shall we print?"), starters + wholes, back, hint=hint)
    return which


def _choose_paper(
    data: Path, language: str, game: TableGame, starter: bool, back: Scene, leave: Scene
) -> Scene:
    def begin(paper: str, low_ink: bool) -> Scene:
        work = partial(_save, data, language, game, starter, paper, low_ink)
        return Working(say("Making the PDF"), work, partial(_saved, leave), back)

    answers = [
        Action(Label(f"{paper} low-ink" if low else paper, name, ink), partial(begin, paper, low))
        for paper, name in (("a4", "A4"), ("letter", say("US Letter")))
        for low, ink in ((False, say("In colour")), (True, say("Low ink: outlines on white")))
    ]
    return Choice(say("Which paper?"), answers, back)


def _save(
    data: Path, language: str, game: TableGame, starter: bool, paper: str, low_ink: bool
) -> Path:
    rules = presets(game)[0].rules
    if not starter:
        with suppress(StoreError), closing(Store(data, read_only=True)) as store:
            rules = suggested_rules(game, store.preferences)
    options = Options(paper, low_ink=low_ink, house_rules=rules, codes=True, starter=starter)
    folder = user_downloads_path() if user_downloads_path().is_dir() else Path.home()
    stem = f"mystery-table-{game.id}{'-starter' * starter}"
    names = (folder / f"{stem}{f'-{n}' * (n > 1)}.pdf" for n in count(1))
    path = next(name for name in names if not name.exists())
    try:
        write_output(path, game.pdf(data, options, translator_in(language, data)))
    except (Malformed, OSError) as error:
        raise Refused(str(error)) from error
    with suppress(webbrowser.Error, OSError):
        webbrowser.open(path.as_uri())
    return path


def _saved(back: Scene, path: Path) -> Scene:
    lines = (
        say("Print it at actual size, and cut from mark to mark."),
        say("It is saved as {file}", file=str(path)),
    )
    return Walkthrough([Notice(say("Ready to print"), lines, "notebook")], back)
