"""`python -m mystery_table`, for a computer on which pip's commands are not on the path."""

import sys

from mystery_table.cli import main

if __name__ == "__main__":
    sys.exit(main())
