"""Solve the mystery, a way to play with The Dooing's cards: rules M1 to M10."""
