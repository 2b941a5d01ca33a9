"""A game's pieces, and the spreadsheets and pictures by which an owner changes them."""
