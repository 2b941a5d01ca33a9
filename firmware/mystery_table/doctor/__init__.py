"""Finding what is wrong with a built table, and saying how to mend it."""
