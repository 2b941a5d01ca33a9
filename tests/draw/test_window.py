from dataclasses import replace
from itertools import takewhile
from random import Random

import pygame
import pytest

from mystery_engine.dooing.cards import CHARACTER_KINDS, write_card
from mystery_engine.dooing.mystery.moves import Ask
from mystery_engine.match import Match
from mystery_engine.phrase import Translator
from mystery_hardware.desktop import Desktop
from mystery_hardware.events import Button
from mystery_table.decks import installed
from mystery_table.draw.pen import Pen
from mystery_table.draw.sprites import Sprites
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.service.loop import Loop
from mystery_table.store.games import Origin
from mystery_table.virtual.bot_games import play_out, seat_bots
from mystery_table.virtual.box import tag_on
from mystery_table.virtual.headless import HeadlessTable
from mystery_table.virtual.seats import Seats
from mystery_table.virtual.surround import SIZE, Figure, Held, SeatTab, Surround, paint_surround
from mystery_table.virtual.window import Window
from tests.boxed import STOCK

pytestmark = pytest.mark.filterwarnings("ignore:no fast renderer")
FIGURE = Figure(on_stand=True, lit=False)


def painted(surround, data):
    pen = Pen(pygame.Surface(SIZE), Translator(), Sprites(10**6), data, GAMES)
    return pen, {target: rect for rect, target in paint_surround(pen, surround)}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A table in a window, and a way to click things in it on a machine with slow frames."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    headless = HeadlessTable(tmp_path, Origin.VIRTUAL, Random(2))
    pygame.display.init()
    window = Window(headless.table, headless.bench, Desktop(), headless.clock, headless.events.put)
    loop = Loop(headless.table, window, headless.events, headless.clock)

    def click(surround, target, frames=10):
        loop.step()
        centre, place = painted(surround, tmp_path)[1][target].center, window.place
        spot = [place.topleft[n] + centre[n] * place.size[n] // SIZE[n] for n in (0, 1)]
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            pygame.event.post(pygame.Event(kind, button=pygame.BUTTON_LEFT, pos=spot))
        for _ in range(frames):
            loop.step()
            headless.clock.sleep(0.2)

    yield headless, click
    window.close()
    headless.close()
    pygame.display.quit()


def test_a_clicked_piece_is_tapped_however_slow_the_frames(desk):
    headless, click = desk
    surround = Surround.before_a_game(STOCK, FIGURE)
    click(surround, surround.hand[0])
    assert headless.table.screen.view.hint == "Scooby-Doo! Dominoes"


def test_a_click_within_one_slow_frame_presses_its_button(desk):
    headless, click = desk
    click(Surround.before_a_game(STOCK, FIGURE), Button.RIGHT)
    assert headless.table.screen.view.cursor == 1


def test_a_seat_handed_to_a_bot_plays(desk):
    headless, click = desk
    headless.do(headless.fingers.set_up("dooing", 2))
    game = headless.table.game
    surround = Surround.during(game.setup, Seats(game.match, game.uuid), FIGURE, over=False)
    click(surround, SeatTab(1, game.setup.name(1), bot=False), frames=40)
    assert game.match.steps


def test_a_card_that_was_installed_while_the_window_is_open_gets_its_sticker(desk):
    headless, click = desk
    cards = [*shipped_deck().values(), replace(shipped_deck()["npc-1"], id="npc-new")]
    installed.keep(headless.store.data, "deck.json", [*map(write_card, cards)])
    headless.do(headless.fingers.set_up("dooing", 2))
    click(Surround.before_a_game(STOCK, FIGURE), Button.UNDO, frames=0)
    assert headless.store.tags.find(tag_on("dooing", "npc-new").uid).piece == "npc-new"


def test_a_ghosts_tiles_are_clicked_face_down_from_the_pile_onto_its_mat(desk):
    headless, click = desk
    headless.do(headless.fingers.set_up("dominoes", 1))
    game = headless.table.game

    def surround():
        seats = Seats(game.match, game.uuid)
        seats.bots.clear()
        return Surround.during(game.setup, seats, FIGURE, over=False)

    click(surround(), SeatTab(2, "Boo", bot=False), frames=1)
    [(_, top)] = surround().spreads[-1].places
    click(surround(), top)
    assert [str(step.move) for step in game.match.steps] == [f"2 hold {top.piece.id}"]
    assert surround().spreads[0].places[:2] == (("1", top), ("2", None))
    assert top.face_down and top.piece not in [held.piece for held in surround().hand]


def test_every_card_in_a_hand_shows_its_name_and_who_may_play_it(tmp_path):
    cards = [card for card in shipped_deck().values() if card.kind not in CHARACTER_KINDS]
    for first in range(0, len(cards), 7):
        hand = tuple(Held("dooing", card) for card in cards[first : first + 7])
        pen, _ = painted(Surround("", hand, (), FIGURE), tmp_path)
        shown = {Translator()(one.text) for one in pen.written if not one.block.cut} | {""}
        for card in cards[first : first + 7]:
            assert {card.name, Translator()(card.foot)} <= shown


def test_a_name_is_typed_in_the_window_with_enter_straight_after(desk):
    headless, click = desk
    for key in "dominoes", "2", "names":
        headless.wait(1)
        headless.do(headless.fingers.choose(key))
    for letter in "emma\r":
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            pygame.event.post(pygame.Event(kind, key=ord(letter), unicode=letter))
    click(Surround.before_a_game(STOCK, FIGURE), Button.RIGHT)
    for key in "dad", "as-written":
        headless.do(headless.fingers.choose(key))
    assert headless.table.game.setup.name(1) == "Emma"


def test_bots_leave_the_unmasking_to_a_person_if_there_is_one():
    setup = seat_bots(GAMES["dooing"], 2, Random(1), {"ending": "mystery"})
    match = Match.start(setup)
    for move, _ in takewhile(lambda step: step[0].verb != "unmask", play_out(setup, "1")):
        match = match.then(move)
    seats = Seats(match, "1")
    assert not seats.bots_are_up
    assert "up to you" in str(Surround.during(setup, seats, FIGURE, over=False).caption)
    seats.bots.add(1)
    assert seats.bots_are_up


def test_a_person_may_press_before_a_bot_does(desk):
    headless, _ = desk
    headless.do(headless.fingers.set_up("dooing", 2))
    game = headless.table.game
    gesture = headless.fingers.make(game.setup.game, Ask(1, "npc-1", "npc-2"))
    while not headless.fingers.offers("1 ask npc-1 npc-2"):
        headless.wait(next(gesture))
    headless.wait(next(gesture) + 1)
    headless.do(headless.fingers.press(Button.OK))
    headless.do(gesture)
    assert len(game.position.turns) == 1
