"""The marks on a piece that a camera reads. Printed pieces keep them, so they can never change.

Lengths are in millimetres. A piece has one Data Matrix of digits. A card also has a dashed track
down each side, which shows when another card lies behind it in a hand.
"""

# This is the side of one of a code's squares, and the width of the white border around the code.
MODULE = 1.5
# A code of six digits is ten modules across, and a card's code of ten digits is twelve.
MODULES = {6: 10, 10: 12}
CARD_DIGITS = 10

# These are measured from the top left corner of a card's code, without its border.
TRACK_XS, TRACK_TOP = (-39.2, 18.7), 22.0
# A track has this many dashes, each followed by a white gap of the same length.
TRACK_DASHES, TRACK_DASH, TRACK_WIDTH = 6, 2.0, 2.6
