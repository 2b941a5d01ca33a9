"""Turns a camera's frames into one event for each piece that is held up on purpose."""

from dataclasses import dataclass, field

from PIL import Image, ImageChops, ImageStat

from mystery_hardware.events import Advice, Advised, Listener, Shown
from mystery_hardware.readers.camera_sightings import (
    Sighting,
    blurred_sightings,
    look_again,
    sightings,
)
from mystery_hardware.readers.camera_surroundings import Likeness, is_fanned

# A code counts in this part of the frame: left, top, right and bottom, as shares.
ZONE = (0.2, 0.0, 0.8, 0.86)
# The frame is this many millimetres wide at the piece. For a usual lens, that is 11 to 55 cm away.
NEAREST, FURTHEST = 140, 720
# A piece that lies on the table is seen more from its edge than this.
SQUARE_ENOUGH = 0.66
# A piece is still once it has kept within this many millimetres, and this share of its distance,
# for this many seconds.
STILL_WITHIN, STILL_SHARE, STILL_FOR = 5.0, 0.07, 0.19
# A piece can count again once it has been away for this many seconds.
GONE_AFTER = 0.42
# Time alone is no proof, because a busy computer may look at only a few frames a second.
GONE_AFTER_MISSES = 3
# Pieces within this many millimetres are in one hand. None of them counts until it has been alone
# for this many seconds, because a code or a track can be missed in a few frames.
ONE_HAND, ALONE_FOR = 120, 1.0
# A piece that has not stirred by this many millimetres in this many seconds is in nobody's hand.
LYING_WITHIN, LYING_AFTER = 1.5, 5.0
# A camera needs this long to find its exposure, and to show what was there already.
SURVEY = 1.5
# Advice is given once it has applied for this long, and a picture is calm after this long.
ADVISE_AFTER, CALM_AFTER = 0.8, 2.0
# The brightest part of a dark frame is below this. A dazzled frame's mean is above the other.
DARK, DAZZLED = 50, 225
# A part of the picture has stirred if its shade changes by this much between frames.
_STIRRED = 3
# This many places are remembered for each piece, which is more than `STILL_FOR` needs.
_PATH = 6


@dataclass
class _Visit:
    """One piece's time in front of the camera."""

    last: Sighting
    seen_at: float
    # These are its latest places, with their times.
    path: list[tuple[float, Sighting]] = field(default_factory=list)
    # It has been missing for this many seconds, and from this many frames.
    away: float = 0
    misses: int = 0
    counted: bool = False
    crowded_at: float = -ALONE_FOR
    likeness: Likeness | None = None
    # This is where it last stirred, and when.
    rest: tuple[float, Sighting] | None = None


@dataclass(frozen=True)
class Glimpse:
    """Says what the camera makes of its last frame, and not which piece is in it."""

    advice: Advice | None = None
    # This is a code's centre and its width, as shares of the frame.
    place: tuple[float, float, float] | None = None
    counted: bool = False


