"""Random taps, presses and touches on every screen: no crash, and no screen without a way out.

Events go on the loop's queue, so the real scenes, store and painter answer each one. Chance alone
would never finish a game or guess a PIN, so some taps are of playable pieces or of the staff card.
Between events the clock jumps ahead, the reader fails, and the power is cut.
"""

import argparse
import logging
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mystery_engine.game import Refusal
from mystery_engine.phrase import Phrase
from mystery_hardware.events import (
    Button,
    Crowded,
    FigureOnStand,
    Hold,
    PersonalTag,
    Press,
    ReaderStatus,
    Tap,
)
from mystery_hardware.readers.faults import Fault
from mystery_table.cafe.staff_lock import reset
from mystery_table.store.games import Origin, State
from mystery_table.store.tags import VIRTUAL_BOX
from mystery_table.table.table import Input
from mystery_table.table.working import Working
from mystery_table.views import Board, Menu, Pick, Pin
from mystery_table.virtual.headless import HeadlessTable

SIZES = ((320, 240), (480, 320), (800, 480))
STAFF_CARD = "04CAFE00000001"
SPARE_TAGS = [f"04F00D000000{n:02X}" for n in range(200)]
# Each table gets this many inputs, and the next starts with an empty data folder.
PER_TABLE = 2500
WAY_OUT_WITHIN = 300


class Trapped(Exception):
    """A screen has no way out."""


