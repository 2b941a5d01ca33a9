"""A simulated detective. It is shown its own hand and the clues found, and never the secret."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import cast

from mystery_engine.dooing.cards import Kind
from mystery_engine.dooing.moves import Accuse, Acquit, Chase, Location, Monster, Play
from mystery_engine.dooing.mystery.clues import Clue, Interview, Trace
from mystery_engine.dooing.mystery.inquiry import Inquiry
from mystery_engine.dooing.mystery.moves import Vote
from mystery_engine.dooing.mystery.phases import Conference
from mystery_engine.dooing.mystery.position import MysteryPosition, public_position
from mystery_engine.dooing.phases import Accused, AfterTrap, Chasing
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position, Reading, Setup
from mystery_engine.moves import Move, Seat
from mystery_table.bots import Hand
from mystery_table.games.dooing.bots.strategy import CardPlayer
from mystery_table.games.dooing.mystery.solver import remaining

_KEEP_IN_ALL, _CHASES_KEPT = 4, 2


class Detective(CardPlayer):
    """It accuses only when it is sure. One that is `guessing` takes a chance in the last round."""

    def __init__(self, setup: Setup, seed: str, guessing: bool = False) -> None:
        super().__init__(setup)
        self._seed, self._guessing = seed, guessing

    def choose(self, position: Position, seat: Seat, hand: Hand) -> Reading | None:
        return super().choose(public_position(position), seat, hand)

    def wants(self, seat: Seat, hand: Hand, card: str) -> bool:
        useful = self._deck[card].kind is Kind.TRAP and self._may(seat, card)
        return useful and not self._playable(seat, hand, Kind.TRAP)

    def keeps(self, table: DooingPosition, seat: Seat, hand: Hand) -> list[str]:
        """From halfway on, a Trap, an Accusation and a Bribe come before Chase cards."""
        inquiry = cast(MysteryPosition, table).inquiry
        chases = self._playable(seat, hand, Kind.CHASE)[:_CHASES_KEPT]
        trap = self._playable(seat, hand, Kind.TRAP)[:1]
        bribe = self._holding(hand, Kind.BRIBE)[:1]
        kept = [*chases, *trap, *bribe]
        if inquiry.round * 2 >= inquiry.rounds:
            kept = [*trap, *self._holding(hand, Kind.ACCUSATION)[:1], *bribe, *chases]
        return [card.id for card in kept[:_KEEP_IN_ALL]]

    def _wishes(self, table: DooingPosition, seat: Seat, hand: Hand) -> Iterator[Move]:
        mystery = cast(MysteryPosition, table)
        match table.phase:
            case Conference():
                yield Vote(self._best_guess(mystery.inquiry))
            case Chasing():
                yield from (Chase(seat, card.id) for card in self._playable(seat, hand, Kind.CHASE))
            case Accused(accusation=accusation):
                answers = self._holding(hand, Kind.ACQUITTAL)
                letter = self._deck[accusation].letter
                yield from (Acquit(seat, card.id) for card in answers if card.letter == letter)
            case AfterTrap(trapper):
                yield from self._accusing(mystery, trapper, hand)
                if seat == trapper:
                    yield from self._turn(mystery, seat, hand)
            case _:
                yield from self._turn(mystery, seat, hand)

    def _turn(self, table: MysteryPosition, seat: Seat, hand: Hand) -> Iterator[Move]:
        yield from (Play(seat, card.id) for card in self._holding(hand, Kind.NPC))
        for card in self._holding(hand, Kind.LOCATION):
            search = not table.npcs or self._worth_searching(table.inquiry, card.id)
            yield (Location if search else Monster)(seat, card.id)
        yield from (Play(seat, card.id) for card in self._holding(hand, Kind.ACQUITTAL))
        traps = self._traps(table, seat, hand)
        bait = {trap.bribe for trap in traps}
        bribes = self._playable(seat, hand, Kind.BRIBE)
        yield from (Play(seat, card.id) for card in bribes if card.id not in bait)
        # At a small table, a Trap that is spent now may leave none for the last round.
        saving = table.inquiry.rounds_left == 2 and len(table.seated) < 5
        yield from traps[1:] if saving and len(self._chances(table.inquiry)) > 1 else traps

    def _accusing(self, table: MysteryPosition, trapper: Seat, hand: Hand) -> Iterator[Move]:
        inquiry = table.inquiry
        gamble = self._guessing and inquiry.rounds_left == 1 and not inquiry.cleared
        sure = gamble or len(self._chances(inquiry)) == 1
        if sure and (suspect := self._best_guess(inquiry)) in table.accusable:
            cards = self._holding(hand, Kind.ACCUSATION)
            yield from (Accuse(trapper, card.id, suspect) for card in cards)

    def _worth_searching(self, inquiry: Inquiry, place: str) -> bool:
        chances = self._chances(inquiry)
        if len(chances) == 1 or not inquiry.can_search(place):
            return False
        alibis = {one.suspect: one.alibi for one in inquiry.found if isinstance(one, Interview)}
        unmet = inquiry.rounds_left <= 2 and any(suspect not in alibis for suspect in chances)
        return unmet or place in (inquiry.case.scene, *map(alibis.get, chances))

    def _best_guess(self, inquiry: Inquiry) -> str:
        chances = self._chances(inquiry)
        likeliest = [one for one, chance in chances.items() if chance == max(chances.values())]
        return Random(f"{self._seed} guess").choice(likeliest)

    def _chances(self, inquiry: Inquiry) -> Mapping[str, int]:
        if self._guessing:
            return {one: 1 for one in inquiry.case.suspects if one not in inquiry.cleared}
        return _chances(inquiry.case.suspects, inquiry.found)


@lru_cache(maxsize=4)
def _chances(suspects: tuple[str, ...], found: tuple[Clue, ...]) -> Mapping[str, int]:
    """Each trace that a suspect is known to match doubles the odds against them."""
    traces = sum(isinstance(clue, Trace) for clue in found)
    met = {clue.suspect for clue in found if isinstance(clue, Interview)}
    return {one: 2**traces if one in met else 1 for one in remaining(suspects, found)}
