"""The Dooing, played by bots."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.characters import characters_of
from mystery_engine.dooing.phases import ChaseEnded
from mystery_engine.game import Position, Setup
from mystery_engine.moves import Seat
from mystery_table.bots import Bots
from mystery_table.bots.simulation import Simulation
from mystery_table.games.dooing.bots.dealer import CardDealer
from mystery_table.games.dooing.bots.strategy import CardPlayer
from mystery_table.games.dooing.dealing import deal_characters

_TIMED = {"ending": "timed"}


class DooingSimulation(Simulation):
    rules, deals_players = _TIMED, True

    def bots(self, setup: Setup, seed: str) -> Bots:
        player = CardPlayer(setup)
        return Bots(CardDealer(setup, seed, player), player.choose)

    def seat(self, table: Setup, dice: Random) -> Setup:
        names = [player.name for player in table.players]
        return replace(table, players=deal_characters(deck_of(table), names, dice))

    def chases(self, position: Position) -> Iterable[int]:
        return [len(one.chase.cards) for one in position.happened if isinstance(one, ChaseEnded)]

    def characters(self, setup: Setup, seat: Seat) -> Iterable[str]:
        return characters_of(setup, seat)
