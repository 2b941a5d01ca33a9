"""Shows pieces from the real PDFs to the camera's reader, in frames that a model of a webcam makes.

python -m benchmarks.camera [--showings 10000] [--others 300] [--fans 0] [--seed 1]
                            [--low-ink] [--starter]
"""

import argparse
import math
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
import pygame.camera

from mystery_engine.phrase import Translator
from mystery_hardware.clock import VirtualClock
from mystery_hardware.events import Shown
from mystery_hardware.readers.camera import FRAMES_A_SECOND, CameraReader
from mystery_hardware.readers.camera_showings import Showings
from mystery_hardware.simulated.camera import (
    DOTS,
    Conditions,
    Placed,
    Pose,
    Room,
    with_glare,
)
from mystery_table.decks.codes import code_of
from mystery_table.games.catalog import GAMES
from mystery_table.printing.options import Options
from tools.cutting import SIZES, cut_out

FRAME = 1 / FRAMES_A_SECOND
# Each light has its brightness, its noise, and the seconds that the shutter is open.
LIGHTS = {"bright": (1, 2, 1 / 100), "indoor": (0.65, 3, 1 / 50), "dim": (0.3, 5, 1 / 25)}


def printed_pieces(low_ink, starter):
    """Returns each piece's picture by its code."""
    pictures, options = {}, Options(codes=True, low_ink=low_ink, starter=starter)
    for name in SIZES:
        game = GAMES[name]
        with TemporaryDirectory() as data:
            faces = cut_out(game.pdf(Path(data), options, Translator()), name)
        shipped = game.piece_set.shipped()
        for piece, face in zip(game.starter(shipped) if starter else shipped, faces, strict=False):
            pictures[code_of(name, game.piece_set, piece)] = face
    return pictures


class Evening:
    """One room, one light and one camera, which watches without a break."""

    def __init__(self, dice):
        self.dice, self.room, self.light = dice, Room(dice), dice.choice(list(LIGHTS))
        self.lens, self.now, self.cpu, self.frames = dice.uniform(60, 72), 0.0, 0.0, 0
        self.heard = []
        self.showings = Showings(self._hear, report_resting=True)

    def _hear(self, event):
        if isinstance(event, Shown):
            self.heard.append((event.code, self.now))

    def film(self, seconds, scene, blur=0.7):
        """`scene` gives the pictures and their poses at a time. The frames fall at any phase."""
        brightness, noise, shutter = LIGHTS[self.light]
        conditions = Conditions(self.lens, brightness, blur, noise)
        start, self.heard = self.now + self.dice.uniform(0, FRAME), []
        while self.now < start + seconds:
            self.now += FRAME
            at = self.now - start
            placed = [
                Placed(picture, pose, (pose.x - before.x, pose.y - before.y))
                for (picture, pose), (_, before) in zip(scene(at), scene(at - shutter), strict=True)
            ]
            frame, began = self.room.frame(placed, conditions), time.process_time()
            self.showings.watch(frame, self.now)
            self.cpu, self.frames = self.cpu + time.process_time() - began, self.frames + 1
        return [(code, at - start) for code, at in self.heard]


def aim(dice, picture):
    z, tile = dice.uniform(200, 400), picture.width > picture.height
    roll = dice.uniform(-20, 20) + (90 * dice.randrange(4) if tile else 0)
    x, y = dice.uniform(-0.15, 0.15) * z, dice.uniform(-0.06, 0.1) * z
    return Pose(x, y, z, dice.uniform(-25, 25), dice.uniform(-25, 25), roll)


def raised(dice, pose, rise, hold):
    """Returns a hand's path: up from below, held with a tremor, and down again."""
    waves = [(dice.uniform(0.3, 1), dice.uniform(1, 3), dice.uniform(0, 7)) for _ in "xy"]
    side = dice.uniform(-120, 120)

    def at(t):
        away = min(1, max(0, 1 - t / rise, (t - rise - hold) / 0.25)) ** 2
        x, y = (size * math.sin(2 * math.pi * hertz * t + phase) for size, hertz, phase in waves)
        return pose._replace(x=pose.x + x + side * away, y=pose.y + y + 260 * away)

    return at


