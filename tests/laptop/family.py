"""People at the laptop's window, who use its keys and its mouse and hold pieces up."""

import pygame

from mystery_hardware.events import Button
from mystery_hardware.simulated.camera import Placed, Pose
from mystery_table.decks.codes import code_of
from mystery_table.games.catalog import GAMES
from mystery_table.laptop.picker import Picked, Tab
from mystery_table.laptop.window import Tool
from mystery_table.virtual.box import tag_on
from mystery_table.virtual.fingers import Fingers, Stuck
from mystery_table.virtual.seats import Seats
from tests.laptop.webcam import printed

KEYS = {Button.LEFT: "LEFT", Button.RIGHT: "RIGHT", Button.OK: "RETURN", Button.UNDO: "BACKSPACE"}
# These are the keys that a French layout reports for a US keyboard's positions.
AZERTY = dict(zip("0123456789a;", "à&é\"'(-è_çqm", strict=True))


class PostedEvents:
    def key(self, name):
        self._post(getattr(pygame, f"K_{name}"), getattr(pygame, f"KSCAN_{name}"))

    def type(self, text):
        """Types as a reader does that is plugged into a French computer."""
        for one in text.lower().replace(":", ";"):
            name = {";": "SEMICOLON", "\n": "RETURN"}.get(one, one.upper())
            key = pygame.K_RETURN if one == "\n" else ord(AZERTY.get(one, one))
            self._post(key, getattr(pygame, f"KSCAN_{name}"))

    def click(self, point):
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=point))

    def _post(self, key, scancode):
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            pygame.event.post(pygame.Event(kind, key=key, scancode=scancode))


def in_decimal(uid):
    return f"{int.from_bytes(bytes.fromhex(uid), 'little')}\n"


def _until(happened):
    for _ in range(100):
        yield 0.2
        if happened():
            return
    raise Stuck("the camera did not follow the piece")


class Family(Fingers):
    """Each gesture yields the seconds to wait, as those of `Fingers` do."""

    def __init__(self, table, window, way, webcam=None, inputs=None):
        super().__init__(None, lambda: table.screen)
        self.table, self.window, self.way, self.webcam = table, window, way, webcam
        self.inputs, self.spell = inputs or PostedEvents(), in_decimal
        self.pieces = self.clicks = 0

    def press(self, button, seconds=0):
        self.inputs.key(KEYS[button])
        yield 0.1

    def click(self, target):
        place = next(
            rect
            for rect, one in self.window.targets
            if one[:1] == target[:1] and type(one) is type(target)
        )
        self.inputs.click(place.center)
        yield 0.1

    def use(self, tool):
        return self.click(Tool(tool, ""))

    def tap(self, game, piece):
        self.pieces += 1
        if self.way == "camera":
            self.webcam.held = [Placed(printed(game, piece), Pose(10, 5, 320, 15, -10, 8))]
            # People hold a piece up until the panel says that it was seen, and then lower it.
            yield from _until(lambda: self.window._camera.glimpse.counted)
            self.webcam.held = []
            yield from _until(lambda: not self.window._camera._showings._visits)
        elif self.way == "usb":
            self.inputs.type(self.spell(tag_on(game, piece).uid))
        else:
            yield from self._pick(game, piece)
        yield 0.9

    def _pick(self, game, piece):
        pieces = GAMES[game].piece_set
        wanted = Picked(code_of(game, pieces, piece))
        if wanted not in [one for _, one in self.window.targets]:
            groups = pieces.groups_in_play([pieces.shipped()[piece]])
            group = next(one for one in groups if piece in [it.id for _, it in one.items])
            self.clicks += 1
            yield from self.click(Tab(group.label.key))
        self.clicks += 1
        yield from self.click(wanted)

    def set_the_reader_up(self):
        for piece in list(GAMES["dominoes"].piece_set.shipped())[:4]:
            yield from self.tap("dominoes", piece)

    def tag(self, key):
        yield from self.choose(key)
        while piece := getattr(self.look().view, "piece", None):
            yield from self.tap(key.split()[1], piece.id)

    def play(self, game, players):
        yield from self.set_up(game, players)
        live = self.table.game
        seats = Seats(live.match, "seed")
        while not live.position.over:
            seats.follow(before := live.match)
            yield 1.1
            yield from self.make(live.setup.game, move := seats.next_move())
            if live.match is before:
                raise Stuck(f"the table did not take '{move}': {self}")
        yield from self.read_on()
