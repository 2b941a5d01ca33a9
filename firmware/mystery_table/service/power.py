"""Shutting the computer down. The installer's polkit rule lets the table's user do it."""

import logging
import subprocess

log = logging.getLogger(__name__)


def power_off() -> bool:
    """Whether the system agreed."""
    command = ["systemctl", "poweroff", "--no-ask-password"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=10, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        log.error("The computer cannot be shut down: %s", error)
        return False
    if done.returncode:
        log.error("The computer cannot be shut down: %s", done.stderr.strip())
    return done.returncode == 0
