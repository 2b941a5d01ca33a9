"""The deductions that any plot can need. Each plot adds one of its own."""

from typing import NamedTuple

from mystery_engine.phrase import Text, say


class Deduction(NamedTuple):
    name: str
    # A hint says this between the clues and what follows from them.
    reason: Text


CAUGHT = Deduction("caught-with-it", "")
LAST_ONE = Deduction("last-one-left", say("Nothing else is left."))
WARM = Deduction("warm-and-cold", say("Nothing else fits."))
TRUSTED = Deduction("trust-the-innocent", say("An innocent witness tells the truth."))
CROSS_CHECK = Deduction("cross-check", say("Two witnesses cannot both be lying about it."))
NO_LIE = Deduction("all-honest", say("None of that is a lie, so only one suspect is left."))
RULED_IN = Deduction("fits-the-rule", say("Only one answer fits tonight's rule as well."))
TOLD = Deduction("told", "")
OVERLAP = Deduction("overlap", say("Only one place is in every answer."))
ELIMINATION = Deduction("elimination", say("Cross those off, and one place is left."))
ONE_TO_A_PLACE = Deduction("one-to-a-place", say("No two suspects went to the same place."))
NOBODY_ELSE = Deduction(
    "nobody-else", say("Somebody went there, and all the others are ruled out.")
)
CLASH = Deduction(
    "clash", say("Those cannot all be true. With any other liar, they would still clash.")
)
REVERSE = Deduction("reverse-the-lie", say("The opposite of a lie is true."))
SUPPOSE = Deduction("suppose", say("Any other answer would clash with one of those clues."))
WHIRLWIND = Deduction("whirlwind", say("Count the places from where it was to where it is now."))
LIE_IN_THE_WIND = WHIRLWIND._replace(
    reason=say("One of those is a lie. Turn it round, and count how far the thing has moved.")
)
