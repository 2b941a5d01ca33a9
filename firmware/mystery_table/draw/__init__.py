"""Painters: they draw a screen value and decide nothing."""
