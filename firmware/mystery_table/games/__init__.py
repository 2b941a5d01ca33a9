"""A folder for each game, and in `catalog.py` the one list of them."""
