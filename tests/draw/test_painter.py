import gc
import re
import weakref
from argparse import Namespace
from dataclasses import replace

import pygame
import pytest

from mystery_engine.dominoes import tiles
from mystery_engine.match import Match, Undo
from mystery_engine.phrase import Translator
from mystery_engine.record import read_entry, read_record
from mystery_hardware.events import Button, Hold, Press
from mystery_table.cli import screens as command
from mystery_table.decks.installed import PICTURES, keep, keep_image
from mystery_table.draw.layout import SIZES
from mystery_table.draw.running import RUN_SECONDS
from mystery_table.draw.sprites import Sprites
from mystery_table.games.catalog import GAMES
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action
from mystery_table.views import Board, Menu, Note, Outcome, Page, Pick, Pin, Screen, Target
from tests import examples

ENGLISH = Translator()
SMALL = SIZES[0]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def touches(painter, step=8):
    spots = ((x, y) for x in range(0, painter.area.w, step) for y in range(0, painter.area.h, step))
    return set(map(painter.touched, spots)) - {None}


def words(painter):
    return [ENGLISH(one.text) for one in painter.written]


def board(header, *lines):
    match = Match.start(read_record(header, lambda _: examples.DECK, GAMES).setup)
    for line in lines:
        match = match.then(read_entry(line, match.setup))
    return Screen(Board(match, ""), {})


def test_every_button_and_the_menu_can_be_touched(screens, easel):
    painter = easel(SMALL)[1]
    for name, screen in screens.items():
        painter.paint(screen, ENGLISH, 0)
        found = touches(painter, 16)
        if isinstance(screen.view, Target):
            assert found == {Pick("touch")}, name
            continue
        assert {one.button for one in found if isinstance(one, Press)} == set(screen.buttons), name
        assert (Hold(Button.UNDO) in found) == screen.has_menu, name
        if isinstance(menu := screen.view, Menu):
            assert Pick(menu.items[max(0, menu.cursor)].key) in found, name
        if isinstance(screen.view, Pin):
            assert {Pick(str(digit)) for digit in range(10)} <= found


def long_menu(screens):
    menu = screens["worst-every-card"].view
    answers = [Action(item, lambda: None) for item in menu.items]
    return Choice(menu.title, answers, None, cursor=menu.cursor)


def show(painter, scene):
    buttons = {button: action.label for button, action in scene.actions().items()}
    painter.paint(Screen(scene.view(), buttons), ENGLISH, 0)


def test_a_finger_reaches_all_of_a_long_menu(screens, easel):
    painter, scene, found = easel()[1], long_menu(screens), set()
    for _ in range(30):
        show(painter, scene)
        found |= touches(painter, 40)
        scene.on_page(painter.touched((775, 390)).page)
    assert {Pick(item.key) for item in scene.view().items} <= found


def test_a_button_that_chooses_unseen_is_never_offered(screens, easel):
    painter, scene = easel()[1], long_menu(screens)
    show(painter, scene)
    assert painter.touched((480, 450)) == Press(Button.OK)
    scene.on_page(painter.touched((775, 390)).page)
    show(painter, scene)
    assert painter.touched((480, 450)) is None


@pytest.mark.parametrize(
    "name",
    [
        "worst-dooing-long-chase",
        "worst-dooing-trap",
        "worst-dooing-caught",
        "worst-dooing-accuse",
        "worst-dominoes-scores",
        "mystery-unmasking",
        "worst-dooing-chart",
        "worst-dominoes-figure-passes",
        "idle-attract",
    ],
)
def test_a_motion_comes_to_rest_on_the_calm_picture(screens, easel, name):
    (surface, painter), (still, calm) = easel(SMALL), easel(SMALL)
    calm.paint(replace(screens[name], calm=True), ENGLISH, 0)
    assert not calm.moving
    frames = set()
    for tenth in range(round(RUN_SECONDS * 10) + 1):
        painter.paint(screens[name], ENGLISH, tenth / 10)
        frames.add(pixels(surface))
    assert len(frames) >= 5
    assert pixels(surface) == pixels(still)
    assert not painter.moving and not painter.paint(screens[name], ENGLISH, 99)


