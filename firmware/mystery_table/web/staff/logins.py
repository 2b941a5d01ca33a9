"""Tracks who is logged in, and who must wait to try again. A restart forgets both."""

import secrets
from collections.abc import Callable
from math import ceil
from threading import Lock
from typing import NamedTuple

FREE_TRIES = 3
LONGEST_WAIT = 300
SHIFT = 12 * 3600
# A café's network has fewer addresses than this.
_REMEMBERED = 4096


class TooSoon(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class _Tries(NamedTuple):
    wrong: int
    next_at: float


class _Ticket(NamedTuple):
    password_hash: str
    ends_at: float


class Logins:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._tries: dict[str, _Tries] = {}
        self._tickets: dict[str, _Ticket] = {}
        self._one_at_a_time = Lock()

    def attempt(self, address: str, is_right: Callable[[], bool]) -> bool:
        """Counts tries by address, so a guest cannot lock the staff out. No thread sleeps."""
        # Checking takes 32 MB, and tries sent all at once must not slip past the count.
        with self._one_at_a_time:
            wrong, next_at = self._tries.get(address, _Tries(0, 0))
            if wrong and (wait := next_at - self._now()) > 0:
                raise TooSoon(ceil(wait))
            right = is_right()
            self._tries.pop(address, None)
            if not right:
                self._tries[address] = _Tries(wrong + 1, self._now() + _wait_after(wrong + 1))
            if len(self._tries) > _REMEMBERED:
                del self._tries[next(iter(self._tries))]
            return right

    def let_in(self, password_hash: str) -> str:
        """Returns a ticket that lasts for a shift, or until the password changes."""
        now, ticket = self._now(), secrets.token_urlsafe()
        for old, kept in list(self._tickets.items()):
            if kept.ends_at <= now:
                self.let_out(old)
        self._tickets[ticket] = _Ticket(password_hash, now + SHIFT)
        return ticket

    def password_hash_of(self, ticket: str) -> str | None:
        """Returns the hash of the password that a ticket was given for, or None if invalid."""
        kept = self._tickets.get(ticket)
        return kept.password_hash if kept and self._now() < kept.ends_at else None

    def let_out(self, ticket: str) -> None:
        self._tickets.pop(ticket, None)


def _wait_after(wrong: int) -> int:
    return 0 if wrong < FREE_TRIES else min(LONGEST_WAIT, 5 << min(wrong - FREE_TRIES, 10))
