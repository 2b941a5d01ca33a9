"""`make boot-test`: an evening and a year at a table that runs on an emulated Debian."""
