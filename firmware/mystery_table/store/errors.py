class StoreError(Exception):
    """The stored data cannot be used. The message names the cause."""


class NotSaved(StoreError):
    """A write failed, and what was stored before still stands."""


class Damaged(StoreError):
    """The database file is not as SQLite left it."""


class TooNew(StoreError):
    """A later release wrote this, so this one must not touch it."""


class InUse(StoreError):
    """Another table is running on the same data."""
