"""Paints dominoes on the screen. Importing any of it loads pygame."""
