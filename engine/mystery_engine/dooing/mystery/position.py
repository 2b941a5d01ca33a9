"""The referee of a mystery."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, cast

from mystery_engine.dooing.cards import Deck, Kind, deck_of
from mystery_engine.dooing.moves import Join, Stop
from mystery_engine.dooing.mystery.case import Case, Rename, Secret, Solution, Wording
from mystery_engine.dooing.mystery.clues import Clue, Innocent
from mystery_engine.dooing.mystery.moves import Ask, CrossOff, Hint, Reveal, Run, Spring, Unmask
from mystery_engine.dooing.mystery.soundness import case_is_sound, secret_is_sound
from mystery_engine.game import (
    Position,
    Reading,
    Refusal,
    Secrets,
    Setup,
    check_seated,
    left_of,
    legal_readings,
)
from mystery_engine.moves import Finish, Found, Leave, Missing, Move, Seat, SeatMove
from mystery_engine.phrase import Phrase, say

# A chase ends by itself after this many runners.
RUNNERS = 3


class MysteryPosition(NamedTuple):
    setup: Setup
    seated: tuple[Seat, ...]
    up: Seat = 1
    opened: Case | None = None
    # This is None in what onlookers are shown. Everything else here is public.
    secret: Secret | None = None
    wordings: tuple[Wording, ...] = ()
    # These are the turns that have been taken, and the clues that they gave.
    turns: tuple[Ask | Spring | Run, ...] = ()
    heard: tuple[Clue, ...] = ()
    # This counts the runners that the chase still has room for. It is 0 outside a chase.
    runners: int = 0
    # For each hint, this has the number of turns that had been taken before it.
    hints: tuple[int, ...] = ()
    crossed_off: frozenset[str] = frozenset()
    named: Solution | None = None
    ending: str | None = None
    missing: frozenset[str] = frozenset()
    happened: tuple[object, ...] = ()

    @property
    def case(self) -> Case:
        if self.opened is None:
            raise Refusal("M1", say("This mystery has no case."), say("Start a new game."))
        return self.opened

    @property
    def deck(self) -> Deck:
        return deck_of(self.setup)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def turn(self) -> Seat | None:
        return None if self.over else self.up

    @property
    def scores(self) -> tuple[int, ...]:
        return (0,) * len(self.setup.players)

    @property
    def winners(self) -> tuple[Seat, ...]:
        return self.seated if self.ending == "solved" else ()

    @property
    def clues(self) -> tuple[Clue, ...]:
        return *self.case.known, *self.heard

    @property
    def turns_left(self) -> int:
        return self.case.turns - len(self.turns)

    @property
    def questions(self) -> int:
        """Counts the witnesses' answers and the runners' finds. Springing a Trap asks nothing."""
        return sum(not isinstance(turn, Spring) for turn in self.turns)

    @property
    def bribes_left(self) -> int:
        return self.case.bribes - sum(
            isinstance(one, Ask) and bool(one.bribe) for one in self.turns
        )

    @property
    def traps_sprung(self) -> int:
        return sum(isinstance(turn, Spring) for turn in self.turns)

    @property
    def may_chase(self) -> bool:
        """A chase needs a turn for its Trap, a turn for a runner, and something left to find."""
        found = {turn.about for turn in self.turns if isinstance(turn, Run)}
        return self.turns_left > (not self.runners) and not found.issuperset(self.case.chased)

    @property
    def next_code(self) -> str:
        """Once a season's case is over, this carries the season on."""
        if not (self.over and self.secret):
            return ""
        return self.secret.next_if_solved if self.winners else self.secret.next_if_not

    def has_asked(self, witness: str, about: str, bribed: bool) -> bool:
        """A bribed witness has no more to say, and one who was asked plainly may yet be bribed."""
        asked = (turn for turn in self.turns if isinstance(turn, Ask))
        return any(
            (one.witness, one.about) == (witness, about) and (one.bribe or not bribed)
            for one in asked
        )

    def summary(self) -> dict[str, object]:
        if self.opened is None:
            return {}
        seats, culprits = (
            len(self.seated),
            self.secret.culprits if self.secret and self.over else (),
        )
        rounds = -(-self.case.turns // seats)
        return {
            "round": min(len(self.turns) // seats + 1, rounds),
            "rounds": rounds,
            "clues": len(self.heard),
            "solved": bool(self.winners) if self.over else None,
            "culprit": next(iter(culprits), None),
            "best_detectives": list(self.winners),
            "culprits": list(culprits),
            "plot": self.case.plot,
            "turns_left": self.turns_left,
            "questions": self.questions,
            "par": self.case.par,
            "hints": len(self.hints),
            "code": (self.secret.code or None) if self.secret and self.over else None,
            "next": self.next_code or None,
        }

    def offers(self) -> tuple[Move, ...]:
        if self.over or self.opened is None:
            return ()
        if self.named:
            return (Reveal(),)
        return (Stop(self.up),) if 0 < self.runners < RUNNERS else ()

    def readings(self, piece: str) -> tuple[Reading, ...]:
        """Lists the turns that can begin with this card."""
        return self._legal(self._turns_from(piece))

    def check_begins_a_turn(self, piece: str) -> None:
        """Refuses what `readings` would, without trying the hundred questions of a Bribe."""
        for move in self._turns_from(piece):
            with suppress(Refusal):
                self._legal([move])
                return
        self.readings(piece)

    def _turns_from(self, piece: str) -> Iterable[Move]:
        case, seat, kind = self.case, self.up, self.deck[piece].kind
        if kind is Kind.TRAP:
            return [Spring(seat, piece)]
        if kind is Kind.CHASE:
            return (Run(seat, piece, about) for about in case.chased)
        if kind is Kind.BRIBE:
            return (Ask(seat, one, about, piece) for one in case.suspects for about in case.face_up)
        return (Ask(seat, piece, about) for about in case.face_up)

    def _legal(self, turns: Iterable[Move]) -> tuple[Reading, ...]:
        # Whether a turn is legal never depends on the secret, and answers are slow to work out.
        return legal_readings(self._replace(secret=None), map(self.reading_of, turns))

    def reading_of(self, move: Move) -> Reading:
        """A question or a Trap ends a chase that has had a runner."""
        return (move,) if isinstance(move, Run) else (*self.offers(), move)

    def advice(self) -> Phrase:
        if self.over or self.named or self.opened is None:
            return say("Start a new game.")
        if not self.turns_left:
            return say("Press OK to unmask the monster.")
        if self.runners == RUNNERS:
            return say("Take a Chase card, and tap it.")
        if self.runners:
            return say("Tap a Chase card to run on, or a suspect to ask.")
        return say("Tap a suspect to ask, or a Trap to chase.")

    def after(self, move: Move) -> "MysteryPosition":
        fresh = self._replace(happened=())
        if self.over:
            raise self._refusal("M7", say("The game is over."))
        if isinstance(move, (Case, Secret, Wording, Rename)):
            return fresh._settled(move)
        if self.named:
            if not isinstance(move, (Reveal, Finish)):
                raise self._refusal("M7", say("The gang has given its answer."))
            right = self.secret is not None and self.named.matches(self.secret.solution)
            return fresh._replace(ending="solved" if right else "unsolved")
        if isinstance(move, SeatMove) and move.in_turn:
            return fresh._in_turn(move)
        return fresh._out_of_turn(move)

    def _settled(self, move: Case | Secret | Wording | Rename) -> "MysteryPosition":
        unfit = self._refusal("M1", say("That case does not fit this table."))
        if isinstance(move, Case) and self.opened is None:
            if move.first not in self.seated or not case_is_sound(move, self.deck):
                raise unfit
            return self._replace(opened=move, up=move.first)
        case = self.case
        if isinstance(move, Case) or self.secret or self.turns:
            raise self._refusal("M1", say("A case is settled before the first move."))
        if isinstance(move, Rename):
            move = Wording(f"name.{move.suspect}", move.name)
        if isinstance(move, Wording):
            return self._replace(wordings=(*self.wordings, move))
        if not secret_is_sound(move, case):
            raise unfit
        return self._replace(secret=move)

    def _in_turn(self, move: SeatMove) -> "MysteryPosition":
        if move.seat != self.up:
            raise self._refusal("M2", say("It is {who}'s move.", who=self.setup.name(self.up)))
        if not self.turns_left:
            raise self._refusal("M2", say("It is midnight. There is no time for more."))
        match move:
            case Stop() if move in self.offers():
                return self._replace(runners=0)
            case Run():
                return self._ran(move)
            case _ if self.runners:
                raise self._refusal("M6", say("A chase needs one run first."))
            case Ask():
                return self._asked(move)
            case Spring():
                return self._sprung(move)
        raise self._refusal("M6", say("There is no chase to stop."))

    def _asked(self, move: Ask) -> "MysteryPosition":
        case, bribed = self.case, bool(move.bribe)
        if move.witness not in case.suspects:
            raise self._refusal("M3", say("A question starts with a suspect."))
        if move.about not in case.face_up or move.about == move.witness:
            instead = say("Tap another suspect, a thing or a place.")
            raise Refusal("M3", say("Nobody can be asked about that."), instead)
        if self.has_asked(move.witness, move.about, bribed):
            raise Refusal("M3", say("You have asked that already."), say("It is in the notebook."))
        if bribed:
            self._check(move.bribe, Kind.BRIBE, "M4")
            if not self.bribes_left:
                raise self._refusal("M4", say("The gang has no Bribes left."))
        answer = self.secret.answer(case, move.witness, move.about, bribed) if self.secret else None
        return self._turn_taken(move, answer)

    def _sprung(self, move: Spring) -> "MysteryPosition":
        self._check(move.card, Kind.TRAP, "M5")
        if not self.may_chase:
            why = say("A chase could find nothing more.")
            raise Refusal("M5", why, say("Ask a suspect, or unmask the monster."))
        cleared = self.secret.cleared[self.traps_sprung :] if self.secret else ()
        clue = Innocent(cleared[0]) if cleared else None
        return self._turn_taken(move, clue)._replace(runners=RUNNERS)

    def _ran(self, move: Run) -> "MysteryPosition":
        self._check(move.card, Kind.CHASE, "M6")
        if not self.runners:
            raise Refusal("M6", say("Nobody is being chased."), say("Spring a Trap first."))
        if move.about not in self.case.chased:
            why = say("Tonight's chase cannot tell you about that.")
            raise Refusal("M6", why, say("Tap one of the cards on the screen."))
        if any(isinstance(one, Run) and one.about == move.about for one in self.turns):
            raise Refusal("M6", say("You have asked that already."), say("It is in the notebook."))
        trace = self.secret.trace(self.case, move.about) if self.secret else None
        ran = self._turn_taken(move, trace)
        return ran._replace(runners=self.runners - 1 if ran.may_chase else 0)

    def _turn_taken(self, move: Ask | Spring | Run, clue: Clue | None) -> "MysteryPosition":
        """A record that guests were given has no secret, so its turns give no clues."""
        found = (clue,) if clue else ()
        return self._replace(
            up=left_of(self.up, self.seated),
            turns=(*self.turns, move),
            heard=(*self.heard, *found),
            happened=found,
        )

    def _out_of_turn(self, move: Move) -> "MysteryPosition":
        match move:
            case Finish():
                return self._replace(ending="called_off")
            case Unmask(named):
                return self._replace(named=self._checked(named), runners=0)
            case Hint() if self.case:
                return self._replace(hints=(*self.hints, len(self.turns)))
            case CrossOff(card) if card in self.case.face_up:
                return self._replace(crossed_off=self.crossed_off ^ {card})
            case Join(characters=()) if len(self.seated) < self.setup.game.seats[-1]:
                setup = move.seating(self.setup)
                return self._replace(setup=setup, seated=(*self.seated, setup.seats[-1]))
            case Leave(seat):
                return self._left_by(seat)
            case Missing(card) if card not in self.missing:
                return self._replace(missing=self.missing | {card})
            case Found(card) if card in self.missing:
                return self._replace(missing=self.missing - {card})
        raise self._refusal("M2", say("That does not apply to this game as it stands."))

    def _checked(self, named: Solution) -> Solution:
        case, culprits = self.case, set(named.culprits)
        fits = len(culprits) == len(named.culprits) == case.guilty and culprits <= {*case.suspects}
        if not (fits and named.thing in case.things and named.place in case.places):
            why = say("An answer names who did it, the thing and the hideout.")
            raise self._refusal("M7", why)
        return named

    def _left_by(self, seat: Seat) -> "MysteryPosition":
        check_seated(seat, self.seated, self.setup, "M10")
        if not (rest := tuple(other for other in self.seated if other != seat)):
            return self._replace(ending="called_off")
        return self._replace(seated=rest, up=left_of(seat, rest) if seat == self.up else self.up)

    def _check(self, card: str, kind: Kind, rule: str) -> None:
        if self.deck[card].kind is not kind:
            why = say("{card} is the wrong kind of card.", card=self.deck[card].name)
            raise self._refusal(rule, why)

    def _refusal(self, rule: str, why: Phrase) -> Refusal:
        return Refusal(rule, why, self.advice())


def start(setup: Setup) -> MysteryPosition:
    setup.check_size("M1")
    return MysteryPosition(setup, setup.seats)


def _public_position(position: Position) -> Position:
    mystery = cast(MysteryPosition, position)
    wordings = tuple(one for one in mystery.wordings if not one.is_secret)
    return mystery._replace(secret=None, wordings=wordings)


def _public_move(move: Move, after: Position) -> Move | None:
    hidden = isinstance(move, Secret) or (isinstance(move, Wording) and move.is_secret)
    return None if hidden else move


SECRETS = Secrets(lambda _: True, _public_position, _public_move, lambda _, after: after.over)
