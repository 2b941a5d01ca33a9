"""Counts what playing takes beyond one tap per piece, and checks it against the targets.

Bots with real hands play whole games through the real scenes, with the rules that the table
suggests. They read only the screen, answer with the buttons alone and make no slips. Setting up is
counted apart. The counts are exact for a seed and do not depend on the computer.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mystery_engine.dominoes.moves import FaceDown
from mystery_engine.dooing.moves import End, Stop
from mystery_engine.game import Game
from mystery_engine.match import Match
from mystery_engine.moves import Move
from mystery_hardware.events import Button, Press, Tap
from mystery_table.bots.simulation import simulation_of
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.mystery.slide_scenes import Slides
from mystery_table.games.dooing.mystery.turn_scene import AboutToPlay
from mystery_table.games.dooing.playing import STOP_AND_END
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.views import Menu
from mystery_table.virtual.bot_games import SECONDS_PER_MOVE
from mystery_table.virtual.box import tag_box, tag_on
from mystery_table.virtual.fingers import PRESS, Fingers, Gesture, Stuck
from mystery_table.virtual.seats import Seats


class Way(NamedTuple):
    game: Game
    # Beyond those that the table suggests.
    rules: dict[str, str]
    target: float


WAYS = {
    "dominoes": Way(GAMES["dominoes"], {}, 0.44),
    "known-hands": Way(GAMES["dominoes"], {"hands": "known"}, 0.2),
    "dooing": Way(GAMES["dooing"], {"ending": "timed"}, 0.79),
    "mystery": Way(GAMES["dooing"], {"ending": "mystery"}, 0.79),
}


class Counting(Fingers):
    """Hands each tap and press straight to the table, noting what it was for."""

    def __init__(self, table: Table) -> None:
        self.look = lambda: table.screen
        self.table, self.now = table, 0.0
        self.taps, self.presses = 0, Counter[str]()

    def tap(self, game: str, piece: str) -> Gesture:
        self.taps += 1
        self.table.handle(Tap(tag_on(game, piece).uid))
        yield 0

    def press(self, button: Button, seconds: float = PRESS) -> Gesture:
        screen = self.look()
        cause = screen.view.title if isinstance(screen.view, Menu) else screen.buttons[button].text
        self.presses[str(cause)] += 1
        self.wait(1)
        self.table.handle(Press(button))
        yield 0

    def choose(self, key: str) -> Gesture:
        """A question in a mystery is answered by itself, after a pause."""
        if isinstance(self.table.scene, AboutToPlay) and " trap " not in key:
            while self.offers(key):
                yield 1
        else:
            yield from super().choose(key)

    def make(self, game: Game, move: Move) -> Gesture:
        """A tap goes straight through a screen of story, so nobody presses to clear it."""
        if simulation_of(game).gestures(move).taps and isinstance(self.table.scene, Slides):
            self.table.scene = self.table.flow.play(self.table.game)
        return super().make(game, move)

    def do(self, gesture: Gesture) -> None:
        for seconds in gesture:
            self.wait(seconds)

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self.table.tick(self.now)


def done_after_chase(seats: Seats, match: Match) -> bool:
    """Whether the next move ends a chase whose starter has nothing more to play."""
    if not isinstance(move := seats.next_move(), Stop):
        return False
    return isinstance(seats.bots_choice(match.position.after(move)), End)


def play(
    store: Store, way: Way, players: int, seed: str, ok_only: bool
) -> tuple[int, Counter[str], int]:
    """Pieces played, presses by cause, and presses to set up."""
    flow, game = Flow(store, Origin.DEMO, Random(seed), GAMES), way.game
    flow.asked_rules = way.rules
    fingers = Counting(Table(flow, 0))
    fingers.do(fingers.set_up(game.id, players))
    to_set_up, fingers.presses = fingers.presses.total(), Counter()
    if (live := fingers.table.game) is None:
        raise Stuck("no game began")
    seats = Seats(live.match, seed)
    while not live.position.over:
        seats.follow(before := live.match)
        fingers.wait(SECONDS_PER_MOVE)
        if done_after_chase(seats, live.match) and not ok_only:
            fingers.do(fingers.read_on())
            fingers.do(fingers.choose(STOP_AND_END))
        else:
            fingers.do(fingers.make(live.setup.game, seats.next_move()))
        if live.match is before:
            raise Stuck(f"the table did not take '{seats.next_move()}'")
    flow.put_away(live)
    # A tile that is tapped face down, as it is dealt or drawn, has not been played.
    unplayed = sum(isinstance(one, FaceDown) and bool(one.tile) for one in live.match.entries)
    return fingers.taps - unplayed, fingers.presses, to_set_up


def measure(store: Store, way: Way, at_least: int, ok_only: bool) -> bool:
    pieces, presses = 0, Counter[str]()
    for players in way.game.seats:
        games, taps, here = 0, 0, Counter[str]()
        while taps < at_least:
            played, pressed, to_set_up = play(store, way, players, f"{players} {games}", ok_only)
            games, taps, here = games + 1, taps + played, here + pressed
        rate = here.total() / taps
        print(f"  {players:2} players  {rate:.2f}  ({games} games; {to_set_up} presses to set up)")
        pieces, presses = pieces + taps, presses + here
    for cause, count in presses.most_common():
        print(f"  {count / pieces:.3f}  {cause}")
    rate = presses.total() / pieces
    print(f"  {rate:.2f} presses a piece over {pieces} pieces; the target is {way.target}")
    return round(rate, 2) <= way.target


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("way", nargs="?", choices=WAYS, help="default: all of them")
    parser.add_argument("--pieces", type=int, default=3000, help="at each size of table")
    parser.add_argument("--ok-only", action="store_true", help="never end chase and turn at once")
    args = parser.parse_args()
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        tag_box(store)
        met = []
        for name in [args.way] if args.way else WAYS:
            print(name)
            met.append(measure(store, WAYS[name], args.pieces, args.ok_only))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
