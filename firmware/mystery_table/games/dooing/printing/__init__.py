"""Prints The Dooing. All of it but `starter` loads reportlab."""
