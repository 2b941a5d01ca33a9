"""How fair and how long the games are, as far as bots can tell."""
