"""Games at the production table: how soon a tap shows, what a frame costs, what memory is kept."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path
from random import Random

from table_rig import Sitting, SkippingClock, sitting, tag_on

from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.phases import Chasing
from mystery_hardware.events import Tap
from mystery_hardware.readers import reader
from mystery_table.cafe.languages import LANGUAGE
from mystery_table.games.catalog import GAMES
from mystery_table.table.table import Input
from mystery_table.virtual.bot_games import SECONDS_PER_MOVE
from mystery_table.virtual.fingers import PAUSE, TAP, Gesture, Stuck

TAPS, CHASES = 100, 8
# A move with no speech by then had none.
SPEECH_PATIENCE = 0.6
# Seconds from one frame to the next piece. The spread lets it arrive at any moment of a frame.
NEXT_PIECE = (0.15, 0.25)
KINDS = ("dominoes", "The Dooing", "during a chase animation")
# The Dooing is otherwise played as a mystery.
WITH_CHASES = {"ending": "timed"}
DOZING = "on a dozing reader"


def chase_is_running(at: Sitting) -> bool:
    game = at.table.game
    phase = getattr(game.position, "phase", None) if game else None
    return isinstance(phase, Chasing) and at.loop.painter.moving


class Tapping(Sitting):
    """Lays each piece on the simulated chip, and times it from there until its frame is shown."""

    def __init__(self, *parts) -> None:
        super().__init__(*parts)
        self.waits: dict[str, list[float]] = defaultdict(list)
        self._lifted: dict[str, float] = {}
        # A frame whose pictures were stretched is followed by a sharp one.
        self.until_sharp: dict[str, list[float]] = defaultdict(list)
        self._dice, self._was_read = Random(1), False
        handle = self.table.handle

        def noted(event: Input):
            if isinstance(event, Tap):
                self._was_read = True
                self.devices.shown_at.clear()
            return handle(event)

        self.table.handle = noted

    def tap(self, game: str, piece: str) -> Gesture:
        # A piece that is back too soon has, for the reader, never left.
        self.wait(self._lifted.get(piece, 0) + PAUSE - time.monotonic())
        kind = KINDS[2 if chase_is_running(self) else game == "dooing"]
        live, tag, chip = self.table.game, tag_on(game, piece), self.devices.chip
        before, delay, self._was_read = live.match, self._dice.uniform(*NEXT_PIECE), False
        arrives = time.monotonic() + delay
        # It stays until it is read, so that a late reading counts as late and not as lost.
        chip.place(tag, delay)
        self.run_until(lambda: self._was_read or time.monotonic() > arrives + 5)
        if not self._was_read:
            raise Stuck(f"{piece} was not read")
        if not (frames := [shown - arrives for shown in self.devices.shown_at]):
            raise Stuck(f"{piece} brought no new frame")
        # A tap that only raises a question has no commit, and would flatter the figure.
        # No tap of a mystery has one: its move is saved after a pause.
        if live.match is not before or isinstance(live.position, MysteryPosition):
            self.waits[kind].append(frames[0])
            self.until_sharp[kind].append(frames[-1])
        self.wait(TAP - frames[-1])
        chip.lift(tag)
        self._lifted[piece] = time.monotonic()
        yield 0


def tap_waits(data: Path) -> dict[str, list[float]]:
    """Seconds from each tag's arrival to its frame, by kind of tap."""
    with sitting(data, SkippingClock(), Tapping) as at:
        usual, reader.DOZE_AFTER = reader.DOZE_AFTER, 0
        _tap_enough(at, "dominoes", KINDS[:1])
        reader.DOZE_AFTER = usual
        dozing = at.waits.pop(KINDS[0])
        _tap_enough(at, "dominoes", KINDS[:1])
        at.flow.asked_rules = WITH_CHASES
        _tap_enough(at, "dooing", KINDS[1:])
        return {**at.waits, DOZING: dozing}


def _tap_enough(at: Tapping, game: str, kinds: Sequence[str]) -> None:
    seeds = count()
    while any(len(at.waits[kind]) < TAPS for kind in kinds):
        for _ in at.play(game, 4, str(next(seeds))):
            at.skip(SECONDS_PER_MOVE * (not chase_is_running(at)))


def speech_waits(data: Path, language: str) -> list[float]:
    """Seconds from a tap's commit until the first words about it are handed to SDL."""
    commits, hushes, starts, waits = [], [], [], []
    with sitting(data, SkippingClock()) as at:
        at.opened.store.preferences.set(LANGUAGE, language)
        at.flow.refresh()
        _note_times(at.opened.store.games, "append", commits)
        at.devices.rig.speaker.speak((), 1)
        at.run_until(lambda: at.devices.rig.speaker._mixer is not None)
        _note_times(at.devices.rig.speaker._mixer._voice, "queue", starts)
        _note_times(at.devices.rig.speaker._mixer._voice, "stop", hushes)
        for seed in count():
            for _ in at.play("dooing" if seed % 2 else "dominoes", 4, str(seed)):
                at.wait(SPEECH_PATIENCE)
                # What was queued before the move cut the host off is the last speech's.
                cut = max([commits[-1], *hushes[-1:]])
                if first := next((start for start in starts if start > cut), None):
                    waits.append(first - commits[-1])
                at.skip(SECONDS_PER_MOVE)
            if len(waits) >= TAPS:
                return waits
    return waits


def _note_times(owner: object, method: str, times: list[float]) -> None:
    plain = getattr(owner, method)

    def noted(*arguments):
        answer = plain(*arguments)
        times.append(time.monotonic())
        return answer

    setattr(owner, method, noted)


def chase_frames(data: Path) -> list[float]:
    """The CPU seconds of each whole turn of the loop, while chases run at their own pace."""
    costs: list[float] = []
    with sitting(data, SkippingClock()) as at:
        at.flow.asked_rules = WITH_CHASES
        moves = (None for seed in count() for _ in at.play("dooing", 6, str(seed)))
        for _ in range(CHASES):
            next(None for _ in moves if chase_is_running(at))
            costs += _turns_until_still(at)
    return costs


def _turns_until_still(at: Sitting) -> list[float]:
    marks = [time.thread_time()]

    def still() -> bool:
        marks.append(time.thread_time())
        return not at.loop.painter.moving

    at.run_until(still)
    return [later - earlier for earlier, later in pairwise(marks)]


def resident(field: str = "VmRSS") -> float:
    """Megabytes of this process. VmHWM is the most that it has ever had."""
    status = Path("/proc/self/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def memory_by_game(data: Path, games: int) -> Iterator[float]:
    """Megabytes after each game. One in ten is The Dooing, which is ten times as long."""
    dice = Random(1)
    with sitting(data, SkippingClock()) as at:
        for number in range(games):
            game = GAMES["dominoes" if number % 10 else "dooing"]
            for _ in at.play(game.id, dice.choice(game.seats), str(number)):
                at.skip(SECONDS_PER_MOVE)
            yield resident()
