"""Checks who is staff. Waits count running time, so changing the clock does not help."""

import os
from contextlib import suppress

from mystery_table.store.errors import NotSaved
from mystery_table.store.games import Origin, State
from mystery_table.store.preferences import Preference
from mystery_table.store.store import Store

PIN_HASH = Preference("staff.pin", "")
WRONG_TRIES = Preference("staff.wrong tries", 0)
# Only the computer's own command line sets this, so whoever sets the next PIN is trusted.
WAS_RESET = Preference("staff.was reset", False)
NOTICE_HOURS = Preference("staff.notice hours", 0)

PIN_LENGTH = 4
FREE_TRIES, FIRST_WAIT, LONGEST_WAIT = 3, 30, 15 * 60
# This applies only to the virtual table, where whoever can start it has the computer anyway.
CLAIM_WITHIN = 10 * 60
NOTICE_LASTS = 12
HOUR = 3600


class Lock:
    def __init__(self, store: Store, origin: Origin = Origin.TABLE) -> None:
        self._is_built = origin is Origin.TABLE
        self._store, self._preferences = store, store.preferences
        self._uptime = self._hour = 0.0
        # A restart begins the wait again, so pulling the plug gains nothing.
        self._wrong = self._preferences.get(WRONG_TRIES)
        self.wait = _wait_after(self._wrong)
        # For this many more hours of running, the table says that its first PIN was set.
        self.notice = self._preferences.get(NOTICE_HOURS)

    @property
    def has_pin(self) -> bool:
        return bool(self._preferences.get(PIN_HASH))

    @property
    def is_new(self) -> bool:
        """Returns whether nobody has set this table up yet, on its screen or from a terminal."""
        return not (self.has_pin or self._store.tags.boxes() or self._has_been_played)

    @property
    def can_claim(self) -> bool:
        """Any guest can restart a table, so one in use needs a reset before its first PIN."""
        just_started = self._uptime < CLAIM_WITHIN and not self._is_built
        return just_started or self._preferences.get(WAS_RESET) or not self._has_been_played

    @property
    def _has_been_played(self) -> bool:
        games = self._store.games
        if self._is_built:
            return any(games.latest_in(Origin.TABLE, state) for state in State)
        return games.latest() is not None

    def refresh(self) -> None:
        """Notices a reset that another process has made."""
        if not self.has_pin:
            self._wrong, self.wait, self.notice = 0, 0, 0

    def on_time(self, seconds: float) -> None:
        self._uptime += seconds
        self.wait = max(0, self.wait - seconds)
        if self.notice:
            hours, self._hour = divmod(self._hour + seconds, HOUR)
            if hours:
                self.notice = max(0, self.notice - int(hours))
                self._preferences.set(NOTICE_HOURS, self.notice)

    def claim(self, pin: str) -> None:
        """Sets the first PIN. The notice is saved first, so that no PIN is ever set without it."""
        self._preferences.set(NOTICE_HOURS, NOTICE_LASTS)
        self._preferences.set(WAS_RESET, False)
        self.set_pin(pin)
        self.notice, self._hour = NOTICE_LASTS, 0

    def set_pin(self, pin: str) -> None:
        self._preferences.set(PIN_HASH, _hashed(pin, os.urandom(16).hex()))

    def try_pin(self, pin: str) -> bool:
        stored = self._preferences.get(PIN_HASH)
        if self.wait or not stored:
            return False
        if _matches(pin, stored):
            self.admit()
            return True
        # The try is counted in memory first, so that an unwritable disk gives no free tries.
        self._wrong += 1
        self.wait = _wait_after(self._wrong)
        self._preferences.set(WRONG_TRIES, self._wrong)
        return False

    def admit(self) -> None:
        """Lets staff in, even if the disk is failing, since they need the menu most then."""
        wrong, self._wrong, self.wait = self._wrong, 0, 0
        if wrong:
            with suppress(NotSaved):
                self._preferences.set(WRONG_TRIES, 0)


def reset(store: Store) -> None:
    """Forgets the PIN and the staff cards, and nothing else."""
    store.preferences.set(WAS_RESET, True)
    store.tags.set_staff_cards([])
    store.preferences.set(WRONG_TRIES, 0)
    store.preferences.set(NOTICE_HOURS, 0)
    store.preferences.set(PIN_HASH, "")


def _wait_after(wrong: int) -> float:
    if wrong < FREE_TRIES:
        return 0
    return min(LONGEST_WAIT, FIRST_WAIT << min(wrong - FREE_TRIES, 10))


def _matches(pin: str, stored: str) -> bool:
    from hmac import compare_digest

    return compare_digest(stored, _hashed(pin, stored.split("$")[1]))


def _hashed(pin: str, salt: str) -> str:
    # The hash takes 8 MB, which the smallest Pi can spare, and its first field names the costs. The
    # import is late because OpenSSL takes 4 MB and most days nobody types the PIN.
    from hashlib import scrypt

    digest = scrypt(pin.encode(), salt=salt.encode(), n=2**13, r=8, p=1, dklen=32)
    return f"scrypt1${salt}${digest.hex()}"
