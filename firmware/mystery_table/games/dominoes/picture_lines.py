"""Names a picture for a child who has to find it on the table."""

from mystery_engine.phrase import Term, Text, say
from mystery_table.cafe.languages import redrawn_term

# A bought tile shows the character, and a printed tile and the screen show an emblem.
_EMBLEMS = {
    "scooby": say("Scooby's paw"),
    "shaggy": say("Shaggy's burger"),
    "velma": say("Velma's glasses"),
    "daphne": say("Daphne's ribbon"),
    "fred": say("Fred's torch"),
}
_THINGS = {"van": say("the Van"), "ghost": say("the Ghost")}


def as_it_looks(picture: str) -> Text:
    """An owner's name takes no article, and an owner's drawing is not described."""
    if picture in _EMBLEMS:
        return Term(picture, Term(redrawn_term(picture), _EMBLEMS[picture]))
    return Term(picture, _THINGS[picture])
