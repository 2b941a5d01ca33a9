"""Saves a table's data as one file, and restores all of it or none."""