class Showings:
    """A piece that is in view from the start is reported only with `report_resting`."""

    def __init__(self, listener: Listener, *, report_resting: bool = False) -> None:
        self._listener, self._report_resting = listener, report_resting
        self._visits: dict[str, _Visit] = {}
        # A hand that passes over one of these must not make it count.
        self._lying: dict[str, Sighting] = {}
        self._began: float | None = None
        self._shades: Image.Image | None = None
        self._watched_at = self._stirred_at = self._advice_since = 0.0
        self._advised = False
        self.glimpse = Glimpse()

    def watch(self, frame: Image.Image, now: float) -> None:
        """Takes the next grey frame, and keeps no part of it that could be recognised."""
        self._began = now if self._began is None else self._began
        light = self._judge_light(frame, now)
        found = self._find(frame, now)
        for seen in found:
            if _is_raised(seen, frame):
                self._follow(seen, frame, now)
        self._forget(frame, now, dark=light is Advice.MORE_LIGHT)
        glimpses = [self._judge(seen, found, frame, now) for seen in found]
        nearest = max(
            filter(None, glimpses), key=lambda one: one.place[2] if one.place else 0, default=None
        )
        self._advise(nearest or Glimpse(light), now)

    def _judge_light(self, frame: Image.Image, now: float) -> Advice | None:
        shades = frame.reduce(max(1, frame.width // 40))
        before, self._shades = self._shades, shades
        if (
            before is None
            or ImageStat.Stat(ImageChops.difference(before, shades)).extrema[0][1] > _STIRRED
        ):
            self._stirred_at = now
        levels = ImageStat.Stat(shades)
        if levels.extrema[0][1] < DARK:
            return Advice.MORE_LIGHT
        return Advice.LESS_GLARE if levels.mean[0] > DAZZLED else None

    def _find(self, frame: Image.Image, now: float) -> list[Sighting]:
        found = {seen.code: seen for seen in sightings(frame)}
        for code, visit in self._visits.items():
            if code not in found and (again := look_again(frame, visit.last)):
                found[code] = again
        # The slower search is for a piece that has just come, or for the others in its hand.
        waiting = any(not one.counted and one.path[1:] for one in self._visits.values())
        stirring = now - self._stirred_at < CALM_AFTER
        if waiting or (stirring and found.keys() <= self._lying.keys()):
            found = {seen.code: seen for seen in blurred_sightings(frame, ZONE)} | found
        return list(found.values())

    def _follow(self, seen: Sighting, frame: Image.Image, now: float) -> None:
        visit = self._visits.setdefault(seen.code, _Visit(seen, now))
        visit.last, visit.seen_at, visit.likeness = seen, now, Likeness(frame, seen)
        visit.path, visit.away, visit.misses = [*visit.path[-_PATH:], (now, seen)], 0, 0
        if not visit.rest or visit.rest[1].millimetres_to(seen) > LYING_WITHIN:
            visit.rest = now, seen
        surveying = not self._report_resting and now - (self._began or 0) < SURVEY
        lay = self._lying.get(seen.code)
        if surveying or (visit.counted and now - visit.rest[0] > LYING_AFTER):
            visit.counted, self._lying[seen.code] = True, seen
        elif lay and lay.millimetres_to(seen) <= LYING_WITHIN and len(visit.path) == 1:
            visit.counted = True
        elif lay and lay.millimetres_to(seen) > STILL_WITHIN:
            del self._lying[seen.code]

    def _forget(self, frame: Image.Image, now: float, *, dark: bool) -> None:
        """Glare or a finger can hide a code for long, so a piece is gone only once it looks so."""
        someone_else = any(one.seen_at == now for one in self._visits.values())
        passed, self._watched_at = now - self._watched_at, now
        for code, visit in list(self._visits.items()):
            if visit.seen_at == now:
                continue
            hidden = visit.counted and not someone_else
            if hidden and (dark or (visit.likeness and visit.likeness.is_in(frame))):
                visit.away, visit.misses = 0, 0
                continue
            # Whatever is moving in the picture may be this piece, too blurred to read.
            visit.away += passed / 2 if hidden and self._stirred_at == now else passed
            visit.misses += 1
            if visit.away >= GONE_AFTER and visit.misses >= GONE_AFTER_MISSES:
                del self._visits[code]

    def _judge(
        self, seen: Sighting, found: list[Sighting], frame: Image.Image, now: float
    ) -> Glimpse | None:
        """Counts the piece if it is being shown. Returns None for one that is lying about."""
        place = (seen.centre[0] / frame.width, seen.centre[1] / frame.height, _width(seen, frame))
        visit = self._visits.get(seen.code)
        if visit and visit.counted:
            return None if seen.code in self._lying else Glimpse(None, place, counted=True)
        if advice := _misplaced(seen, frame):
            lying = seen.centre[1] > ZONE[3] * frame.height or seen.squareness < SQUARE_ENOUGH / 1.3
            return (
                None if lying or now - self._stirred_at > 5 * CALM_AFTER else Glimpse(advice, place)
            )
        if visit is None:
            return None
        still = _is_still(visit.path)
        if self._has_company(seen, found) or (still and is_fanned(frame, seen)):
            visit.crowded_at = now
        if now - visit.crowded_at < ALONE_FOR:
            return Glimpse(Advice.ONE_AT_A_TIME, place)
        if not still:
            return Glimpse(Advice.HOLD_STILL, place)
        visit.counted = True
        self._listener(Shown(seen.code))
        return Glimpse(None, place, counted=True)

    def _has_company(self, seen: Sighting, found: list[Sighting]) -> bool:
        """A piece that has been counted may stay in view while the next is shown."""
        return any(
            other is not seen
            and (visit := self._visits.get(other.code))
            and not visit.counted
            and other.scale > 0.75 * seen.scale
            and seen.millimetres_to(other) < ONE_HAND
            for other in found
        )

    def _advise(self, glimpse: Glimpse, now: float) -> None:
        before, self.glimpse = self.glimpse, glimpse
        if glimpse.advice is not before.advice:
            self._advice_since, self._advised = now, False
        elif glimpse.advice and not self._advised and now - self._advice_since >= ADVISE_AFTER:
            self._advised = True
            self._listener(Advised(glimpse.advice))


def _width(seen: Sighting, frame: Image.Image) -> float:
    """Returns the share of the frame's width that a code of 18 mm would take."""
    return 18 * seen.scale / frame.width


def _is_raised(seen: Sighting, frame: Image.Image) -> bool:
    """The limits are looser than for counting, so that a wobble at one of them counts once."""
    return frame.width / seen.scale < FURTHEST * 1.2 and seen.squareness > SQUARE_ENOUGH / 1.2


def _misplaced(seen: Sighting, frame: Image.Image) -> Advice | None:
    x, y = seen.centre[0] / frame.width, seen.centre[1] / frame.height
    if frame.width / seen.scale > FURTHEST:
        return Advice.CLOSER
    if frame.width / seen.scale < NEAREST:
        return Advice.FURTHER
    if not (ZONE[0] <= x <= ZONE[2] and ZONE[1] <= y <= ZONE[3]):
        return Advice.TO_THE_MIDDLE
    return Advice.FACE_ON if seen.squareness < SQUARE_ENOUGH else None


def _is_still(path: list[tuple[float, Sighting]]) -> bool:
    now, last = path[-1]
    for then, seen in reversed(path):
        if (
            last.millimetres_to(seen) > STILL_WITHIN
            or abs(seen.scale / last.scale - 1) > STILL_SHARE
        ):
            return False
        if now - then >= STILL_FOR:
            return True
    return False
