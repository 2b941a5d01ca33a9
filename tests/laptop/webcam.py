"""Printed pieces, cut out of the real PDFs, and a webcam that sees them."""

from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
import pygame.camera

from mystery_engine.phrase import Translator
from mystery_hardware.simulated.camera import Conditions, Room
from mystery_table.games.catalog import GAMES
from mystery_table.printing.options import Options
from tools.cutting import cut_out


@cache
def printed(game, piece):
    with TemporaryDirectory() as data:
        pdf = GAMES[game].pdf(Path(data), Options(only=(piece,), codes=True), Translator())
    return next(cut_out(pdf, game))


@cache
def room():
    return Room(Random(1))


class Webcam:
    """Stands in for pygame's camera. It films whatever is in `held`, 15 times a second."""

    def __init__(self, monkeypatch, now):
        self.names, self.held, self.started = ["Built-in"], [], []
        self.on, self.fault, self._now, self._frame = False, None, now, -1
        monkeypatch.setattr(pygame.camera, "init", lambda: None)
        monkeypatch.setattr(pygame.camera, "list_cameras", lambda: self.names)
        monkeypatch.setattr(pygame.camera, "Camera", self._open)

    def _open(self, name, size):
        self._name = name
        return self

    def start(self):
        if self.fault or "decoder" in self._name:
            raise SystemError(self.fault or "not a capture device")
        self.on = True
        self.started.append(self._name)

    def stop(self):
        self.on = False

    def query_image(self):
        if self.fault:
            raise SystemError(self.fault)
        return int(self._now() * 15) > self._frame

    def get_image(self):
        self._frame = int(self._now() * 15)
        frame = room().frame(self.held, Conditions(light=0.7, noise=3)).convert("RGB")
        return pygame.image.frombytes(frame.tobytes(), frame.size, "RGB")
