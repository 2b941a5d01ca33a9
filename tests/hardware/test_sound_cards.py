import os
from contextlib import closing

import pygame
import pytest

from mystery_hardware.sound_cards import choose_card, sound_cards
from mystery_hardware.speaker import Speaker
from tests.hardware.panels import add_sound_card, put


def test_a_usb_speaker_comes_before_the_jack_and_hdmi_and_a_microphone_is_none(tmp_path):
    assert choose_card("", tmp_path) is None
    add_sound_card(tmp_path, 0, "vc4hdmi0")
    add_sound_card(tmp_path, 1, "Headphones")
    add_sound_card(tmp_path, 2, "Webcam", usb=True, plays=False)
    add_sound_card(tmp_path, 3, "Device", usb=True)
    assert [card.id for card in sound_cards(tmp_path)] == ["Device", "Headphones", "vc4hdmi0"]
    assert choose_card("vc4hdmi0", tmp_path).id == "vc4hdmi0"
    assert choose_card("Unplugged", tmp_path).id == "Device"


def test_the_speaker_moves_to_a_card_that_is_plugged_in_later_and_back(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("AUDIODEV", "")
    opened, init = [], pygame.mixer.init

    def noted(*args, **options):
        opened.append(os.environ["AUDIODEV"].removeprefix("sysdefault:CARD="))
        init(*args, **options)

    def chime():
        speaker.play([(440, 0.01)], 1)
        speaker._worker.submit(int).result()

    monkeypatch.setattr(pygame.mixer, "init", noted)
    add_sound_card(tmp_path, 0, "vc4hdmi0")
    with closing(Speaker(root=tmp_path)) as speaker:
        chime()
        chime()
        usb = add_sound_card(tmp_path, 1, "Device", usb=True)
        chime()
        usb.unlink()
        chime()
    assert opened == ["vc4hdmi0", "Device", "vc4hdmi0"]


def test_a_speaker_that_has_gone_is_looked_for_once_and_a_busy_one_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("AUDIODEV", "")
    tried = []

    def refused(*args, **options):
        tried.append(os.environ.get("AUDIODEV", "default").removeprefix("sysdefault:CARD="))
        raise pygame.error("no such device")

    def two_chimes():
        for _ in range(2):
            speaker.play([(440, 0.01)], 1)
            speaker._worker.submit(int).result()

    monkeypatch.setattr(pygame.mixer, "init", refused)
    usb = add_sound_card(tmp_path, 0, "Device", usb=True)
    with closing(Speaker(root=tmp_path)) as speaker:
        two_chimes()
        usb.unlink()
        two_chimes()
    assert tried == ["Device", "Device", "default"]


@pytest.mark.parametrize(
    ("model", "first"),
    [("Zero 2 W", "vc4hdmi"), ("400", "vc4hdmi"), ("4 Model B", "Headphones")],
)
def test_only_a_pi_that_has_a_jack_plays_on_it(tmp_path, model, first):
    put(tmp_path, {"proc/device-tree/model": f"Raspberry Pi {model} Rev 1.0\0"})
    add_sound_card(tmp_path, 0, "Headphones")
    add_sound_card(tmp_path, 1, "vc4hdmi")
    assert choose_card("Headphones", tmp_path).id == first


@pytest.mark.parametrize(("socket", "card"), [(1, "vc4hdmi0"), (2, "vc4hdmi1")])
def test_sound_follows_the_screen_to_either_hdmi_socket(tmp_path, socket, card):
    for at in 0, 1:
        add_sound_card(tmp_path, at, f"vc4hdmi{at}")
        status = "connected" if at + 1 == socket else "disconnected"
        put(tmp_path, {f"sys/class/drm/card1-HDMI-A-{at + 1}/status": f"{status}\n"})
    assert [one.id for one in sound_cards(tmp_path)] == [card]
    assert choose_card("vc4hdmi0", tmp_path).id == choose_card("vc4hdmi1", tmp_path).id == card
