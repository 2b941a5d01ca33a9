"""The rules of both games, as pure values: no clock, dice, disk or device."""
