"""The table's devices. This package knows no game."""
