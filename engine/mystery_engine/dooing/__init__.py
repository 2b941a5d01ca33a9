"""Scooby: The Dooing. `printed.py` is the game in the box, and `game.py` adds its modes."""
