"""What Snack Time brings to the table."""

from csv import DictReader
from dataclasses import astuple, dataclass, field
from random import Random
from types import MappingProxyType

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.bots import Bots, Hand
from mystery_table.bots.simulation import Simulation
from mystery_table.decks import installed
from mystery_table.decks.findings import Findings
from mystery_table.decks.piece_set import DeckSheet, PieceSet
from mystery_table.draw.look import Look
from mystery_table.games.table_game import TableGame
from mystery_table.printing.booklets import bound
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.sheets import Pieces
from mystery_table.spreadsheets import write_csv
from mystery_table.table.game_scenes import GameScenes
from mystery_table.table.playing import Playing
from mystery_table.web.game_page import GamePage
from mystery_table.words.game_words import Ending, Words
from mystery_table.words.rulebook import Lesson
from tests.games.snacks.rules import MENU, RULES, SNACKS, Eat, Snack


class SnackWords(Words):
    endings = MappingProxyType({"full": Ending(say("Somebody is full."), say("Full"))})

    def lessons(self, rules):
        return (Lesson(say("Eat"), (say("Tap a snack. The first to 6 wins."),), "bribe"),)

    def of_move(self, move, setup):
        if isinstance(move, Eat):
            return say(
                "{who} eats {what}.", who=setup.name(move.seat), what=setup.pieces[move.snack].name
            )
        return None


@dataclass
class Menu(Findings):
    snacks: dict = field(default_factory=dict)
    pieces = property(lambda self: self.snacks)


class SnackSheet(DeckSheet):
    what = "snacks"

    def template(self, *, xlsx=False, language="en"):
        return write_csv(("id", "name", "size"), map(astuple, SNACKS.values()))

    def read(self, path):
        rows = DictReader(path.read_text("utf-8-sig").splitlines())
        return {snack.id: snack for snack in map(MENU.read, rows)}

    def check(self, path):
        return Menu(snacks=self.read(path))

    def art_cells(self, path):
        return ()

    def install(self, data, path):
        found = self.check(path)
        installed.keep(data, self.file, [*map(MENU.write, found.pieces.values())])
        return found


class Snacks(PieceSet):
    kind, sheet = Snack, SnackSheet(MENU)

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
        snacks, seats = Random(seed).sample(list(setup.pieces), len(setup.pieces)), setup.seats
        self._hands = {seat: snacks[seat - 1 :: len(seats)] for seat in seats}

    def held_by(self, seat):
        return list(self._hands[seat])

    def hands_up(self, position):
        return [(position.turn, Hand(self._hands[position.turn]))]

    def follow(self, move, after):
        self._hands[move.seat] = [one for one in self._hands[move.seat] if one not in move.pieces]


class SnackSimulation(Simulation):
    def bots(self, setup, seed, policies):
        return Bots(Waiter(setup, seed), lambda _, seat, hand: (Eat(seat, hand.pieces[0]),))


def pdf(data, options, translator):
    pen, box = Pen(RULES.title, translator, options.low_ink), Box(0, 0, 60, 60)
    snacks = options.deck.pieces if options.deck else Snacks().installed(data)
    pieces = Pieces(list(snacks), box, lambda one: pen.write(one, box, 8), lambda _: None)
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
