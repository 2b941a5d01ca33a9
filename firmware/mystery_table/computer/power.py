"""Shutting the computer down."""

from mystery_table.computer.commands import Refused, run


def power_off() -> bool:
    """Whether the system agreed."""
    try:
        run("systemctl", "poweroff", "--no-ask-password")
    except Refused:
        return False
    return True
