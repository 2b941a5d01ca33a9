"""Finds the fewest clues that prove a case.

A proof must contradict every wrong account of the night. So the search takes one account that its
clues so far allow, and tries in turn each clue that contradicts it.
"""

from collections.abc import Iterator, Sequence
from itertools import count, permutations

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.clues import Answer, Clue
from mystery_table.games.dooing.mystery.reasoning.solver import Solver


def shortest_proof(solver: Solver, secret: Secret, clues: Sequence[Clue]) -> list[int]:
    """Returns indexes into `clues`. It spends no more Bribes than the case allows."""
    search = _Search(solver, secret, clues)
    proofs = (search.extend(0, 0, room) for room in count(1))
    return [*_bits(next(filter(None, proofs)))]


class _Search:
    """A set of clues is an integer with a bit for each."""

    def __init__(self, solver: Solver, secret: Secret, clues: Sequence[Clue]) -> None:
        self._solver, self._clues, self._truth = solver, clues, solver.live(clues)
        self._places = [*map(solver.case.places.index, secret.went + secret.kept)]
        right = [some for some in solver.logic.solutions.values() if some & self._truth]
        self._wrong = ~right[0]
        answers = [(at, one) for at, one in enumerate(clues) if isinstance(one, Answer)]
        self._bribed = sum(1 << at for at, one in answers if one.bribed)
        self._others = [
            (at, solver.live([one])) for at, one in enumerate(clues) if not isinstance(one, Answer)
        ]
        # For each card and place, these are the answers that are false if the card was there.
        self._false = [[0] * solver.size for _ in self._places]
        self._spoken: dict[tuple[int, int], int] = {}
        for at, one in answers:
            key = solver.number[one.witness], solver.number[one.subject]
            self._spoken[key] = self._spoken.get(key, 0) | 1 << at
            for place, card in enumerate(solver.case.places):
                self._false[key[1]][place] |= ((card in one.places) != one.there) << at
        # Each of these has the clues that contradict one wrong account.
        self._conflicts: list[int] = []

    def extend(self, chosen: int, barred: int, room: int) -> int:
        """Returns a proof made by adding at most `room` clues to those chosen, or else 0."""
        if (chosen & self._bribed).bit_count() >= self._solver.case.bribes:
            barred |= self._bribed
        unmet = sorted(
            (one & ~barred for one in self._conflicts if not one & chosen), key=int.bit_count
        )
        if not unmet:
            if not (conflict := self._conflict(chosen)):
                return chosen
            self._conflicts.append(conflict)
            unmet = [conflict & ~barred]
        # Conflicts that share no clue need one each.
        used = needed = 0
        for conflict in unmet:
            if not conflict & used:
                used, needed = used | conflict, needed + 1
        if needed > room:
            return 0
        for at in _bits(unmet[0]):
            if proof := self.extend(chosen | 1 << at, barred, room - 1):
                return proof
            barred |= 1 << at
        return 0

    def _conflict(self, chosen: int) -> int:
        """Takes the wrong account that is nearest to the truth, since few clues contradict it."""
        solver, theories = self._solver, self._solver.logic.theories
        clues = [self._clues[at] for at in _bits(chosen)]
        knowledge = solver.knows(clues, self._wrong)
        if not (theory := knowledge.live):
            return 0
        lies = (*theories.liar, *theories.partners.values())
        wishes = [some if some & self._truth else ~some for some in lies]
        wishes += [row[place] for row, place in zip(knowledge.seen, self._places, strict=True)]
        for wish in (*wishes, *(fitting for _, fitting in self._others)):
            theory = theory & wish or theory
        theory &= -theory
        allowed = [[bool(cell & theory) for cell in row] for row in knowledge.seen]
        conflict = sum(1 << at for at, fitting in self._others if not fitting & theory)
        lying = sum(some for key, some in self._spoken.items() if theories.lying(*key) & theory)
        about = [
            sum(some for key, some in self._spoken.items() if key[1] == card)
            for card in range(len(allowed))
        ]
        clashes = [
            [(false ^ lying) & about[card] for false in row] for card, row in enumerate(self._false)
        ]
        size = solver.size
        for card in range(size, 2 * size):
            places = (place for place in range(size) if allowed[card][place])
            conflict |= min((clashes[card][place] for place in places), key=int.bit_count)
        seatings = (
            sum(clashes[card][place] for card, place in enumerate(seating))
            for seating in permutations(range(size))
            if all(map(list.__getitem__, allowed, seating))
        )
        return conflict | min(seatings, key=int.bit_count)


def _bits(number: int) -> Iterator[int]:
    while number:
        yield (number & -number).bit_length() - 1
        number &= number - 1
