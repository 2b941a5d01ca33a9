"""The property: what a check or a form accepts can be printed, played, saved, replayed and backed
up. `python -m tests.generated.many_seeds` tries it on many more seeds than the tests do."""

from contextlib import closing
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from random import Random

from werkzeug.security import generate_password_hash

from mystery_engine.game import Malformed
from mystery_engine.match import Match
from mystery_engine.record import replay
from mystery_table.backups.contents import own_files
from mystery_table.backups.restoring import restore_now, stage_restore
from mystery_table.backups.writing import write_backup
from mystery_table.cafe import access
from mystery_table.cafe.boxes.names import read_name
from mystery_table.cafe.house_rules import suggested_rules
from mystery_table.cafe.languages import LANGUAGES, translator_for
from mystery_table.cli.record_files import read_record_file
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.checking import table_sizes
from mystery_table.games.dooing.mystery.maker import unfit
from mystery_table.play.live_game import LiveGame
from mystery_table.printing.options import Options
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged
from mystery_table.virtual.bot_games import SECONDS_PER_MOVE, seat_bots
from mystery_table.virtual.headless import HeadlessTable
from mystery_table.virtual.seats import Seats
from mystery_table.web.app import make_app
from tests.bots.settled import settled
from tests.boxed import bind
from tests.generated import inputs
from tests.web.cafe import PASSWORD, STAFF_PAGES
from tests.web.conftest import Visitor

# The game, and the rules that are not left to chance.
WAYS = {
    "printed": ("dooing", {"ending": "accusation"}),
    "timed": ("dooing", {"ending": "timed", "minutes": "15"}),
    "mystery": ("dooing", {"ending": "mystery"}),
    "trusted": ("dominoes", {}),
    "known": ("dominoes", {"hands": "known"}),
}


def try_out(way: str, seed: int, folder: Path, *, moves: int, printed: int | None) -> Match:
    """`printed` is how many pieces are, if not the whole PDF."""
    (game_id, rules), dice, data = WAYS[way], Random(f"{way}/{seed}"), folder / "data"
    game = GAMES[game_id]
    _install(game, way, dice, folder, data)
    with closing(Store(data)) as store:
        staff = _staff(store)
        _fill_in_the_forms(staff, store, game, dice)
        pieces = list(game.piece_set.installed(data))
        only = tuple(dice.sample(pieces, printed)) if printed else ()
        layout = dice.choice(["faces", "backs", "fold"])
        options = Options(dice.choice(["a4", "letter"]), layout, dice.random() < 0.5, only)
        assert game.pdf(data, options, translator_for(store)).startswith(b"%PDF")
        _seat(store, game, suggested_rules(game, store.preferences) | rules, dice, str(seed))
        match = _play(data, dice, str(seed), moves)
        saved = store.games.latest()
        for page in "/", f"/games/{saved.uuid}", f"/games/{saved.uuid}/record", "/rules":
            assert staff.get(page).status_code == 200, page
        for page in (*STAFF_PAGES, f"/games/{saved.uuid}") if printed is None else ():
            assert staff.get(f"/staff{page}").status_code == 200, page
    (folder / "a.game").write_bytes(saved.record.encode())
    again = replay(read_record_file(folder / "a.game"))
    assert again.refusal is None and again.match.entries == match.entries
    assert again.match.position.scores == match.position.scores
    assert again.match.setup.pieces == game.piece_set.installed(data)
    assert again.match.setup.players == match.setup.players
    _move_to_a_new_card(data, folder, saved, match)
    return match


def _install(game, way, dice, folder, data):
    """The first generated file that passes the check, and that this way can be played with."""
    for tries in count():
        assert tries < 200, "the check accepts nothing"
        make = inputs.deck if game.id == "dooing" else inputs.pictures
        try:
            found = game.piece_set.sheet.install(data, make(dice, folder))
        except Malformed:
            continue
        if not found.problems and not (way == "mystery" and any(unfit(found.pieces))):
            return


def _staff(store):
    store.preferences.set(access.PASSWORD_HASH, generate_password_hash(PASSWORD, "scrypt:256:8:1"))
    app = make_app(store.data, Link(store.data), GAMES)
    app.testing = True
    staff = Visitor(app)
    staff.log_in()
    return staff


def _fill_in_the_forms(staff, store, game, dice):
    form = {f"{game.id}.{one.name}": dice.choice(one.choices) for one in game.switches}
    form |= {"language": dice.choice(list(LANGUAGES)), "volume": dice.choice(["0", "100"])}
    form |= {"name": inputs.words(dice, 40), "user": inputs.words(dice, 200)}
    assert staff.send("/settings", **form, password=inputs.words(dice, 200)).status_code == 200
    try:
        box = read_name(inputs.words(dice, 40), ())
    except Malformed:
        return
    piece = dice.choice(list(game.piece_set.installed(store.data)))
    bind(store.tags, {"04A1B2C3": Tagged(box, game.id, piece)})


def _seat(store, game, rules, dice, seed):
    pieces = game.piece_set.installed(store.data)
    size = dice.choice(table_sizes(pieces) if game.id == "dooing" else game.seats)
    setup = seat_bots(game, size, dice, rules, pieces)
    names = (f"{inputs.words(dice, 11)}{seat - 1}" for seat in setup.seats)
    setup = replace(setup, players=tuple(replace(one, name=next(names)) for one in setup.players))
    LiveGame.begin(store.games, setup, Origin.DEMO, None, settled(setup, seed))


def _play(data, dice, seed, moves):
    """Through the simulated chip and the painter, with a restart half way."""
    size = dice.choice([(320, 240), (240, 320), (800, 480)])
    for some in moves // 2, moves // 2:
        with closing(HeadlessTable(data, Origin.DEMO, dice, size)) as table:
            game = table.table.game
            assert game, "the game was not resumed"
            seats = Seats(game.match, seed)
            for _ in islice(iter(lambda game=game: game.position.over, True), some):
                seats.follow(before := game.match)
                table.wait(SECONDS_PER_MOVE)
                if game.match is before:
                    table.do(table.fingers.make(game.setup.game, move := seats.next_move()))
                    assert game.match is not before, f"'{move}' was not taken"
            table.do(table.fingers.read_on())
            if game.position.over:
                break
    return game.match


def _move_to_a_new_card(data, folder, saved, match):
    write_backup(data, folder / "table.zip")
    with (folder / "table.zip").open("rb") as file:
        stage_restore(new := folder / "new", file)
    restore_now(new)
    assert own_files(new) == own_files(data)
    assert all((new / one).read_bytes() == (data / one).read_bytes() for one in own_files(new))
    with closing(Store(new)) as store:
        assert store.games.latest() == saved
        resumed = LiveGame(store.games, saved, GAMES[saved.game])
        assert resumed.position.scores == match.position.scores
