"""All that is particular to Scooby: The Dooing. `game.py` gathers it."""
