"""The computer's date. A Pi has no clock, so with no network it starts from where it stopped."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from mystery_table.computer.commands import run

ROOT = Path("/")
_SETTER = "mystery-table-clock@{}.service"
_SET_BY_STAFF, _SET_BY_NETWORK = "run/mystery-table-clock-set", "run/systemd/timesync/synchronized"
_CLOCK_CHIP, _CHIP_AGREES_WITHIN = "sys/class/rtc/rtc0/since_epoch", 120


def right_since() -> float | None:
    """Returns the time from which the date has been right, or None if nothing vouches for it."""
    model = ROOT / "proc/device-tree/model"
    is_a_pi = model.exists() and b"Raspberry Pi" in model.read_bytes()
    if not (is_a_pi or (ROOT / "etc/systemd/system" / _SETTER.format("")).exists()):
        return 0
    with suppress(OSError):
        return int((ROOT / _SET_BY_STAFF).stat().st_mtime)
    if (ROOT / _SET_BY_NETWORK).exists():
        return time.time() - time.monotonic()
    # A clock chip with no battery starts again from 1970, far from the remembered time.
    with suppress(OSError, ValueError):
        if abs(int((ROOT / _CLOCK_CHIP).read_text()) - time.time()) < _CHIP_AGREES_WITHIN:
            return 0
    return None


def is_known() -> bool:
    return right_since() is not None


def is_trusted(stamp: str) -> bool:
    """Returns whether the clock was right when it gave this time, which is in UTC."""
    since = right_since()
    return (
        since is not None and since <= datetime.fromisoformat(stamp).replace(tzinfo=UTC).timestamp()
    )


def set_date(local: datetime) -> None:
    unit = _SETTER.format(int(local.timestamp()))
    run("systemctl", "start", "--no-ask-password", unit, timeout=40)
