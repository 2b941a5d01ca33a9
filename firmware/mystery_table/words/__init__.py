"""Sentences about any game. Each game brings its own as a `Words`."""
