"""What install.sh runs. It needs only the standard library, since nothing is installed yet."""

import sys

from installer.cli import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
