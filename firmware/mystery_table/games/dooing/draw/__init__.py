"""Paints The Dooing on the screen. Importing any of it loads pygame."""
