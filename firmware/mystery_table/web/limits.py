"""How much one request may bring, in bytes."""

MB = 1024 * 1024
FORM = 64 * 1024
# A spreadsheet with a phone's photo for most of its cards.
DECK = 200 * MB
DECK_FILES = 500
BACKUP = 512 * MB
LARGEST = max(DECK, BACKUP) + MB
