"""The choices that can be made about a print."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mystery_engine.game import Malformed
from mystery_table.decks.findings import Findings

# These are widths and heights in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
LAYOUTS = ("faces", "backs", "fold")
# This is in millimetres. A printer that is further out than this has another fault.
MAX_OFFSET = 10


@dataclass(frozen=True)
class Options:
    paper: str = "a4"
    layout: str = "faces"
    low_ink: bool = False
    # These are ids of pieces and names of sheets. With none, everything is printed.
    only: tuple[str, ...] = ()
    # The players' aid shows these rules or, with none, those that a new table suggests.
    house_rules: Mapping[str, str] = field(default_factory=dict)
    # This is in millimetres to the right and down, as one looks at the backs.
    back_offset: tuple[float, float] = (0, 0)
    # This spreadsheet is printed in place of the installed deck.
    deck: Findings | None = None
    # A shipped deck is printed in this language. With none, it is printed as the table shows it.
    language: str = ""
    # Each face carries a code for a camera to read.
    codes: bool = False
    # Only what a first game needs is printed, on as few sheets as can be.
    starter: bool = False

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise Malformed(f"the paper is {' or '.join(PAPERS)}, not '{self.paper}'")
        if self.layout not in LAYOUTS:
            raise Malformed(f"the layout is {' or '.join(LAYOUTS)}, not '{self.layout}'")
        if self.starter and (self.only or self.layout == "fold"):
            raise Malformed("a starter is a fixed set of pieces that need no folding or glue")
        if not all(abs(way) <= MAX_OFFSET for way in self.back_offset):
            raise Malformed(f"the backs can be moved by at most {MAX_OFFSET} mm each way")
        if any(self.back_offset) and self.layout != "backs":
            raise Malformed(
                "an offset is for backs that are printed on the other side of the sheet"
            )


def millimetres(word: str) -> float:
    """Reads a typed length, such as `1,5` or `-2 mm`. Nothing at all means zero."""
    try:
        return float(word.replace(",", ".").replace("\N{MINUS SIGN}", "-").strip(" m") or 0)
    except ValueError:
        raise Malformed(f"an offset is a number of millimetres, not '{word[:20]}'") from None
