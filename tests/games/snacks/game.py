"""What Snack Time brings to the table."""

from random import Random
from types import MappingProxyType

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.bots import Bots, Hand
from mystery_table.bots.simulation import Simulation
from mystery_table.decks.piece_set import PieceSet
from mystery_table.draw.look import Look
from mystery_table.games.table_game import TableGame
from mystery_table.printing.booklets import bound
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.sheets import Pieces
from mystery_table.table.game_scenes import GameScenes
from mystery_table.table.playing import Playing
from mystery_table.web.game_page import GamePage
from mystery_table.words.game_words import Ending, Words
from mystery_table.words.rulebook import Lesson
from tests.games.snacks.rules import RULES, SNACKS, Eat, Snack


class SnackWords(Words):
    endings = MappingProxyType({"full": Ending(say("Somebody is full."), say("Full"))})

    def lessons(self, rules):
        return (Lesson(say("Eat"), (say("Tap a snack. The first to 6 wins."),), "bribe"),)

    def of_move(self, move, setup):
        if isinstance(move, Eat):
            return say(
                "{who} eats {what}.", who=setup.name(move.seat), what=SNACKS[move.snack].name
            )
        return None


class Snacks(PieceSet):
    kind = Snack

    def shipped(self):
        return SNACKS

    def to_tag(self, count):
        return say("Tag the snacks")


class Eating(Playing):
    def prompt(self):
        return self.game.position.advice()

    def move_actions(self):
        return {Button.OK: self.offer(self.game.position.offers()[0], say("Pass"))}

    def play(self, piece):
        return self.apply(self.game.position.readings(piece)[0])


class SnackScenes(GameScenes):
    def playing(self, game, navigator):
        return Eating(game, navigator)


class Waiter:
    def __init__(self, setup, seed):
        snacks, seats = Random(seed).sample(list(SNACKS), len(SNACKS)), setup.seats
        self._hands = {seat: snacks[seat - 1 :: len(seats)] for seat in seats}

    def held_by(self, seat):
        return list(self._hands[seat])

    def hands_up(self, position):
        return [(position.turn, Hand(self._hands[position.turn]))]

    def follow(self, move, after):
        self._hands[move.seat] = [one for one in self._hands[move.seat] if one not in move.pieces]


class SnackSimulation(Simulation):
    def bots(self, setup, seed):
        return Bots(Waiter(setup, seed), lambda _, seat, hand: (Eat(seat, hand.pieces[0]),))


def pdf(data, options, translator):
    pen, box = Pen(RULES.title, translator, options.low_ink), Box(0, 0, 60, 60)
    pieces = Pieces(list(SNACKS), box, lambda one: pen.write(one, box, 8), lambda _: None)
    return bound(pen, RULES, pieces, {}, options)


SNACK_TIME = TableGame(
    **vars(RULES),
    words=SnackWords(),
    piece_set=Snacks(),
    scenes=SnackScenes(),
    simulation=SnackSimulation(),
    look=Look,
    page=GamePage,
    pdf=pdf,
)
