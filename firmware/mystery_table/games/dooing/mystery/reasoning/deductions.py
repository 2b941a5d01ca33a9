"""The deductions that any plot can need. Each plot adds one of its own."""

from typing import NamedTuple

from mystery_engine.phrase import Text, say


class Deduction(NamedTuple):
    name: str
    # A hint says this between the clues and what follows from them.
    reason: Text


CAUGHT = Deduction("caught-with-it", "")
LAST_ONE = Deduction("last-one-left", say("Nothing else is left."))
TOLD = Deduction("told", "")
OVERLAP = Deduction("overlap", say("Only one place is in every answer."))
ELIMINATION = Deduction("elimination", say("Cross those off, and one place is left."))
ONE_TO_A_PLACE = Deduction("one-to-a-place", say("No two suspects went to the same place."))
NOBODY_ELSE = Deduction(
    "nobody-else", say("Somebody went there, and all the others are ruled out.")
)
REVERSE = Deduction("reverse-the-lie", say("The opposite of a lie is true."))
SUPPOSE = Deduction("suppose", say("Try each of the others. It clashes with a clue."))
WHIRLWIND = Deduction("whirlwind", say("Count the places from where it was to where it is now."))