def glared(dice, picture, least=0.3, most=0.7):
    x, y = dice.uniform(0, picture.width / DOTS), dice.uniform(0, min(45, picture.height / DOTS))
    return with_glare(picture, x, y, dice.uniform(30, 90), dice.uniform(least, most))


def blur_at(dice, z):
    """A laptop's lens is focused on a face, so what is nearer is softer."""
    return dice.uniform(0.5, 1.1) * (400 / z) ** 0.8


def show(evening, picture, pause):
    """Returns what was counted, with the seconds since the piece came to rest."""
    dice, rise, hold = evening.dice, 0.3, evening.dice.uniform(0.35, 0.5)
    if pause:
        evening.film(pause, lambda t: [])
    pose = aim(dice, picture)
    path = raised(dice, pose, rise, hold)
    seconds = rise + hold + 0.15
    heard = evening.film(seconds, lambda t: [(picture, path(t))], blur_at(dice, pose.z))
    return [(code, at - rise) for code, at in heard], pose


def showings(pictures, count, dice):
    groups, delays, faults, cpu, frames = {}, [], Counter(), 0.0, 0
    while len(delays) < count:
        evening, code = Evening(dice), None
        for _ in range(min(25, count - len(delays))):
            # One showing in five repeats the last piece, as a question in a mystery may.
            last, glare = code, dice.random() < 0.3
            code = last if last and dice.random() < 0.2 else dice.choice(list(pictures))
            again = code == last
            picture = glared(dice, pictures[code]) if glare else pictures[code]
            heard, pose = show(evening, picture, 0.5 * again)
            right = [at for one, at in heard if one == code]
            faults.update(wrong=len(heard) - len(right), doubled=len(right) > 1, missed=not right)
            delays.append(right[0] if right else math.inf)
            kind = "tiles" if picture.width > picture.height else "cards"
            distance = "20 to 30 cm" if pose.z < 300 else "30 to 40 cm"
            for group in (
                "all",
                kind,
                distance,
                evening.light,
                *["glare"] * glare,
                *["again"] * again,
            ):
                groups.setdefault(group, []).append(delays[-1] <= 0.3)
        cpu, frames = cpu + evening.cpu, frames + evening.frames
    for group, quick in sorted(groups.items()):
        print(f"  {group:12} {statistics.mean(quick):7.2%} of {len(quick)} within 300 ms")
    print(f"  median {statistics.median(delays) * 1000:.0f} ms;", dict(faults))
    print(f"  deciding took {cpu / frames * 1000:.1f} ms a frame")


def fan(dice, pictures, pose, step):
    """Turns each card about a point below the hand, with the last one in front."""
    for at, picture in enumerate(pictures):
        turn = math.radians((at - len(pictures) + 1) * step + pose.roll)
        x, y = pose.x + 70 * math.sin(turn), pose.y + 70 * (1 - math.cos(turn))
        yield picture, pose._replace(x=x, y=y, roll=math.degrees(turn), yaw=0, pitch=pose.pitch / 2)


def fanned(dice, cards):
    """Returns the path of a hand of cards, and its scene."""
    hand = dice.sample(cards, dice.randint(2, 7))
    step = dice.uniform(6, 18) * dice.choice((1, 1, 1, -1))
    path = raised(dice, aim(dice, hand[0]), 0.3, 1.5)
    return path, lambda t: list(fan(dice, hand, path(t), step))


def fans(pictures, count, dice):
    """Films fans alone, which are the hardest to refuse, so that many can be tried."""
    cards, wrong = [one for one in pictures.values() if one.width < one.height], 0
    for _ in range(count):
        evening, (path, scene) = Evening(dice), fanned(dice, cards)
        wrong += bool(evening.film(2.1, scene, blur_at(dice, path(0).z)))
    print(f"  a fan, filmed on its own: counted wrongly {wrong} times in {count}")


