"""What can be chosen about a print."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mystery_engine.game import Malformed

# Width and height in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
LAYOUTS = ("faces", "backs", "fold")


@dataclass(frozen=True)
class Options:
    paper: str = "a4"
    layout: str = "faces"
    low_ink: bool = False
    # Ids of pieces and names of sheets. With none, everything is printed.
    only: tuple[str, ...] = ()
    # For the players' aid. With none, it gives the rules that a new table suggests.
    house_rules: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise Malformed(f"the paper is {' or '.join(PAPERS)}, not '{self.paper}'")
        if self.layout not in LAYOUTS:
            raise Malformed(f"the layout is {' or '.join(LAYOUTS)}, not '{self.layout}'")
