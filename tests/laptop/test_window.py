"""The window for real pieces. Only the video driver and the webcam are stand-ins."""

import socket
import webbrowser
from contextlib import ExitStack, closing, contextmanager
from random import Random
from types import SimpleNamespace

import pygame
import pytest
from pypdfium2 import PdfDocument

from mystery_hardware.clock import VirtualClock
from mystery_hardware.desktop import Desktop
from mystery_hardware.simulated.camera import Placed, Pose
from mystery_table.cafe import access
from mystery_table.cafe.languages import LANGUAGE
from mystery_table.cli import main
from mystery_table.decks.codes import code_of
from mystery_table.games.catalog import GAMES
from mystery_table.laptop import phones, printing, usb_readers
from mystery_table.laptop import window as laptop
from mystery_table.laptop.asking import Asking, Way
from mystery_table.laptop.decks import use_shipped_in
from mystery_table.laptop.picker import Picked, Tab
from mystery_table.service.loop import Events, Loop
from mystery_table.store.store import Store
from mystery_table.views import Result, Tone
from mystery_table.virtual.box import tag_on
from tests.laptop.family import Family, PostedEvents
from tests.laptop.webcam import Webcam, printed

pytestmark = pytest.mark.usefixtures("blank_emblems")


@pytest.fixture
def desktop(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.display.init()
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768)])
    yield Desktop()
    pygame.display.quit()


@pytest.fixture
def sit(desktop, tmp_path, monkeypatch):
    """Opens the window in one way. Readers are polled between frames, on virtual time."""
    clock, events, cameras = VirtualClock(), Events(), []
    webcam = Webcam(monkeypatch, clock.now)

    @contextmanager
    def polled(camera):
        cameras.append(camera)
        yield

    monkeypatch.setattr(laptop, "polling", polled)
    monkeypatch.setattr(usb_readers, "polling", lambda _: ExitStack())

    def sit(way, painting=True):
        store = stack.enter_context(closing(Store(tmp_path)))
        table = laptop.laptop_table(store, way, Random(1), clock.now(), None)
        window = laptop.LaptopWindow(table, way, desktop, clock, events.put, main)
        stack.callback(window.close)
        loop, family = Loop(table, window, events, clock), Family(table, window, way, webcam)
        if not painting:
            monkeypatch.setattr(loop.painter, "paint", lambda *_: False)

        def do(gesture):
            for seconds in gesture:
                steps = round(seconds * 15) if cameras else 1
                loop.step()
                for _ in range(steps):
                    clock.sleep(seconds / steps)
                    for camera in cameras:
                        camera.poll()
                loop.step()
                window.poll()
                clock.sleep(0.1 * (way is Way.USB))

        family.do, family.store = do, store
        do([0.2])
        return family

    with ExitStack() as stack:
        yield sit


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_takes_one_or_two_clicks_a_piece(sit, game):
    family = sit(Way.PICKER, painting=False)
    family.do(family.play(game, 2))
    assert isinstance(family.look().view, Result)
    assert family.pieces <= family.clicks <= 2 * family.pieces
    assert not family.webcam.started and not family.store.tags.boxes()


def test_a_double_click_is_one_piece(sit):
    family = sit(Way.PICKER, painting=False)
    family.do(family.set_up("dominoes", 2))
    family.do(family.click(Tab("fred")))
    wrong = Picked(code_of("dominoes", GAMES["dominoes"].piece_set, "fred-van"))
    heard, family.table.handle = [], lambda event: heard.append(event) or family.table.tick(0)
    family.do([*family.click(wrong), *family.click(wrong)])
    assert len(heard) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_reader_that_types_on_a_french_layout_is_learnt_tags_and_plays(sit, game):
    family = sit(Way.USB, painting=False)
    family.do(family.set_the_reader_up())
    family.do(family.tag(f"tag {game}"))
    first = next(iter(GAMES[game].piece_set.shipped()))
    assert family.store.tags.find(tag_on(game, first).uid).piece == first
    family.do(family.choose("done"))
    family.do(family.play(game, 2))
    assert isinstance(family.look().view, Result)


@pytest.mark.parametrize(
    "spell", [lambda uid: f"0x{uid}\n", lambda uid: bytes.fromhex(uid).hex(":")]
)
def test_a_readers_keys_press_no_button_and_only_the_starter_is_asked_for(sit, spell):
    family = sit(Way.USB, painting=False)

    def tap(game, piece):
        family.inputs.type(spell(tag_on(game, piece).uid))
        return [0.3, 0.3, 0.4, *[0.1] * 3]

    family.tap = tap
    family.do(family.set_the_reader_up())
    family.do(family.choose("starter dooing"))
    family.do(tap("dooing", "npc-1"))
    assert family.look().view.progress == (1, 36)
    assert family.store.tags.find(tag_on("dooing", "npc-1").uid).piece == "npc-1"


