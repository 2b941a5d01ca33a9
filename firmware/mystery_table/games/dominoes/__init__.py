"""All that is particular to Scooby-Doo! Dominoes. `game.py` gathers it."""
