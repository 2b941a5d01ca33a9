"""The Dooing on paper. Importing any of it loads reportlab."""
