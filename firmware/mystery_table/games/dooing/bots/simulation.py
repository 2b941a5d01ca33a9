"""The Dooing, played by bots."""

from dataclasses import replace
from random import Random

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.characters import characters_of
from mystery_engine.dooing.moves import Reshuffle
from mystery_engine.dooing.phases import ChaseEnded
from mystery_engine.game import Setup
from mystery_engine.moves import Move
from mystery_table.bots import Bots
from mystery_table.bots.simulation import Figures, Gestures, Played, Policies, Simulation
from mystery_table.games.dooing.bots.dealer import CardDealer
from mystery_table.games.dooing.bots.strategy import CardPlayer
from mystery_table.games.dooing.dealing import deal_characters
from mystery_table.games.dooing.playing import CHASE_IS_OVER

_TIMED = {"ending": "timed"}


class DooingSimulation(Simulation):
    rules = _TIMED

    def bots(self, setup: Setup, seed: str, policies: Policies) -> Bots:
        player = CardPlayer(setup)
        return Bots(CardDealer(setup, seed, player), player.choose)

    def seat(self, table: Setup, dice: Random) -> Setup:
        names = [player.name for player in table.players]
        return replace(table, players=deal_characters(deck_of(table), names, dice))

    def gestures(self, move: Move) -> Gestures:
        return Gestures(move.pieces, (CHASE_IS_OVER, str(Reshuffle())))

    def figures(self, played: Played) -> Figures:
        setup = played[0][1].setup
        events = (event for _, position in played for event in position.happened)
        return replace(
            super().figures(played),
            chases=[len(one.chase.cards) for one in events if isinstance(one, ChaseEnded)],
            characters={seat: characters_of(setup, seat) for seat in setup.seats},
        )
