"""A mystery on the screen."""