def test_nothing_flashes(screens, easel):
    surface, painter = easel(SMALL)
    for name in "worst-dooing-trap", "worst-dooing-scores", "worst-dominoes-figure-passes":
        lights = []
        for frame in range(80):
            painter.paint(screens[name], ENGLISH, frame / 30)
            lights.append(sum(pygame.transform.average_color(surface)[:3]) / 765)
        assert max(lights) - min(lights) < 0.1, name


def test_a_move_is_played_once_and_a_new_one_cuts_it_short(screens, easel):
    painter, chase = easel(SMALL)[1], screens["worst-dooing-long-chase"]
    painter.paint(screens["worst-dooing-trap"], ENGLISH, 0)
    assert painter.paint(chase, ENGLISH, 0.1) and painter.moving
    painter.paint(replace(chase, note=Note("Hello")), ENGLISH, 9)
    assert not painter.moving
    painter.paint(screens["dooing-menu"], ENGLISH, 10)
    painter.paint(chase, ENGLISH, 11)
    assert not painter.moving
    undone = replace(chase.view, match=chase.view.match.then(Undo()))
    painter.paint(replace(chase, view=undone, outcome=Outcome(took_back=True)), ENGLISH, 12)
    assert not painter.moving


def test_a_dim_screen_is_dark_and_still(screens, easel):
    surface, painter = easel(SMALL)
    painter.paint(replace(screens["idle-attract"], dim=True), ENGLISH, 0)
    assert max(pixels(surface)) <= 80 and not painter.moving


def test_a_chase_spells_out_its_sum_and_its_stake(screens, easel):
    painter, screen = easel(SMALL)[1], screens["worst-dooing-long-chase"]
    position = screen.view.match.position
    [scored] = position.happened
    painter.paint(screen, ENGLISH, 0)
    effects = "".join(f"{by:+}" for _, by in scored.effects)
    shown = "".join(words(painter)).replace("\N{MINUS SIGN}", "-")
    assert f"{scored.base}+{scored.count}{effects}={scored.points}" in shown
    assert f"Next card+{scored.count + 1 + sum(by for _, by in scored.effects)}" in shown


def test_the_figures_worth_is_shown_as_a_sum(screens, easel):
    painter, screen = easel(SMALL)[1], screens["worst-dominoes-scores"]
    position = screen.view.match.position
    painter.paint(screen, ENGLISH, 0)
    assert f"{position.tiles[position.figure - 1]}\N{MINUS SIGN}2" in words(painter)


def test_pictures_only_has_no_letters(screens, easel):
    painter = easel()[1]
    views = {name: one for name, one in screens.items() if getattr(one.view, "pictures_only", 0)}
    assert len(views) > 5
    for name, screen in views.items():
        painter.paint(screen, ENGLISH, 0)
        if getattr(screen.view, "page", None) is not Page.TAKE_HOME:
            assert not any(letter.isalpha() for letter in "".join(words(painter))), name


def test_an_owners_picture_is_drawn_and_a_damaged_one_is_survived(easel, tmp_path):
    image = pygame.Surface((40, 30))
    image.fill((1, 200, 3))
    pygame.image.save(image, tmp_path / "own.png")
    screen = board(examples.DOMINOES, "1 play van-van")
    for png, drawn in ((tmp_path / "own.png").read_bytes(), True), (b"not a picture", False):
        keep(tmp_path, PICTURES, [{"id": "van", "art": keep_image(tmp_path, png)}])
        surface, painter = easel()
        painter.paint(screen, ENGLISH, 0)
        green = pygame.mask.from_threshold(surface, (1, 200, 3), (4, 4, 4)).count()
        assert (green > 5000) == drawn


