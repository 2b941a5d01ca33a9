"""The starter's faces, which say what each card does in a mystery and carry no points."""

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.phrase import say
from mystery_table.games.dooing.names import MYSTERY_KINDS
from mystery_table.games.dooing.printing.cards import FOOT, CardFaces

_USES = {
    Kind.NPC: say("Tap it, then the card that you want to ask about."),
    Kind.LOCATION: say("Tap it after a suspect: “Did you go here, or next door?”"),
    Kind.ACCUSATION: say("Tap it after a suspect: “Did you see this?”"),
    Kind.BRIBE: say("Tap it before you ask, for a more exact answer."),
    Kind.TRAP: say("Tap it and act it out, to start a chase. It may clear a suspect."),
    Kind.CHASE: say("In a chase, tap it and act it out. Then choose what to find out."),
}


class MysteryFaces(CardFaces):
    kind_names = MYSTERY_KINDS

    def _corner(self, card: Card) -> str:
        return ""

    def _edge(self, card: Card) -> None:
        """Anybody may play any card."""

    def _rules(self, card: Card) -> None:
        self._note(card.kind.value, _USES[card.kind], FOOT)
