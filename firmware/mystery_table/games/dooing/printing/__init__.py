"""Prints The Dooing. Importing any of it loads reportlab."""
