"""The cards as a spreadsheet: the shipped deck, and an owner's own."""
