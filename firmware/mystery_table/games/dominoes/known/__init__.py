"""Dominoes at the table when some hands are known, or all."""
