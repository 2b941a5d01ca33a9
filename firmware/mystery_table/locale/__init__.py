"""A folder for each language: its catalogue, and the shipped deck in its words."""