class Monkey:
    def __init__(self, data: Path, seed: str, screens: Counter[str]) -> None:
        self._data, self._dice, self._screens = data, Random(seed), screens
        self._origin = self._dice.choice((Origin.VIRTUAL, Origin.TABLE))
        self._size = self._dice.choice(SIZES)
        self.inputs = 0
        self._switch_on()
        self._tags = [row.uid or "" for row in self.headless.store.tags.rows(VIRTUAL_BOX)]

    def play(self, inputs: int) -> None:
        deeds: dict[Callable[[], None], float] = {
            self._press: 25,
            self._touch: 15,
            self._pick: 12,
            self._tap: 12,
            self._play: 25,
            self._hold: 1.5,
            self._staff_card: 1.5,
            self._knock: 1,
            self._mishap: 1.5,
            self._walk_away: 0.4,
            self._cut_power: 0.1,
            self._find_the_way_out: 0.3,
        }
        while self.inputs < inputs:
            self._dice.choices(list(deeds), list(deeds.values()))[0]()
            screen = self._screen()
            self._screens[screen] += 1
            # The better a screen is known, the sooner it is left for the others.
            share = self._screens[screen] / self._screens.total()
            if self._screens[screen] in (2, 50) or self._dice.random() < share:
                self._find_the_way_out()

    def _switch_on(self) -> None:
        self.headless = HeadlessTable(self._data, self._origin, self._dice, self._size)
        self.table = self.headless.table
        self.table.flow.devices.power_off = lambda: False

    def _screen(self) -> str:
        title = getattr(self.table.screen.view, "title", "")
        wording = title.template if isinstance(title, Phrase) else ""
        return f"{type(self.table.scene).__name__} {wording}"

    def _send(self, event: Input) -> None:
        self.inputs += isinstance(event, (Tap, Press, Hold, Pick))
        self.headless.events.put(event)
        self._pass(self._dice.choice((0.05, 0.6, 0.6, 3)))

    def _pass(self, seconds: float) -> None:
        self.headless.clock.sleep(seconds)
        self.headless.loop.step()
        # This screen has no buttons, and ends by itself when its work is done.
        while isinstance(scene := self.table.scene, Working):
            scene.result.exception(timeout=60)
            self.headless.clock.sleep(0.05)
            self.headless.loop.step()
        if not self.table.screen.buttons:
            raise Trapped(f"no button works on {self._screen()}")

    def _press(self) -> None:
        self._send(Press(self._dice.choices(list(Button), (3, 3, 4, 2))[0]))

    def _hold(self) -> None:
        self._send(Hold(Button.UNDO))

    def _touch(self) -> None:
        self.inputs += 1
        width, height = self._size
        point = self._dice.randrange(width), self._dice.randrange(height)
        self.headless.devices.touched.append(point)
        self._pass(0.6)

    def _pick(self) -> None:
        view = self.table.screen.view
        keys = [item.key for item in view.items] if isinstance(view, Menu) else ["0", "?"]
        self._send(Pick(self._dice.choice(keys)))

    def _tap(self) -> None:
        self._send(Tap(self._dice.choice(self._dice.choice((self._tags, self._tags, SPARE_TAGS)))))

    def _play(self) -> None:
        view = self.table.screen.view
        if isinstance(view, Pin):
            return self._send(Pick("0"))
        if not isinstance(view, Board):
            return self._pick() if isinstance(view, Menu) else self._tap()
        setup, rows = view.match.setup, self.headless.store.tags.rows(VIRTUAL_BOX)
        for row in self._dice.sample(rows, len(rows)):
            with suppress(Refusal):
                playable = row.game == setup.game.id and row.piece in setup.pieces
                if row.uid and playable and view.match.position.readings(row.piece):
                    return self._send(Tap(row.uid))
        return self._press()

    def _staff_card(self) -> None:
        tags = self.headless.store.tags
        if self._dice.random() < 0.1:
            reset(self.headless.store)
        elif not tags.find(STAFF_CARD):
            tags.set_staff_cards([STAFF_CARD])
        self._send(Tap(STAFF_CARD))

    def _knock(self) -> None:
        lock = self.table.flow.staff_area.lock
        if not lock.has_pin and self._dice.random() < 0.5:
            lock.set_pin(self._dice.choice(("0000", "7391")))
        self._hold()
        self._send(Pick("staff"))

    def _mishap(self) -> None:
        fault = self._dice.choice((None, None, self._dice.choice(list(Fault))))
        figure = FigureOnStand(self._dice.random() < 0.5)
        mishaps: list[Input] = [PersonalTag(), Crowded(), figure, ReaderStatus(fault)]
        self._send(self._dice.choice(mishaps))

    def _walk_away(self) -> None:
        self._pass(self._dice.choice((70, 200, 400, 1000, 5000)))

    def _cut_power(self) -> None:
        before = self.table.game
        self.headless.close()
        self._switch_on()
        after = self.table.game
        if before and (not after or after.match.entries != before.match.entries):
            raise AssertionError("a restart did not bring the game back")
        if self.headless.store.games.latest_in(self._origin, State.SET_ASIDE):
            raise AssertionError("a game could not be replayed")

    def _find_the_way_out(self) -> None:
        """With the buttons alone, back to a game or the first screen, where the menu opens."""
        start, visits = self._screen(), Counter[str]()
        for _ in range(WAY_OUT_WITHIN):
            screen = self.table.screen
            if screen.has_menu:
                return
            visits[here := self._screen()] += 1
            # In a run of slides, UNDO only turns back a page.
            leaves = (undo := screen.buttons.get(Button.UNDO)) and undo.key != "previous"
            if leaves and visits[here] % 4:
                self._send(Press(Button.UNDO))
            elif isinstance(menu := screen.view, Menu) and Button.LEFT in screen.buttons:
                # Going back leads round in a circle, so try an item: "Done" is mostly the last.
                for _ in range(menu.cursor + self._dice.choice((1, 1, 2))):
                    self._send(Press(Button.LEFT))
                self._send(Press(Button.OK))
            else:
                self._send(Press(self._dice.choice(list(screen.buttons))))
        raise Trapped(f"there is no way out of {start}; it ends at {self._screen()}")


def rampage(inputs: int, seed: str) -> tuple[Counter[str], list[str]]:
    """How often each kind of screen was reached, and what went wrong."""
    screens, failures, done, tables = Counter[str](), [], 0, 0
    while done < inputs:
        tables += 1
        with TemporaryDirectory() as folder:
            monkey = Monkey(Path(folder), f"{seed} {tables}", screens)
            try:
                monkey.play(min(PER_TABLE, inputs - done))
            except Exception:
                failures.append(f"Table {tables}, input {monkey.inputs}:\n{traceback.format_exc()}")
                print(failures[-1], file=sys.stderr)
            monkey.headless.close()
        done += max(1, monkey.inputs)
        print(f"{done} inputs", file=sys.stderr)
    return screens, failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    screens, failures = rampage(args.inputs, args.seed)
    for screen, count in sorted(screens.items()):
        print(f"{count:7} {screen}")
    print(f"{args.inputs} inputs, {len(screens)} kinds of screen, {len(failures)} failures")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
