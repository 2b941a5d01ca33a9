"""A café's tables, joined over MQTT: the floor, the leaderboard and the boxes."""
