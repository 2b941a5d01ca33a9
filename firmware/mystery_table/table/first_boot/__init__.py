"""Sets a table up on its own screen. The staff menu offers each step again."""
