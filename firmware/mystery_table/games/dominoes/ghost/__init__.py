"""The ghost: a seat with nobody in it, whose real tiles the table plays."""
