"""A mystery, played by bots."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import cast

from mystery_engine.dooing.cards import Kind, deck_of, of_kind
from mystery_engine.dooing.mystery.moves import Ask, Run, Spring, Unmask
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Malformed, Position, Reading, Refusal, Setup
from mystery_engine.moves import Move, Seat
from mystery_table.bots import Bots, Hand
from mystery_table.bots.simulation import Figures, Gestures, Part, Played, Policies, Simulation
from mystery_table.games.dooing.mystery import detective
from mystery_table.games.dooing.mystery.coded import single_case
from mystery_table.games.dooing.mystery.codes import CASE_SEEDS, CaseCode, read_code
from mystery_table.games.dooing.mystery.maker import town_size
from mystery_table.games.dooing.mystery.plots import plots_for, solver_of

# These are assumed, not measured. A turn takes this many moves' time, to talk it over, act it out
# and hear the answer. The opening, the gang's last talk and the ending take the second figure.
MOVES_A_TURN, MOVES_OF_STORY = 6, 20


class _Piles:
    """Every seat can reach the same cards: those in the town, and the top of each pile."""

    def __init__(self, setup: Setup, seed: str) -> None:
        kinds, self._town = (Kind.TRAP, Kind.CHASE, Kind.BRIBE), tuple[str, ...]()
        self._piles = [[card.id for card in of_kind(deck_of(setup), kind)] for kind in kinds]
        for pile in self._piles:
            Random(seed).shuffle(pile)

    def held_by(self, seat: Seat) -> list[str]:
        return [*(card for pile in self._piles for card in pile[:1]), *self._town]

    def hands_up(self, position: Position) -> Iterable[tuple[Seat, Hand]]:
        return ()

    def follow(self, move: Move, after: Position) -> None:
        self._town = cast(MysteryPosition, after).case.face_up
        for pile in self._piles:
            pile.sort(key=move.pieces.__contains__)


@dataclass(frozen=True)
class _Detectives(Bots):
    seed: str = ""
    policy: str = ""

    def choose(self, position: Position) -> Reading:
        """Where no table has made a case, the bots make their own."""
        mystery, rules = cast(MysteryPosition, position), position.setup.rules
        dice = Random(f"{self.seed}/{len(mystery.turns)}")
        if mystery.opened is None:
            plots = plots_for(rules["level"], town_size(mystery.deck))
            plot = dice.choice(plots) if rules["plot"] == "any" else rules["plot"]
            return single_case(
                mystery.deck, CaseCode(rules["level"], plot, dice.randrange(CASE_SEEDS))
            )
        if mystery.named:
            return mystery.offers()
        return detective.choose(mystery, self.policy, self.dealer.held_by(mystery.up), dice)


class MysterySimulation(Simulation):
    policies = detective.POLICIES

    def bots(self, setup: Setup, seed: str, policies: Policies) -> Bots:
        policy = next(iter(policies.values()), self.policies[0])
        return _Detectives(_Piles(setup, seed), lambda *_: None, seed=seed, policy=policy)

    def way_in(self, season: bool, code: str) -> Sequence[str]:
        if season:
            return "season", "choose"
        try:
            words = str(read_code(code)).split("-")
        except Refusal as refusal:
            raise Malformed(str(refusal)) from None
        return "code", *words

    def gestures(self, move: Move) -> Gestures:
        match move:
            case Ask(_, witness, about):
                return Gestures((*move.pieces, witness, about))
            case Run(_, card, about):
                return Gestures((card, about))
            case Unmask(named):
                return Gestures((), ("unmask",), named.cards)
        return Gestures(move.pieces)

    def figures(self, played: Played) -> Figures:
        end = cast(MysteryPosition, played[-1][1])
        solver, won, given = solver_of(end), bool(end.winners), len(end.case.known)
        known = [solver.knows(end.clues[:count]) for count in range(given, len(end.clues) + 1)]
        taught = sum(before != after for before, after in pairwise(known))
        chases = "".join(
            "|" if isinstance(one, Spring) else "r" * isinstance(one, Run) for one in end.turns
        )
        turns = len(end.turns)
        early = known[min(end.case.turns // 3, len(known) - 1)]
        return Figures(
            str(end.ending),
            pauses=MOVES_OF_STORY + MOVES_A_TURN * turns - len(played),
            chases=[len(runs) for runs in chases.split("|")[1:]],
            parts={
                "solved": Part(won, 1),
                "proved": Part(won and solver.proves(known[-1].live), won),
                "empty_turns": Part(turns - taught, turns),
                "wins_by_accusation": Part(won and bool(end.turns_left), won),
                "certain_in_first_third": Part(solver.proves(early.live), 1),
            },
            # The unmasking is a turn too.
            counts={"turns": turns + 1, "questions": end.questions},
        )
