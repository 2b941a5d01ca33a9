"""Looking after boxes with four buttons: tagging, the box check, lost and dead pieces."""
