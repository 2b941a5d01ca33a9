"""A mystery, played by bots."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import cast

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.moves import Accuse, End
from mystery_engine.dooing.mystery.moves import Case, Vote
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.phases import AfterTrap
from mystery_engine.game import Player, Position, Reading, Setup
from mystery_engine.moves import Move, Seat
from mystery_table.bots import Bots, Hand
from mystery_table.bots.simulation import Figures, Gestures, Part, Played, Policies
from mystery_table.games.dooing.bots.dealer import CardDealer
from mystery_table.games.dooing.bots.simulation import DooingSimulation
from mystery_table.games.dooing.bots.strategy import from_the_left
from mystery_table.games.dooing.mystery.detective import Detective
from mystery_table.games.dooing.mystery.maker import make_case
from mystery_table.games.dooing.mystery.solver import remaining

# Assumed, not measured: how many moves' time it takes to hear and discuss a clue, and the story.
MOVES_A_CLUE, MOVES_OF_STORY = 2, 4
_SPARE_HAND = Player("Sidekick")


class _Dealer(CardDealer):
    def hands_up(self, position: Position) -> Iterator[tuple[Seat, Hand]]:
        table = cast(MysteryPosition, position)
        if not isinstance(table.phase, AfterTrap):
            return super().hands_up(position)
        # Anybody may hand over an Accusation (M7), before the trapper plays on.
        trapper = table.phase.seat
        return ((one, self._hand(one)) for one in (*from_the_left(table, trapper), trapper))

    def follow(self, move: Move, after: Position) -> None:
        super().follow(move, after)
        if isinstance(move, Case):
            self._begin_turn(move.first)


@dataclass(frozen=True)
class _Detectives(Bots):
    seed: str = ""

    def choose(self, position: Position) -> Reading:
        """Where no table has made a case, the bots make their own."""
        if cast(MysteryPosition, position).mystery:
            return super().choose(position)
        setup, dice = position.setup, Random(f"{self.seed}/case")
        alone = setup.players[-1].name == _SPARE_HAND.name
        return make_case(deck_of(setup), setup.rules["level"], len(setup.seats), dice, alone=alone)


class MysterySimulation(DooingSimulation):
    policies = ("guessing",)

    def seat(self, table: Setup, dice: Random) -> Setup:
        if len(table.players) == 1:
            table = replace(table, players=(*table.players, _SPARE_HAND))
        return super().seat(table, dice)

    def bots(self, setup: Setup, seed: str, policies: Policies) -> Bots:
        detective = Detective(setup, seed, bool(policies))
        return _Detectives(_Dealer(setup, seed, detective, None), detective.choose, seed=seed)

    def gestures(self, move: Move) -> Gestures:
        match move:
            case Vote(suspect) | Accuse(npc=suspect):
                return super().gestures(move)._replace(pointed_at=(suspect,))
        return super().gestures(move)

    def figures(self, played: Played) -> Figures:
        end = cast(MysteryPosition, played[-1][1])
        pauses = MOVES_OF_STORY + MOVES_A_CLUE * len(end.inquiry.found)
        return replace(super().figures(played), pauses=pauses, parts=self._parts(played, end))

    def _parts(self, played: Played, end: MysteryPosition) -> Mapping[str, Part]:
        case = end.inquiry.case
        turns = empty = laid = 0
        early = end.inquiry.found
        for move, position in played:
            laid += len(move.pieces)
            if isinstance(move, End):
                turns, empty, laid = turns + 1, empty + (not laid), 0
                if turns == case.rounds * len(end.seated) // 3:
                    early = cast(MysteryPosition, position).inquiry.found
        return {
            "solved": Part(end.solved, 1),
            "wins_by_accusation": Part(end.ending == "caught", end.solved),
            "certain_in_first_third": Part(len(remaining(case.suspects, early)) == 1, 1),
            "empty_turns": Part(empty, turns),
        }
