"""The code that every game's PDF shares. Importing any of it but `options` loads reportlab."""
