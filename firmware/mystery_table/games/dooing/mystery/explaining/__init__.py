"""Explains a step as a person would argue it: a few clues, and what each of them leaves."""
