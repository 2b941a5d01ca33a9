"""Locks a table's data folder, checks it, repairs it if need be, and backs it up."""

import logging
import math
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_engine.phrase import say
from mystery_table.service.copying import RETRY, CardCopies, StickCopies
from mystery_table.store import recovery
from mystery_table.store.database import FILE, SUSPECT
from mystery_table.store.disk import drafts
from mystery_table.store.errors import Damaged, StoreError, TooNew
from mystery_table.store.lock import locked
from mystery_table.store.mending import mend
from mystery_table.store.restoring import BACKUPS, STAGED, is_restoring, restore_lock, sweep_drafts
from mystery_table.store.store import Store
from mystery_table.views import Note, Tone

log = logging.getLogger(__name__)

# The data folder is looked at this many seconds apart.
LOOK = 1.0
# This names a file that asks the table to reopen its data, and which writing of that file it is.
Request = tuple[str, int]
_WORN_OUT = say("The memory card is full or worn out. Please tell the staff.")


def open_table(data: Path) -> "Opened":
    """Raises `InUse` or `TooNew`. On a full or read-only disk it opens, and every write fails."""
    with ExitStack() as held:
        with restore_lock(data, shared=True):
            held.enter_context(locked(data))
        sweep_drafts(data)
        known = _requests(data)
        try:
            message = _repair(data)
            if is_restoring(data):
                message = _restore(data) or message
            # A game that cannot be mended now is still never replayed.
            with suppress(StoreError):
                mend(data, recovery.LATEST)
            store = held.enter_context(closing(_open(data)))
            if store.database.read_only:
                message = Note(say("Games cannot be saved."), _WORN_OUT, Tone.TROUBLE)
        except Damaged as error:
            # Raising would fail the same way at every restart, and the screen would never say why.
            log.error("%s", error)
            store = held.enter_context(closing(_stand_in(data)))
            message = Note(say("The saved games were damaged."), _WORN_OUT, Tone.TROUBLE)
        return Opened(store, message, known, held.pop_all())


class Opened:
    def __init__(
        self, store: Store, message: Note | None, known: set[Request], held: ExitStack
    ) -> None:
        self.store, self._held = store, held
        # The first screen shows this, if anything happened to the data.
        self.message = message
        # A request that opening could not clear must not make the table reopen again and again.
        self._known = known
        self._look_at, self._due_at = -math.inf, math.inf
        self._copies, self._sticks = CardCopies(store), StickCopies(store.data)

    def maintain(self, now: float) -> bool:
        """Runs every turn, and starts a background backup when one is due. Returns True if the data
        must be reopened, for a restore, for damage, or because the disk works again."""
        if now < self._look_at:
            return False
        self._look_at, stuck = now + LOOK, self.store.database.read_only
        if self._due_at == math.inf:
            self._due_at = now + RETRY
        if self.store.database.path != self.store.data / FILE:
            return self._can_be_repaired(now)
        if _requests(self.store.data) - self._known:
            return True
        try:
            # A worn-out card can still be read, and then a copy elsewhere matters most.
            self._sticks.maintain(now, self._copies.made)
            if not stuck:
                self._copies.maintain(now)
            elif now >= self._due_at:
                self._due_at = now + RETRY
                _writable(self.store.data).close()
                return True
        except (StoreError, OSError) as error:
            log.error("%s", error)
        return False

    def close(self) -> None:
        self._copies.close()
        self._held.close()

    def _can_be_repaired(self, now: float) -> bool:
        """Checks for room to repair once in each `RETRY`, however often damage is reported."""
        if now >= self._due_at:
            self._due_at = now + RETRY
            with suppress(StoreError, OSError), drafts(self.store.data) as work:
                recovery.need_room(work, self.store.database.path)
                return True
        return False


def _repair(data: Path) -> Note | None:
    try:
        recovery.examine(data)
        return None
    except Damaged as error:
        log.error("%s", error)
    backup = recovery.latest_sound(data)
    try:
        recovery.recover(data, backup)
    except (StoreError, OSError) as error:
        raise Damaged(f"{data / FILE} is damaged, and cannot be replaced: {error}") from error
    if backup:
        detail = say("The latest backup has taken over. Recent play may be missing.")
    else:
        detail = say("There was no backup, so the table starts afresh. Please tell the staff.")
    return Note(say("The saved games were damaged."), detail, Tone.TROUBLE)


def _requests(data: Path) -> set[Request]:
    found = set()
    for name in STAGED, SUSPECT:
        with suppress(OSError):
            found.add((name, (data / name).stat().st_mtime_ns))
    return found


def _restore(data: Path) -> Note | None:
    from mystery_table.backups.restoring import finish_restore

    try:
        restored = finish_restore(data)
    except (Malformed, StoreError, OSError) as error:
        log.error("The backup was not restored: %s", error)
        return Note(say("The backup was not restored."), say("Please try again."), Tone.TROUBLE)
    if restored is None:
        return None
    detail = say("Staff need to type the broker's password again.")
    return Note(say("The backup has been restored."), detail if restored.needs_password else "")


def _open(data: Path) -> Store:
    try:
        return _writable(data)
    except TooNew:
        raise
    except StoreError as error:
        log.error("%s", error)
    # Earlier damage may have gone unmarked because the disk was full.
    recovery.examine(data, in_doubt=True)
    return Store(data, read_only=True)


def _stand_in(data: Path) -> Store:
    """Reads the latest backup in place, or else gives an empty store."""
    backup = recovery.latest_sound(data) or data / BACKUPS / "none"
    return Store(data, read_only=True, stand_in=backup)


def _writable(data: Path) -> Store:
    with ExitStack() as held:
        store = held.enter_context(closing(Store(data)))
        store.database.try_writing()
        held.pop_all()
        return store
