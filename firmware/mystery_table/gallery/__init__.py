"""Paints every screen, including the worst cases, and checks each for faults."""
