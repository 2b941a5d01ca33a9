"""Solve the mystery, a way to play The Dooing: rules M1 to M12."""
