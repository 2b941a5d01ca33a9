"""Finds what is wrong with a built table, and says how to fix it."""
