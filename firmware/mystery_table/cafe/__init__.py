"""What a café keeps and chooses: boxes, preferences, usage and the staff's secrets."""
