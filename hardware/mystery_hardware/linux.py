"""Calls that only Linux has. The drivers that make them can still be imported anywhere."""

from typing import Any


def ioctl(device: Any, request: int, argument: Any) -> Any:
    import fcntl

    return fcntl.ioctl(device, request, argument)
