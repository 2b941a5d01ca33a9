"""Simulated players of The Dooing."""
