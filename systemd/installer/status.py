"""What the staff's screen and page are told of the upgrade that they asked for."""

import json
import time

from installer import system
from installer.machine import Failure, Machine
from installer.places import STATUS


def working(machine: Machine, version: str | None = None) -> None:
    _write(machine, "working", version, None)


def ended(machine: Machine, failure: Failure | None) -> None:
    """The first to know how it ended says so. An upgrade that staff did not ask for is not told."""
    try:
        told = json.loads(machine.text(STATUS))
    except ValueError:
        return
    if isinstance(told, dict) and told.get("state") == "working":
        _write(machine, "failed" if failure else "done", told.get("version"), failure)


def _write(machine: Machine, state: str, version: str | None, failure: Failure | None) -> None:
    detail = str(failure or "")
    fields = {
        "format": 1,
        "state": state,
        "version": version,
        "cause": failure.cause if failure else None,
        "detail": detail[:1].upper() + detail[1:],
        "reboot": state == "done" and system.needs_reboot(machine),
        "at": int(time.time()),
    }
    machine.write(STATUS, json.dumps(fields))
