"""The mystery of release 1.1: enough to finish a stored game, and to tell its case."""
