"""Every change that the installer makes. Each is printed, and left out in a dry run."""

import fcntl
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path


class Failure(Exception):
    """`cause` is the word that the staff's screens are given: see docs/makers/upgrades.md."""

    def __init__(self, message: str, cause: str = "check-failed") -> None:
        super().__init__(message)
        self.cause = cause


def say(text: str) -> None:
    # A dropped SSH connection must not stop an upgrade half way.
    with suppress(OSError):
        print(text, flush=True)


class Machine:
    """A place is an absolute path as the table sees it, which in a rehearsal is under `root`."""

    def __init__(self, root: Path = Path("/"), dry: bool = False) -> None:
        self.root, self.dry = root, dry
        self.is_live = root == Path("/")

    def path(self, place: str) -> Path:
        return self.root / place.lstrip("/")

    def text(self, place: str) -> str:
        """Empty if there is no such file. Bytes that are not UTF-8 survive `write`."""
        try:
            return self.path(place).read_bytes().decode("utf-8", "surrogateescape")
        except FileNotFoundError:
            return ""

    def target(self, place: str) -> str | None:
        path = self.path(place)
        return str(path.readlink()) if path.is_symlink() else None

    def run(self, *command: str | Path) -> None:
        words = [str(word) for word in command]
        if self._step(shlex.join(words)) and (status := subprocess.call(words)):
            raise Failure(f"`{shlex.join(words)}` failed with status {status}.")

    def live(self, *command: str | Path) -> None:
        """A step that only the running system can take."""
        if self.is_live:
            self.run(*command)
        else:
            say(f"(not in a scratch root) {shlex.join(map(str, command))}")

    def ask(self, *command: str) -> str:
        """What a command that changes nothing says of the running system."""
        if not self.is_live:
            return ""
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()

    def serves_pages(self) -> bool:
        if not self.is_live:
            return False
        try:
            with closing(HTTPConnection("127.0.0.1", 8080, timeout=30)) as link:
                link.request("GET", "/")
                return link.getresponse().status < 500
        except (OSError, HTTPException):
            return False

    def wait(self, seconds: float) -> None:
        if not self.dry:
            time.sleep(seconds)

    def make_folder(self, place: str, mode: int = 0o755) -> None:
        if not self.path(place).is_dir() and self._step(f"mkdir -p {self.path(place)}"):
            self.path(place).mkdir(mode, parents=True)

    def write(self, place: str, text: str, mode: int = 0o644) -> None:
        """Whole or not at all, even if the power fails."""
        path = self.path(place)
        if self._step(f"write {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.new")
            with os.fdopen(
                os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb"
            ) as file:
                file.write(text.encode("utf-8", "surrogateescape"))
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, path)
            # On the boot partition, which is FAT, the name lacks its contents until this is done.
            _flush(path)

    def link(self, place: str, target: str) -> None:
        path = self.path(place)
        if self._step(f"ln -sfn {target} {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.new")
            draft.unlink(missing_ok=True)
            draft.symlink_to(target)
            _replace(draft, path)

    def rename(self, place: str, to: str) -> None:
        if self._step(f"mv {self.path(place)} {self.path(to)}"):
            _replace(self.path(place), self.path(to))

    def remove(self, place: str) -> None:
        path = self.path(place)
        if (os.path.lexists(path) or self.dry) and self._step(f"rm -rf {path}"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
            _flush(path.parent)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Waits for any other installer. The system lets the lock go however a process ends."""
        folder = os.open(self.path("/opt") if self.is_live else self.root, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def _step(self, what: str) -> bool:
        say(f"+ {what}")
        return not self.dry


def _replace(draft: Path, path: Path) -> None:
    draft.replace(path)
    _flush(path.parent)


def _flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
