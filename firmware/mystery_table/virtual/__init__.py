"""A table with no hardware: the real drivers on a simulated chip and mock pins."""
