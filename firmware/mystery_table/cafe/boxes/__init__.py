"""Boxes of tagged pieces: what the screens and the command line share."""
