"""Prints dominoes. Importing any of it loads reportlab."""
