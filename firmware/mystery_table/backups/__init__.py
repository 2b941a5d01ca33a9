"""A table as one file, and back again, all or nothing."""
