"""Shuts the computer down."""

from mystery_table.computer.commands import Refused, run


def power_off() -> bool:
    """Asks the system to power off, and returns whether it agreed."""
    try:
        run("systemctl", "poweroff", "--no-ask-password")
    except Refused:
        return False
    return True
