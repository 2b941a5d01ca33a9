"""Every screen as a picture: the real ones, the worst cases, and what is wrong with any."""
