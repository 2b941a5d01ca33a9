"""Everything that a table keeps, in one SQLite database."""
