import pygame
import pytest

from mystery_table.draw.painter import Painter
from mystery_table.gallery.tour import real_screens
from mystery_table.gallery.worst import worst_screens
from mystery_table.games.catalog import GAMES


@pytest.fixture(scope="session")
def screens():
    return real_screens() | worst_screens()


@pytest.fixture
def easel(tmp_path):
    def make(size=(800, 480)):
        surface = pygame.Surface(size, 0, 32)
        return surface, Painter(surface, tmp_path, GAMES)

    return make
