"""Lets the table run a command in a process of its own, with `python -m mystery_table.cli`."""

import sys

from mystery_table.cli import main

if __name__ == "__main__":
    sys.exit(main())
