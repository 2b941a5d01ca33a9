"""What the table says and plays: the host, its speech and the chase's music."""
