"""Decks as spreadsheets."""
