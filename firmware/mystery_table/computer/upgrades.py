"""Asks for an upgrade, and reads how it went. A service that runs as root does the work."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

from mystery_engine.phrase import Text, say
from mystery_table.files import write_whole

PACKAGE, REQUEST = "package.upgrade", "request"
_FIELDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("state", "version", "cause", "detail"), str),
    "reboot": bool,
    "at": (int, float),
}
_CAUSES = {
    "no-stick": say("No USB stick was found. It must be formatted as FAT or exFAT."),
    "no-package": say("There is no .upgrade file in the stick's top folder."),
    "damaged": say("The file is damaged, or is not an upgrade. Download it again."),
    "unsigned": say("The file is not signed by anybody whom this table trusts."),
    "wrong-system": say("The file was made for another kind of computer."),
    "older": say("The file is older than what the table has."),
    "no-space": say("The memory card is too full."),
    "needs-network": say("This upgrade needs the internet. Join a network and try again."),
    "check-failed": say("The new version failed its checks."),
    "did-not-start": say("The new version did not start, so the old one is back."),
    "interrupted": say("The upgrade was cut short. Try again."),
}


@dataclass(frozen=True)
class Progress:
    # This is "working", "done" or "failed".
    state: str
    version: str | None = None
    cause: str | None = None
    # This is in English, for whoever looks into it.
    detail: str = ""
    reboot: bool = False
    # This says when it was written, in seconds since 1970.
    at: float = 0

    @property
    def working(self) -> bool:
        return self.state == "working"

    @property
    def title(self) -> Text:
        if self.working:
            return say("Upgrading")
        return say("Upgraded") if self.state == "done" else say("The upgrade failed")

    @property
    def lines(self) -> tuple[Text, ...]:
        if self.working:
            return (
                say("This takes some minutes. Leave the table plugged in."),
                say("It will restart by itself, and a game carries on where it was."),
            )
        if self.state != "done":
            cause = _CAUSES.get(self.cause or "", self.detail)
            return cause, say("The table runs as before, and nothing is lost.")
        again = (say("To finish, shut the table down and plug it in again."),) * self.reboot
        return say("The table has version {version}.", version=self.version or "?"), *again


@dataclass(frozen=True)
class Upgrades:
    # These are the folder that the service watches, and the file in which it answers.
    requests: Path
    status: Path

    def progress(self) -> Progress | None:
        """Returns the progress of the latest upgrade, if there ever was one."""
        # The order matters: the service reports that it is working before it removes the request.
        if (self.requests / REQUEST).exists():
            return Progress("working")
        try:
            told = json.loads(self.status.read_bytes())
        except (OSError, ValueError):
            return None
        # A later or an earlier installer may have written it, so each field may be missing or odd.
        given = told if isinstance(told, dict) else {}
        sound: dict[str, Any] = {
            name: given[name] for name, kind in _FIELDS.items() if isinstance(given.get(name), kind)
        }
        return Progress(**sound) if "state" in sound else None

    @property
    def busy(self) -> bool:
        return bool((progress := self.progress()) and progress.working)

    def from_stick(self) -> None:
        write_whole(self.requests / REQUEST, b"usb")

    def from_upload(self, package: IO[bytes]) -> None:
        with NamedTemporaryFile(dir=self.requests, prefix=".draft-") as draft:
            shutil.copyfileobj(package, draft)
            draft.flush()
            (self.requests / PACKAGE).unlink(missing_ok=True)
            os.link(draft.name, self.requests / PACKAGE)
        write_whole(self.requests / REQUEST, b"upload")


def installed_upgrades() -> Upgrades | None:
    """Returns None unless the installer's units run this table."""
    requests = os.environ.get("MYSTERY_TABLE_UPGRADE_REQUESTS")
    status = os.environ.get("MYSTERY_TABLE_UPGRADE_STATUS")
    return Upgrades(Path(requests), Path(status)) if requests and status else None


def own_version() -> str:
    from importlib.metadata import version

    return version("mystery-table")
