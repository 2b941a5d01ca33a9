"""Solve the mystery, at the table."""
