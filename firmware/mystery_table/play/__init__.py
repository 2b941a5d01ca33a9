"""A game while it is played: saving it, its party, and corrections."""
