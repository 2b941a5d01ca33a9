"""Scenes decide what the table does with each tap and press. They never paint."""
