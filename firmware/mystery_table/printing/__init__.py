"""The pieces on paper. `booklets` has the functions to call; importing it loads reportlab."""