def test_a_ghosts_tile_is_counted_and_the_window_looks_the_same_whichever_it_is(sit, desktop):
    family = sit(Way.CAMERA)

    def panel():
        place = family.window.screen_place
        side = (place.right, place.top, desktop.area.w - place.right, place.h)
        return pygame.image.tobytes(desktop.surface.subsurface(side), "RGB")

    before, empty = panel(), family.do([0.2]) or panel()
    assert before != empty, "between games the camera's own picture is shown"
    family.webcam.get_image, filming = lambda: pygame.Surface((64, 36)), family.webcam.get_image
    family.do(family.set_up("dominoes", 1))
    family.webcam.get_image, colours = filming, []
    for tile in "scooby-scooby", "van-ghost":
        family.webcam.held = [Placed(printed("dominoes", tile), Pose())]
        family.do([0.4])
        assert tile in family.table.game.match.last_step.move.tile
        colours.append(panel())
    # The mark may be a pixel or two apart, and nothing else may differ.
    assert sum(a != b for a, b in zip(*colours, strict=True)) < 1500
    family.window.close()
    assert not family.webcam.on


def test_a_missing_camera_is_explained_and_pieces_can_be_picked(sit, monkeypatch):
    monkeypatch.setattr(pygame.camera, "list_cameras", list)
    family = sit(Way.CAMERA, painting=False)
    assert "No camera: plug one in" in [str(one.text) for one in family.window.pen.written]
    family.do(family.set_up("dominoes", 2))
    family.do(family.use("pick"))
    family.do(family._pick("dominoes", "fred-van"))
    assert family.look().note.tone is Tone.REFUSED, "only a double opens"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("size", [(880, 520), (1280, 660)])
def test_no_word_beside_the_screen_is_cut(sit, tmp_path, desktop, language, size):
    assert desktop.area.size == (1280, 660)
    with closing(Store(tmp_path)) as store:
        store.preferences.set(LANGUAGE, language)
    pygame.display.set_mode(size)
    family = sit(Way.PICKER, painting=False)
    family.do(family.set_up("dooing", 2))
    for tab in [one for _, one in family.window.targets if isinstance(one, Tab)]:
        family.do(family.click(tab))
        assert not [one.text for one in family.window.pen.written if one.block.cut]


def test_the_pages_open_with_one_click_and_close_with_the_window(sit, monkeypatch):
    started = []

    def process(target, args, daemon):
        started.append(args[1])
        names = "start", "is_alive", "terminate", "join"
        return SimpleNamespace(**dict.fromkeys(names, lambda *_: True))

    monkeypatch.setattr(
        phones.multiprocessing, "get_context", lambda _: SimpleNamespace(Process=process)
    )
    monkeypatch.setattr(access, "own_addresses", lambda: ["192.168.1.7"])
    family = sit(Way.PICKER, painting=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(access, "PORT", access.Preference("pages.port", taken.getsockname()[1]))
        family.do(family.use("phones"))
        family.do(family.use("phones"))
    [[_, _, port, *_]] = started
    assert (
        family.look().view.qr == f"http://192.168.1.7:{port}/" and int(port) != access.PORT.default
    )
    family.window._phones._server.is_alive = lambda: False
    family.do([0.1])
    assert family.look().note.tone is Tone.TROUBLE and family.offers("dominoes")
    family.window.close()
    assert not access.is_open(family.store.preferences)


def test_the_first_question_prints_a_starter_and_remembers_the_answer(
    desktop, tmp_path, monkeypatch
):
    opened, keys, webcam = [], PostedEvents(), Webcam(monkeypatch, lambda: 0)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(printing, "user_downloads_path", lambda: tmp_path)
    (earlier := tmp_path / "mystery-table-dominoes-starter.pdf").write_text("mine")
    asking = Asking(tmp_path / "data", desktop, VirtualClock())

    def choose(key):
        asking.step()
        keys.click(
            next(
                r for r, one in asking.painter._pen.targets if getattr(one, "key", "") == key
            ).center
        )
        asking.step()

    for key in "language", "print", "dominoes starter", "letter":
        choose(key)
    asking.scene.result.result(30)
    asking.step()
    pdf = PdfDocument(path := tmp_path / "mystery-table-dominoes-starter-2.pdf")
    assert opened == [path.as_uri()] and earlier.read_text() == "mine"
    assert len(pdf) == 2 and "Dobla la figura" in pdf[1].get_textpage().get_text_range()
    keys.key("RETURN")
    choose("camera")
    assert asking.run() is Way.CAMERA
    again = Asking(tmp_path / "data", desktop, VirtualClock())
    assert again.scene.view().items[again.scene.view().cursor].key == "camera"
    assert again.way is None and not webcam.started


def test_the_shipped_cards_follow_the_language_and_an_owners_do_not(tmp_path):
    cards = GAMES["dooing"].piece_set

    def suspect_in(language):
        use_shipped_in(language, tmp_path)
        return cards.installed(tmp_path)["npc-1"].name

    english = cards.shipped()["npc-1"].name
    assert suspect_in("es") != english == suspect_in("en")
    (own := tmp_path / "own.csv").write_bytes(
        cards.sheet.template().replace(english.encode(), b"Gran")
    )
    cards.sheet.install(tmp_path, own)
    assert suspect_in("es") == suspect_in("en") == "Gran"
