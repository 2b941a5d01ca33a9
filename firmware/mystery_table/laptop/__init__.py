"""The table in a window, played with real pieces."""
