"""The staff menu, and the lock on it."""
