"""Keeps the table's resident memory close to what it really uses."""

import ctypes
import sys

# These come from glibc's malloc.h.
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE = 128 * 1024
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def return_freed_memory() -> None:
    """Makes glibc return freed memory. By default, once a large picture has been freed it takes
    later ones from a heap, one for each thread, whose gaps are never returned."""
    if tune := getattr(_LIBC, "mallopt", None):
        tune(_M_MMAP_THRESHOLD, _LARGE)
        tune(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    """Returns the gaps that small pictures leave in the heap, which grow with every game."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)
