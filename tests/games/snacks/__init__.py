"""A third game, to show that one folder is all that a game needs."""
