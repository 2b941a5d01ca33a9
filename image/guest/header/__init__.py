"""The table's Python finds this folder on its path during the wired steps."""
