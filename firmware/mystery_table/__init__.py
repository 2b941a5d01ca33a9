"""Mystery Table: the application, and the only part that knows both games and devices."""
