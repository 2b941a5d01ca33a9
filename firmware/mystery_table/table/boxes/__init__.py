"""The scenes for boxes: tagging, the box check, and lost and dead pieces."""
