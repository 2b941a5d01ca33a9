import re
from dataclasses import replace
from gettext import NullTranslations
from random import Random
from types import SimpleNamespace

import pytest

from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.art import fonts
from mystery_table.cafe.languages import LANGUAGES, translator_in
from mystery_table.draw.layout import SIZES
from mystery_table.draw.lettering import fit, tidy
from mystery_table.gallery.faults import faults_of
from mystery_table.table.help import how_to_play
from mystery_table.views import Board, Label, Menu, Note, Notice, Screen


class LongWinded(NullTranslations):
    """Each word grows by up to two fifths, as it might in German."""

    def gettext(self, message):
        return re.sub(
            r"(?<![{\w])[A-Za-z]+", lambda w: w[0] + "üngskeit"[: len(w[0]) * 2 // 5], message
        )

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


def faults(painter, screens, translator):
    return [
        (name, fault) for name in screens for fault in faults_of(painter, screens[name], translator)
    ]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.usefixtures("blank_emblems")
def test_no_text_is_cut_or_overlaps(screens, easel, size):
    assert faults(easel(size)[1], screens, Translator()) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["dooing", "dominoes"])
def test_every_page_of_the_rules_fits_the_smallest_screen(screens, easel, tmp_path, game, language):
    playing = SimpleNamespace(game=screens[f"worst-{game}-play"].view.match)
    contents, pages = how_to_play(playing, None), {}
    for item in contents.view().items[1:]:
        scene = contents.on_pick(item.key)
        while isinstance(page := scene.view(), Notice):
            pages[item.key, len(pages)] = Screen(page, {})
            scene = scene.actions()[Button.OK].do() or scene
    assert len(pages) > 10
    assert faults(easel(SIZES[0])[1], pages, translator_in(language, tmp_path)) == []


@pytest.mark.usefixtures("blank_emblems")
def test_a_wordier_language_fits_the_smallest_screen(screens, easel):
    assert faults(easel(SIZES[0])[1], screens, Translator(LongWinded())) == []


@pytest.mark.parametrize("size", [(640, 480), (1024, 600)])
def test_other_sizes_are_laid_out_too(screens, easel, size):
    worst = {name: screen for name, screen in screens.items() if name.startswith("worst")}
    assert faults(easel(size)[1], worst, Translator()) == []


def test_text_that_cannot_fit_is_reported(easel):
    screen = Screen(Notice("Far too long " * 40), {})
    [fault] = faults_of(easel(SIZES[0])[1], screen, Translator())
    assert "is cut" in fault


def test_whose_move_is_the_largest_and_every_count_is_shown(screens, easel):
    painter = easel(SIZES[0])[1]
    for name, screen in screens.items():
        board = screen.view
        if isinstance(board, Board) and not board.pictures_only and board.match.position.turn:
            position = board.match.position
            painter.paint(screen, Translator(), 0)
            largest = max(painter.written, key=lambda one: one.block.size)
            assert largest.text == position.setup.name(position.turn), name
            counts = getattr(position, "tiles", position.scores)
            counts = () if position.setup.game.cooperative else counts
            assert set(map(str, counts)) <= {one.text for one in painter.written}, name


def test_words_wrap_before_they_shrink_and_shrink_before_they_break():
    assert fit("Zug beenden", fonts.BOLD, 80, 50, 18, 10).lines == ("Zug", "beenden")
    shrunk = fit("Verfolgungsjagd", fonts.BOLD, 90, 50, 18, 10)
    assert shrunk.lines == ("Verfolgungsjagd",) and shrunk.size < 18
    broken = fit("Verfolgungsjagd", fonts.BOLD, 50, 50, 18, 10)
    assert "".join(broken.lines).replace("-", "") == "Verfolgungsjagd" and not broken.cut


def test_an_accent_typed_apart_joins_its_letter():
    assert tidy("Zoe\u0308\x00\n") == "Zoë"


def test_any_words_on_any_screen_are_drawn_without_an_error(screens, easel):
    dice = Random(1)
    odd = ["", " ", "\u0301", "\x00", "\ud800", "👻", "漢字", "W" * 3000, "a " * 900, "{x}", "-"]
    for size in (160, 128), (240, 320), (333, 241), (1280, 300):
        painter = easel(size)[1]
        for screen in dice.sample(list(screens.values()), 12):
            noted = replace(screen, note=Note(*dice.sample(odd, 2)), alert=dice.choice(odd))
            assert painter.paint(noted, Translator(), 0)
        items = tuple(Label(one, one, dice.choice(odd), "no-such-emblem") for one in odd)
        assert painter.paint(Screen(Menu(dice.choice(odd), items, 3), {}), Translator(), 0)
        assert painter.paint(Screen(Menu("", (), 0), {}), Translator(), 0)
        assert painter.paint(Screen(Notice(dice.choice(odd), tuple(odd)), {}), Translator(), 0)
