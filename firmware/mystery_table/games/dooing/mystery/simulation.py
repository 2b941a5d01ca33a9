"""The Dooing played by bots, who in a mystery are detectives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import cast

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.moves import End
from mystery_engine.dooing.mystery.moves import Case
from mystery_engine.dooing.mystery.position import MysteryPosition, is_mystery
from mystery_engine.game import Game, Player, Position, Setup
from mystery_engine.moves import Move
from mystery_table.bots import Bots
from mystery_table.bots.simulation import Part
from mystery_table.games.dooing.bots.dealer import CardDealer
from mystery_table.games.dooing.bots.simulation import DooingSimulation
from mystery_table.games.dooing.mystery.detective import Detective
from mystery_table.games.dooing.mystery.maker import make_case
from mystery_table.games.dooing.mystery.solver import remaining

# Assumed, not measured: how many moves' time it takes to hear and discuss a clue, and the story.
MOVES_A_CLUE, MOVES_OF_STORY = 2, 4
_SPARE_HAND = Player("Sidekick")


@dataclass(frozen=True)
class MysterySimulation(DooingSimulation):
    ignores_clues: bool = False

    def counts(self, game: Game, rules: Mapping[str, str]) -> range:
        return range(1, game.seats.stop) if rules.get("ending") == "mystery" else game.seats

    def guessing(self, rules: Mapping[str, str]) -> "MysterySimulation | None":
        return replace(self, ignores_clues=True) if rules.get("ending") == "mystery" else None

    def seat(self, table: Setup, dice: Random) -> Setup:
        if len(table.players) == 1:
            table = replace(table, players=(*table.players, _SPARE_HAND))
        return super().seat(table, dice)

    def settled(self, setup: Setup, seed: str) -> Sequence[Move]:
        if not is_mystery(setup):
            return ()
        alone, dice = setup.players[-1].name == _SPARE_HAND.name, Random(f"{seed}/case")
        return make_case(deck_of(setup), setup.rules["level"], len(setup.seats), dice, alone=alone)

    def bots(self, setup: Setup, seed: str) -> Bots:
        if not is_mystery(setup):
            return super().bots(setup, seed)
        detective = Detective(setup, seed, self.ignores_clues)
        return Bots(CardDealer(setup, seed, detective), detective.choose)

    def pauses(self, end: Position) -> int:
        if not isinstance(end, MysteryPosition):
            return 0
        return MOVES_OF_STORY + MOVES_A_CLUE * len(end.inquiry.found)

    def parts(self, played: Sequence[tuple[Move, Position]]) -> Mapping[str, Part]:
        case, end = played[0][0], played[-1][1]
        if not isinstance(case, Case) or not isinstance(end, MysteryPosition):
            return {}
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
