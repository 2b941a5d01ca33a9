"""Solve the mystery: making cases, telling them, and playing them at the table."""
