#!/bin/sh
# Makes a Raspberry Pi boot into Mystery Table. See docs/makers/install.md.
# The system's Python, and the folder's real name: an upgrade moves the links that lead here.
exec /usr/bin/python3 -BEsu "$(cd "$(dirname "$0")" && pwd -P)/install.py" "$@"
