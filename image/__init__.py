"""Builds the card, the upgrade package and the printed parts, and boots the card in a test."""