def test_a_dominos_picture_replaces_no_emblem_but_the_tiles(screens, easel, tmp_path):
    image = pygame.Surface((40, 40))
    image.fill((1, 200, 3))
    pygame.image.save(image, tmp_path / "own.png")
    art = keep_image(tmp_path, (tmp_path / "own.png").read_bytes())
    keep(tmp_path, PICTURES, [{"id": one, "art": art} for one in tiles.PICTURES])
    surface, painter = easel((320, 240))

    def is_drawn(screen):
        painter.paint(replace(screen, calm=True), ENGLISH, 0)
        return pygame.mask.from_threshold(surface, (1, 200, 3), (4, 4, 4)).count() > 0

    others = [name for name in screens if name.startswith(("dooing", "idle"))]
    assert [name for name in others if is_drawn(screens[name])] == []
    assert not is_drawn(screens["ghost-mat"])
    assert is_drawn(screens["dominoes-which-tile"])
    assert is_drawn(screens["dominoes-play"])


def test_no_screen_shows_a_guest_the_id_of_a_rule(screens, easel):
    painter = easel((320, 240))[1]
    guests = [one for one in screens.values() if one.note]
    guests += [one for name, one in screens.items() if "how-to-play" in name]
    assert any(one.note and one.note.rule for one in guests)
    for screen in guests:
        painter.paint(screen, ENGLISH, 0)
        assert not re.search(r"\b[CDM][0-9]+\b", " ".join(words(painter)))


def test_kept_pictures_stay_within_their_budget():
    sprites = Sprites(50_000)
    for side in range(20, 120):
        assert sprites.picture("owl", side) is sprites.picture("owl", side)
        sprites.pack_new()
        assert sprites.pixels <= 50_000


def test_a_picture_that_had_to_make_room_comes_back_without_being_drawn(monkeypatch):
    sprites = Sprites(100_000)
    first = sprites.picture("owl", 100)
    for side in range(101, 111):
        sprites.pack_new()
        sprites.picture("bat", side)
    monkeypatch.delattr(pygame.image, "load_sized_svg")
    again = sprites.picture("owl", 100)
    assert again is not first
    assert pygame.image.tobytes(again, "RGBA") == pygame.image.tobytes(first, "RGBA")


def test_a_hurried_frame_draws_no_picture_twice_and_is_then_made_sharp(screens, easel, monkeypatch):
    board, choice = (
        replace(screens[f"mystery-{one}"], calm=True) for one in ("townview", "bribing")
    )
    (wanted, unhurried), (surface, painter) = easel(SMALL), easel(SMALL)
    unhurried.paint(choice, ENGLISH, 0)
    painter.paint(board, ENGLISH, 0)
    with monkeypatch.context() as patch:
        patch.delattr("mystery_table.draw.sprites._picture")
        assert painter.paint(choice, ENGLISH, 0, hurry=True)
    assert words(painter) == words(unhurried)
    assert surface.get_buffer().raw != wanted.get_buffer().raw
    assert not painter.sharpen(lambda: False)
    assert painter.sharpen(lambda: True) and painter.paint(choice, ENGLISH, 0)
    assert surface.get_buffer().raw == wanted.get_buffer().raw
    assert not painter.sharpen(lambda: True) and not painter.paint(choice, ENGLISH, 0)


def test_a_screen_lets_go_of_its_pictures_when_the_next_one_comes(screens, easel):
    painter = easel(SMALL)[1]
    gc.disable()
    try:
        painter.paint(screens["dooing-chase"], ENGLISH, 0)
        assert painter.moving
        pen = weakref.ref(painter._pen)
        painter.paint(screens["staff-staff-menu"], ENGLISH, 0)
        assert pen() is None
    finally:
        gc.enable()


def test_the_command_writes_every_size_and_an_index(screens, tmp_path, monkeypatch):
    few = {name: screens[name] for name in ("dooing-chase", "staff-staff-menu")}
    monkeypatch.setattr(command, "real_screens", lambda language: few)
    monkeypatch.setattr(command, "worst_screens", dict)
    assert command.run(Namespace(dir=tmp_path / "new", language="en")) == 0
    index = (tmp_path / "new" / "index.html").read_text()
    for width, height in SIZES:
        for name in few:
            file = f"{width}x{height}/{name}.png"
            assert file in index
            assert pygame.image.load(tmp_path / "new" / file).get_size() == (width, height)
