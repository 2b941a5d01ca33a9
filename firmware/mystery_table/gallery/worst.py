"""The screens that are hardest to fit: full tables, long names, three digits, long remarks."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from mystery_engine.match import Match
from mystery_engine.moves import Adjust, Leave
from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.gallery.tour import moment_of
from mystery_table.games.catalog import GAMES
from mystery_table.games.table_game import TableGame
from mystery_table.views import (
    Attract,
    Board,
    Label,
    Menu,
    Note,
    Notice,
    Page,
    Result,
    Screen,
    Tone,
)
from mystery_table.virtual.bot_games import play_out, seat_bots

NAMES = (
    "Maximiliane",
    "Zoë",
    "Dvořák",
    "Ångström",
    "Nguyễn Thị",
    "Łukasz",
    "Ελένη",
    "Дмитрий",
    "José María",
    "Wilhelmina",
)
_BUTTONS = {
    Button.LEFT: Label("previous", say("Previous")),
    Button.RIGHT: Label("next", say("Next")),
    Button.OK: Label("choose", say("Choose")),
    Button.UNDO: Label("undo", say("Undo"), "Maximiliane: Sudden Musical Number"),
}
_ALERT = say("The reader is not answering. Hold UNDO to choose pieces by hand.")
_REFUSAL = Note(
    say(
        "{card} is not for {who}: it is for {names}.",
        card="Tea Trolley Derby",
        who=NAMES[0],
        names="Madame Presto / Boom-Boom Bev / Chef Gumbo / Captain Loop",
    ),
    say("{who} may play a Chase card, or choose No card.", who=NAMES[0]),
    Tone.REFUSED,
    "C10",
)


def worst_screens() -> dict[str, Screen]:
    cases = [*(case for game in GAMES.values() for case in _game(game)), *_lists()]
    return {f"worst-{name}": screen for name, screen in cases}


def _game(game: TableGame) -> Iterator[tuple[str, Screen]]:
    """Yields a full table's last screen of each kind, since the board fills up as it goes."""
    setup = seat_bots(game, game.seats[-1], Random(5))
    players = (replace(one, name=name) for one, name in zip(setup.players, NAMES, strict=False))
    match = Match.start(setup := replace(setup, players=tuple(players)))
    for seat in setup.seats if game.highest_wins else ():
        match = match.then(Adjust(seat, 200))
    moments = {}
    for move, _ in play_out(setup, "worst"):
        moments[moment_of(match)] = match
        match = match.then(move)
    prompt = say("Draw until you hold six. Tap each card that you play.")
    for moment, then in moments.items():
        board = Board(then, prompt, banner=say("Last round!"))
        yield f"{game.id}-{moment}", Screen(board, _BUTTONS, has_menu=True)
    busiest = moments.get("chase") or moments["play"]
    board = Board(busiest.then(Leave(setup.seats[-1])), prompt)
    yield f"{game.id}-refusal-and-fault", Screen(board, _BUTTONS, _REFUSAL, _ALERT, has_menu=True)
    tally = tuple(12 - seat for seat in setup.seats)
    for page in Page:
        result = Result(match, tally, "0" * 36, "2025-10-31 21:30:00", 5400, page)
        yield (
            f"{game.id}-{page.name.lower().replace('_', '-')}",
            Screen(result, _BUTTONS, has_menu=True),
        )


def _lists() -> Iterator[tuple[str, Screen]]:
    pieces = GAMES["dooing"].piece_set
    deck = pieces.shipped()
    cards = (label for group in pieces.groups_in_play([*deck.values()]) for label, _ in group.items)
    title = say("Who is accused?")
    yield "every-card", Screen(Menu(title, tuple(cards), 60), _BUTTONS)
    names = tuple(Label(name, name) for name in NAMES)
    hint = say("Choose, or tap one of their character cards.")
    yield "question", Screen(Menu(title, names, 9, hint, deck["bribe-18"]), _BUTTONS)
    hands = tuple(f"{name}: Madame Presto, Boom-Boom Bev" for name in NAMES)
    yield "ten-lines", Screen(Notice(say("Take your character cards"), hands, "gang"), _BUTTONS)
    for name, piece in (
        ("card", deck["place-2"]),
        ("tile", GAMES["dominoes"].piece_set.shipped()["shaggy-daphne"]),
    ):
        notice = Notice(say("Now tap the Bribe"), (hint,), piece=piece, progress=(117, 119))
        yield name, Screen(notice, _BUTTONS, Note(say("That one is counted."), tone=Tone.GOOD))
    link = "http://192.168.100.200:8080/"
    record = say("{game}: quickest win", game=GAMES["dominoes"].title)
    records = (Label("record", record, "120:00", "star"),) * 4
    hint = say("Press a button, or tap any card or tile.")
    attract = Attract(say("Got a mystery to solve?"), hint, records, link)
    yield "attract", Screen(attract, _BUTTONS, alert=_ALERT, has_menu=True)
    yield "link", Screen(Notice(say("Follow on your phone"), (link,), qr=link), _BUTTONS)
