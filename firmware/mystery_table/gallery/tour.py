"""Collects the real screens by walking through a temporary table."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import cast

from mystery_engine.game import Game
from mystery_engine.match import Match
from mystery_engine.phrase import Phrase, Text
from mystery_hardware.events import Button, Press
from mystery_table.cafe.languages import LANGUAGE
from mystery_table.draw.look import Showcase, look_of
from mystery_table.gallery.first_boot import set_up_scenes
from mystery_table.gallery.keeping import keeping_scenes
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.play.missing_pieces import report, settle
from mystery_table.store.games import Origin
from mystery_table.store.tags import VIRTUAL_BOX, Tagged
from mystery_table.table.boxes.menus import BoxMenus
from mystery_table.table.scene import Scene
from mystery_table.views import Attract, Board, GameView, Menu, Page, Pick, Result, Screen
from mystery_table.virtual.demo import play_to_the_end
from mystery_table.virtual.fingers import PAUSE
from mystery_table.virtual.headless import HeadlessTable

_PIN, _SEED = "2580", "gallery"
# No game can open with these.
_REFUSED = {"dooing": "chase-1", "dominoes": "velma-fred"}
_RULE = {"dooing": "C11", "dominoes": "D8"}


def real_screens(language: str = LANGUAGE.default) -> dict[str, Screen]:
    """Returns the first screen of each kind, by a name that is fit for a file."""
    with TemporaryDirectory() as data, closing(_Tour(Path(data), language)) as tour:
        tour.game("dooing", 4)
        tour.game("dominoes", 3)
        tour.game("dominoes", 4, start="pictures")
        for game in GAMES.values():
            for mode in game.ways_to_play:
                for showcase in look_of(mode).showcases:
                    tour.show(mode, showcase)
        tour.staff()
        tour.set_up()
        tour.idle()
        return tour.seen


class _Tour:
    def __init__(self, data: Path, language: str) -> None:
        self.seen: dict[str, Screen] = {}
        self._headless = HeadlessTable(data, Origin.VIRTUAL, Random(3))
        self._table, self._part = self._headless.table, "start"
        # The suggested names are in the table's language.
        self._headless.store.preferences.set(LANGUAGE, language)
        self._table.flow.refresh()
        self._look()

    def close(self) -> None:
        self._headless.close()

    def game(self, game: str, players: int, start: str = "") -> None:
        self._part = f"{game}-{start}" if start else game
        self._pick(game, str(players))
        if start:
            self._pick(start)
        else:
            self._open_each()
            if self._headless.fingers.offers("cafe"):
                self._pick("cafe")
        while not isinstance(self._table.screen.view, Board):
            self._press(Button.OK)
        if self._table.scene.wordless:
            self._press(Button.LEFT)
            while not isinstance(self._table.screen.view, Board):
                self._press(Button.OK)
        with self._aside():
            self._headless.do(self._headless.fingers.tap(game, _REFUSED[game]))
            self._look()
        self._headless.fingers.look = self._look
        play_to_the_end(self._headless, _SEED, self._after_a_move)
        while not isinstance(self._table.screen.view, Result):
            self._press(Button.OK)
        for _ in range(len(Page) + 1):
            self._press(Button.RIGHT)
            while self._headless.fingers.offers("vote") or self._headless.fingers.offers("choose"):
                self._press(Button.OK)
        with self._aside():
            self._press(Button.OK)
        self._press(Button.LEFT)

    def show(self, game: Game, showcase: Showcase) -> None:
        self._part, fingers = showcase.name, self._headless.fingers
        self._pick(game.id, str(showcase.players), *showcase.start.split())
        while not isinstance(self._table.screen.view, Board):
            self._press(Button.OK)
        for move in showcase.moves(lambda: cast(LiveGame, self._table.game).position):
            self._headless.do(fingers.make(game, move))
            with self._aside():
                for key in showcase.side_trip.split():
                    if fingers.offers(key):
                        self._headless.wait(PAUSE)
                        self._headless.do(fingers.choose(key))
                        self._look()
            if isinstance(self._look().view, Board):
                with self._aside():
                    self._press(Button.LEFT)
                self._look_at_an_instruction()
        self._headless.do(fingers.read_on())
        for _ in Page:
            self._press(Button.RIGHT)
        self._press(Button.LEFT)

    def staff(self) -> None:
        self._part, flow = "staff", self._table.flow
        self._visit(flow.staff(flow.home()))
        flow.staff_area.lock.set_pin(_PIN)
        lost = Tagged(VIRTUAL_BOX, "dominoes", "fred-van")
        report(lost, flow.store, flow.party_preferences)
        with self._aside(flow.staff(flow.home())):
            self._pick(*_PIN)
            self._open_each("backup", "shut-down")
        settle(lost, flow.store)
        self._part = "tagging"
        with self._aside(BoxMenus(flow.store, flow.games, virtual=True).tagging(flow.home())):
            self._pick("new")
            for _ in range(4):
                self._press(Button.OK)

    def set_up(self) -> None:
        self._part = "set-up"
        for scene in chain(set_up_scenes(self._table.flow), keeping_scenes(self._table.flow)):
            self._visit(scene)

    def idle(self) -> None:
        self._part = "idle"
        self._visit(self._table.flow.attract())

    def _look_at_an_instruction(self) -> None:
        """Names a screen by its words, because one stage shows many different instructions."""
        match screen := self._table.screen:
            case Screen(view=Board(prompt=prompt, stage=stage)) if stage:
                if screen not in self.seen.values():
                    self.seen.setdefault(f"{self._part}-{_name_of(prompt)}", screen)

    def _after_a_move(self, _: object, match: Match) -> None:
        self._look()
        if len(match.entries) == 12 and "pictures" not in self._part:
            with self._aside(self._table.flow.menu(self._table.scene)):
                self._open_each("resume", "finish", "pictures", "staff")
                with self._aside():
                    self._pick("help", "what")
                    game = match.setup.game.id
                    self._headless.do(self._headless.fingers.tap(game, _REFUSED[game]))
                    self._look()
                self._pick("help", _RULE[match.setup.game.id])
                self._table.handle(Press(Button.OK))
                self._look()

    def _open_each(self, *spared: str) -> None:
        """Opens each item of a menu, except those that would start or change something."""
        view = self._table.screen.view
        for item in view.items if isinstance(view, Menu) else ():
            changes = item.key in spared or item.key.startswith("language ")
            if not changes and not _name_of(item.text).startswith("start"):
                with self._aside():
                    self._pick(item.key)

    def _visit(self, scene: Scene) -> None:
        with self._aside(scene):
            self._look()

    @contextmanager
    def _aside(self, scene: Scene | None = None) -> Iterator[None]:
        back = self._table.scene
        self._table.scene = scene or back
        self._look()
        yield
        self._table.scene = back

    def _pick(self, *keys: str) -> None:
        for key in keys:
            self._table.handle(Pick(key))
            self._look()

    def _press(self, button: Button) -> None:
        self._headless.wait(PAUSE)
        self._headless.do(self._headless.fingers.press(button))
        self._look()

    def _look(self) -> Screen:
        screen = self._table.screen
        if screen not in self.seen.values():
            self.seen.setdefault(f"{self._part}-{kind_of(screen)}", screen)
        return screen


def kind_of(screen: Screen) -> str:
    match screen.view:
        case Board(match, coaching=coaching):
            remark = screen.note.tone.name.lower() if screen.note else "coached" * bool(coaching)
            own = screen.view.stage
            moment = _name_of(type(own).__name__) if own else moment_of(match)
            return "-".join(filter(None, (moment, remark)))
        case Result(page=page):
            return f"result-{_name_of(page.name)}"
        case GameView(name=name):
            return name
        case Attract():
            return "attract"
        case view:
            return _name_of(view.title)


def moment_of(match: Match) -> str:
    return look_of(match.setup.game).moment(match.last_step) if match.last_step else "opening"


def _name_of(text: Text) -> str:
    words = text.template if isinstance(text, Phrase) else str(text)
    return "-".join(re.findall("[a-z]+", words.lower().replace("'", ""))[:5])
