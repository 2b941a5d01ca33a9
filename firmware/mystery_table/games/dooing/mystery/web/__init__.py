"""The web pages that only the mystery has."""
