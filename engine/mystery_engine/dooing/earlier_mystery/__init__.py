"""The referee of the mystery of release 1.1, whose records name no plot."""