def others(pictures, dice) -> Iterator[tuple[str, int, float, object]]:
    """Yields scenes, each with its name, how many pieces should count, and its seconds."""
    cards = [one for one in pictures.values() if one.width < one.height]
    tiles = [one for one in pictures.values() if one.width > one.height]
    one = dice.choice(cards + tiles)
    pose = aim(dice, one)
    path = raised(dice, pose, 0.3, 1.5)
    flat = Pose(
        dice.uniform(-150, 150),
        dice.uniform(60, 150),
        dice.uniform(300, 600),
        0,
        -dice.uniform(68, 85),
        dice.uniform(0, 360),
    )
    yield "lies on the table", 0, 1, lambda t: [(one, flat)]
    speed = dice.uniform(60, 600)
    across = 0.9 * pose.z
    yield (
        "passes by",
        0,
        min(2, across / speed),
        lambda t: [(one, pose._replace(x=speed * t - across / 2))],
    )
    upright, scene = fanned(dice, cards)
    yield "is fanned in a hand", 0, 2.1, scene
    rack = dice.sample(tiles, dice.randint(2, 4))
    yield (
        "is one of several tiles",
        0,
        2.1,
        lambda t: [
            (tile, upright(t)._replace(y=upright(t).y + 33 * (n - len(rack) / 2), roll=0, pitch=0))
            for n, tile in enumerate(rack)
        ],
    )
    swing, hertz = dice.uniform(15, 35), dice.uniform(0.5, 2)

    def waved(t):
        turn = 2 * math.pi * hertz * min(max(t - 0.7, 0), 1)
        return [(one, path(t)._replace(x=path(t).x / 2 + swing * (math.cos(turn) - 1)))]

    yield "is waved about after it has counted", 1, 2.1, waved
    x, y = (50.5, 13) if one in cards else (32, 16)
    hidden = with_glare(with_glare(one, x, y, 45, 1), x, y, 45, 1)
    yield (
        "loses its code to glare for a while",
        1,
        2.1,
        lambda t: [(hidden if 0.8 < t < 1.6 else one, path(t))],
    )


def not_showings(pictures, count, dice):
    wrong = Counter()
    for _ in range(count):
        evening = Evening(dice)
        for name, expected, seconds, scene in others(pictures, dice):
            blur = blur_at(dice, scene(0)[0][1].z)
            wrong[name] += len(evening.film(seconds, scene, blur)) > expected
            evening.film(0.6, lambda t: [])
    for name, times in wrong.items():
        print(f"  a piece that {name}: counted wrongly {times} times in {count}")


def cost(frames: Iterable) -> float:
    """Returns the share of a core that the whole reader takes, from a camera's colour frames."""
    surfaces = [
        pygame.image.frombytes(one.convert("RGB").tobytes(), one.size, "RGB") for one in frames
    ]
    clock = VirtualClock()

    class Webcam:
        def __init__(self, *_):
            self.start = self.stop = lambda: None
            self.given = -1

        def query_image(self):
            return int(clock.now() * 30) > self.given

        def get_image(self):
            self.given = int(clock.now() * 30)
            return surfaces[self.given // 2 % len(surfaces)].copy()

    pygame.camera.init, pygame.camera.list_cameras = lambda: None, lambda: ["model"]
    pygame.camera.Camera = Webcam
    reader, began, start = CameraReader("", clock, lambda _: None), time.process_time(), clock.now()
    while clock.now() - start < 30:
        clock.sleep(reader.poll())
    return (time.process_time() - began) / 30


def costs(pictures, dice):
    room, picture = Room(dice), dice.choice(list(pictures.values()))
    path = raised(dice, Pose(), 0.3, 0.6)
    for light, (brightness, noise, _) in LIGHTS.items():
        conditions = Conditions(65, brightness, 0.8, noise)
        calm = cost(room.frame([], conditions) for _ in range(10))
        busy = cost(room.frame([Placed(picture, path(n * FRAME))], conditions) for n in range(26))
        print(f"  {light}: {calm:.1%} of a core when calm, {busy:.1%} during showings")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--showings", type=int, default=10_000)
    parser.add_argument("--others", type=int, default=300)
    parser.add_argument("--fans", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--low-ink", action="store_true")
    parser.add_argument("--starter", action="store_true")
    args = parser.parse_args()
    pieces = printed_pieces(args.low_ink, args.starter)
    if args.showings:
        print("Pieces that are held up:")
        showings(pieces, args.showings, Random(args.seed))
        print("Watching a camera of 30 frames a second:")
        costs(pieces, Random(args.seed))
    print("Pieces that must not count:")
    not_showings(pieces, args.others, Random(args.seed))
    if args.fans:
        fans(pieces, args.fans, Random(args.seed))
