class StoreError(Exception):
    """The stored data cannot be used. The message names the cause."""


class NotSaved(StoreError):
    """A write failed, and what was stored before still stands."""
