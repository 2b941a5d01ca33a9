"""Runs the system's own tools. The installer's polkit rule says what the table's user may do."""

import logging
import os
import subprocess

log = logging.getLogger(__name__)


class Refused(Exception):
    """The message is the tool's own, in English."""


class NotInstalled(Refused):
    pass


def run(*command: str, timeout: float = 10) -> str:
    """Returns what the command printed."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            check=False,
        )
    except FileNotFoundError:
        refusal: Refused = NotInstalled("it is not installed")
    except OSError as error:
        refusal = Refused(error.strerror)
    except subprocess.TimeoutExpired:
        refusal = Refused(f"no answer in {timeout} s")
    else:
        if not done.returncode:
            return done.stdout
        refusal = Refused(done.stderr.strip())
    log.warning("%s: %s", command[0], refusal)
    raise refusal
