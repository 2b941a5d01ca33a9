"""What follows from the clues. Nothing here sees the secret unless it is handed it."""
