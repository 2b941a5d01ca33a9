"""Keeps the table's resident memory close to what it really uses."""

import ctypes
import sys

# From glibc's malloc.h.
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE = 128 * 1024
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def return_freed_memory() -> None:
    """Once a large picture has been freed, glibc takes later ones from its heap. The holes that
    they leave there are never given back, and each thread has a heap with holes of its own."""
    if tune := getattr(_LIBC, "mallopt", None):
        tune(_M_MMAP_THRESHOLD, _LARGE)
        tune(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    """Small pictures leave holes in the heap too, and a few more with every game."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)
