"""The painters draw a screen value and decide nothing."""
