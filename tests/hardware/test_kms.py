"""The boot test draws through the real libdrm. These are the parts that need no graphics card."""

import mmap
from contextlib import closing

import pygame
import pytest

from mystery_hardware import kms
from mystery_hardware.display import open_display
from mystery_hardware.display_settings import ScreenSettings
from mystery_hardware.kms import Mode, modest_mode
from mystery_hardware.screens import CHOSEN_BY
from tests.hardware.panels import put

TELEVISION = [(1920, 1080), (1280, 1024), (1280, 720, 50), (1280, 720), (1024, 768), (720, 400)]


@pytest.mark.parametrize(
    ("own", "others", "chosen"),
    [
        ((3840, 2160), TELEVISION, (1280, 720, 60)),
        ((1366, 768), TELEVISION[2:], (1280, 720, 60)),
        ((1920, 1200), [*TELEVISION, (1280, 800)], (1280, 800, 60)),
        ((1024, 600), TELEVISION, (1024, 600, 60)),
        ((3840, 2160), [(1920, 1080), (720, 400)], (1920, 1080, 60)),
        ((1080, 1920), [], (1080, 1920, 60)),
        ((4096, 2160), TELEVISION, (1280, 720, 60)),
        ((3440, 1440), TELEVISION, (1280, 720, 60)),
        ((2560, 1600), [], (2560, 1600, 60)),
    ],
)
def test_a_large_screen_is_asked_for_a_smaller_mode_of_its_own_shape(own, others, chosen):
    modes = [*(Mode(*each) for each in others), Mode(*own, is_preferred=True)]
    assert modest_mode(modes)[:3] == chosen


def test_a_4k_television_whose_own_mode_the_pi_has_dropped_is_asked_for_720p():
    modes = [Mode(4096, 2160, 30), Mode(3840, 2160, 30), *(Mode(*each) for each in TELEVISION)]
    assert modest_mode(modes) == Mode(1280, 720, 60)


@pytest.mark.parametrize("pitch", [12, 64])
def test_a_picture_is_copied_into_rows_of_the_cards_length(pitch):
    picture = pygame.Surface((3, 2), 0, 32)
    picture.set_at((2, 1), (1, 2, 3))
    with mmap.mmap(-1, 4096) as pixels:
        kms._copy(picture, kms._Buffer(0, pixels, pitch))
        assert pixels[pitch + 8 : pitch + 11] == bytes([3, 2, 1])


def test_sdl_is_tried_where_the_card_cannot_be_drawn_on(tmp_path, monkeypatch, caplog):
    for name in CHOSEN_BY:
        monkeypatch.delenv(name, raising=False)
    put(tmp_path, {"sys/class/drm/card1-HDMI-A-1/status": "connected", "dev/dri/card1": ""})
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    with closing(open_display(ScreenSettings(), tmp_path)) as display:
        display.show()
    assert "card1 cannot be drawn on directly" in caplog.text
