"""The referee of a mystery. Whatever it does not mention is played as printed."""

from collections.abc import Iterable
from typing import Self, cast

from mystery_engine.dooing.cards import Card, Kind, Scoring
from mystery_engine.dooing.earlier_mystery.clues import (
    Cleared,
    Clue,
    Glimpse,
    Interview,
    Search,
    Trace,
)
from mystery_engine.dooing.earlier_mystery.inquiry import Inquiry
from mystery_engine.dooing.earlier_mystery.moves import Case, Confer, CrossOff, Secret, Vote
from mystery_engine.dooing.earlier_mystery.phases import Conference, Ending, RoundBegan
from mystery_engine.dooing.moves import (
    Accuse,
    Chase,
    Join,
    Location,
    Monster,
    Play,
    Stop,
    Trap,
)
from mystery_engine.dooing.phases import (
    Accused,
    AfterTrap,
    Over,
    Scored,
    Turn,
)
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.dooing.position import start as start_printed
from mystery_engine.game import (
    Position,
    Reading,
    Refusal,
    Secrets,
    Setup,
    add_to,
    left_of,
    legal_readings,
)
from mystery_engine.moves import Finish, Move, Seat, SeatMove
from mystery_engine.phrase import Phrase, say

RIGHT_ACCUSATION = 10
RED_HERRING = 2


class MysteryPosition(DooingPosition):
    __slots__ = ()

    @property
    def mystery(self) -> Inquiry | None:
        return cast(Inquiry | None, self.own)

    @property
    def inquiry(self) -> Inquiry:
        """Refuses while the record has no case."""
        if self.mystery is None:
            raise Refusal("M1", say("This mystery has no case."), say("Start a new game."))
        return self.mystery

    @property
    def solved(self) -> bool:
        return isinstance(self.phase, Over) and self.phase.ending in (Ending.CAUGHT, Ending.NAMED)

    @property
    def past_midnight(self) -> bool:
        return isinstance(self.phase, (Conference, Over))

    @property
    def winners(self) -> tuple[Seat, ...]:
        return self.people if self.solved else ()

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats with somebody in them."""
        spare = self.mystery and self.mystery.spare_hand
        return tuple(seat for seat in self.seated if seat != spare)

    @property
    def best_detectives(self) -> tuple[Seat, ...]:
        most = max(self.scores[seat - 1] for seat in self.people)
        return tuple(seat for seat in self.winners if self.scores[seat - 1] == most)

    @property
    def accusable(self) -> tuple[str, ...]:
        """The suspects in play. One whose card is missing counts from their interview on."""
        inquiry = self.inquiry
        return tuple(
            one
            for one in inquiry.case.suspects
            if one in self.npcs or (one in self.missing and not inquiry.has_news(one))
            if one not in inquiry.cleared
        )

    def summary(self) -> dict[str, object]:
        if self.mystery is None:
            return {}
        return {
            "round": min(self.mystery.round, self.mystery.rounds),
            "rounds": self.mystery.rounds,
            "clues": len(self.mystery.found),
            "solved": self.solved if self.over else None,
            "culprit": self.phase.culprit if isinstance(self.phase, Over) else None,
            "best_detectives": list(self.best_detectives),
        }

    def offers(self) -> tuple[Move, ...]:
        match self.phase:
            case Accused(seat):
                return (Stop(seat),)
            case Conference():
                cleared = self.inquiry.cleared
                return tuple(Vote(one) for one in self.inquiry.case.suspects if one not in cleared)
        return super().offers()

    def readings(self, piece: str, bribes: Iterable[str] | None = None) -> tuple[Reading, ...]:
        if isinstance(self.phase, Conference):
            return legal_readings(self, [(Vote(piece),)])
        return super().readings(piece, bribes)

    def retired(self, accusation: Card) -> bool:
        return False

    def advice(self) -> Phrase:
        match self.phase:
            case Accused(accusation=card):
                return say("Play Acquittal {letter}, or play on.", letter=self.deck[card].letter)
            case Conference():
                return say("Agree on one suspect, and tap their card.")
        return super().advice()

    def after(self, move: Move) -> Self:
        if self.over:
            raise self._refusal("C15", say("The game is over."))
        fresh = self._replace(happened=())
        if isinstance(move, (Case, Secret)):
            return fresh._opened(move)
        if isinstance(move, Finish):
            return fresh._ended(Ending.CALLED_OFF, None)
        inquiry, phase = self.inquiry, self.phase
        if isinstance(move, Vote):
            return fresh._voted(move.suspect)
        if isinstance(move, CrossOff):
            return fresh._with(crossed_off=inquiry.crossed_off ^ {move.suspect})
        if isinstance(move, Confer) and isinstance(phase, Turn):
            return fresh._at_midnight()
        if isinstance(phase, Conference) and isinstance(move, SeatMove) and move.in_turn:
            raise self._refusal("M9", say("It is midnight. No more cards are played."))
        played = cast(Self, super().after(move))
        match move:
            case Location(card=place) if inquiry.can_search(place):
                clue = inquiry.next_clue(None if place == inquiry.case.scene else place)
                searched = (*inquiry.searched, (place, inquiry.round))
                return played._with(searched=searched)._found(clue)
            case Play(card=card) if inquiry.has_news(card):
                return played._found(inquiry.next_clue(card))
            case Play(card=card) if self.deck[card].kind in (Kind.BRIBE, Kind.CHASE):
                return played
            case Location() | Play() | Monster() | Trap() | Chase():
                return played._meter_raised()
        return played

    def _opened(self, move: Case | Secret) -> Self:
        if isinstance(move, Case) and self.mystery is None:
            seats_fit = move.first in self.seated and (len(self.seated) == 2 or not move.alone)
            if move.scene in move.places or not seats_fit:
                raise self._refusal("M1", say("That case does not fit this table."))
            spare = 2 if move.alone else None
            opened = Inquiry(move, move.rounds, spare_hand=spare)
            return self._replace(own=opened, phase=Turn(move.first))
        inquiry = self.inquiry
        begun = self.this_turn or inquiry.round > 1 or self.phase != Turn(inquiry.case.first)
        if isinstance(move, Case) or inquiry.secret or begun:
            raise self._refusal("M1", say("A case is settled before the first move."))
        if not _fits(move, inquiry.case):
            raise self._refusal("M1", say("That case does not fit this table."))
        return self._with(secret=move)

    def _laid_alone(self, seat: Seat, card: Card) -> DooingPosition:
        if card.kind is not Kind.ACQUITTAL:
            return super()._laid_alone(seat, card)
        self._check(card.id, Kind.ACQUITTAL, "M6")
        return self._awarded(Scored(seat, card.id, Scoring.ACQUITTAL, RED_HERRING))

    def _accused(self, move: Accuse) -> DooingPosition:
        if self.phase != AfterTrap(move.seat):
            why = say("You may accuse only right after your own Trap's chase.")
            raise self._refusal("C13", why)
        self._check(move.card, Kind.ACCUSATION, "C13")
        inquiry = self.inquiry
        self._check_not_cleared(move.npc)
        if move.npc not in self.accusable:
            raise self._refusal("C13", say("Only an NPC in play can be accused."))
        if inquiry.secret and move.npc == inquiry.secret.culprit:
            score = Scored(move.seat, move.card, Scoring.UNMASKING, RIGHT_ACCUSATION)
            return self._awarded(score)._ended(Ending.CAUGHT, move.npc)
        if inquiry.cleared:
            return self._ended(Ending.ESCAPED, move.npc)
        waiting = self._replace(
            phase=Accused(move.seat, move.card, move.npc), this_turn=self.this_turn | {move.card}
        )
        return waiting._with(rounds=inquiry.rounds - 1)._found(Cleared(move.npc))

    def _unmasked(self, move: SeatMove, phase: Accused) -> DooingPosition:
        if not isinstance(move, Stop):
            raise self._refusal("C14", say("The Accusation is waiting for an answer."))
        return self._replace(phase=Turn(phase.seat))

    def _voted(self, suspect: str) -> Self:
        if not isinstance(self.phase, Conference):
            raise self._refusal("M9", say("The gang names a suspect only at midnight."))
        if suspect not in self.inquiry.case.suspects:
            raise self._refusal("M9", say("{card} is not a suspect.", card=self.deck[suspect].name))
        self._check_not_cleared(suspect)
        secret = self.inquiry.secret
        right = secret is not None and suspect == secret.culprit
        return self._ended(Ending.NAMED if right else Ending.ESCAPED, suspect)

    def _check_not_cleared(self, suspect: str) -> None:
        if suspect in self.inquiry.cleared:
            why = say("{card} has been cleared.", card=self.deck[suspect].name)
            raise Refusal("M8", why, say("Choose another suspect."))

    def _turn_ended(self, seat: Seat) -> DooingPosition:
        ended, inquiry = cast(Self, super()._turn_ended(seat)), self.inquiry
        following = left_of(seat, self.seated)
        first, seats = inquiry.case.first, len(self.setup.players)
        new_round = (following - first) % seats <= (seat - first) % seats
        if inquiry.round + new_round > inquiry.rounds:
            return ended._at_midnight()
        if not new_round:
            return ended
        ended = ended._with(round=inquiry.round + 1)
        return ended._noted(RoundBegan(ended.inquiry.rounds_left))._asked_after_missing(1)

    def _at_midnight(self) -> Self:
        conferring = self._replace(phase=Conference(self.seated[0]))
        return conferring._asked_after_missing(len(self.missing))

    def _asked_after_missing(self, count: int) -> Self:
        """Nobody can play a lost card, so the table turns up its clue."""
        position, case = self, self.inquiry.case
        lost = (card for card in (*case.suspects, *case.places) if card in self.missing)
        for card in [card for card in lost if self.inquiry.has_news(card)][:count]:
            position = position._found(position.inquiry.next_clue(card))
        return position

    def _joined_by(self, move: Join) -> DooingPosition:
        return cast(Self, super()._joined_by(move))._clock_kept(len(self.seated))

    def _left_by(self, seat: Seat) -> DooingPosition:
        spare = self.inquiry.spare_hand
        if len(self.seated) == 2:
            if spare is None:
                return self._with(spare_hand=seat)
            return self._ended(Ending.CALLED_OFF, None)
        rest = self._with(spare_hand=None) if seat == spare else self
        rest = cast(Self, super(MysteryPosition, rest)._left_by(seat))
        if isinstance(rest.phase, Conference):
            return rest._replace(phase=Conference(rest.seated[0]))
        return rest._clock_kept(len(self.seated))

    def _clock_kept(self, seats_before: int) -> Self:
        """The gang keeps about as many turns as it had."""
        inquiry, seats = self.inquiry, len(self.seated)
        to_come = inquiry.rounds - inquiry.round
        if to_come <= 0:
            return self
        rounds = max(1, (2 * to_come * seats_before + seats) // (2 * seats))
        return self._with(rounds=inquiry.round + rounds)

    def _ended(self, ending: Ending, named: str | None) -> Self:
        secret = self.mystery and self.mystery.secret
        ended = self._replace(phase=Over(ending, secret.culprit if secret else None))
        return ended._with(named=named) if self.mystery else ended

    def _meter_raised(self) -> Self:
        inquiry = self.inquiry
        if inquiry.meter + 1 < inquiry.case.meter:
            return self._with(meter=inquiry.meter + 1)
        return self._with(meter=0)._found(inquiry.next_clue(None))

    def _found(self, clue: Clue | None) -> Self:
        return self._with(found=(*self.inquiry.found, clue))._noted(clue) if clue else self

    def _awarded(self, score: Scored) -> Self:
        scores = add_to(self.scores, score.seat, score.points)
        return self._replace(scores=scores, this_turn=self.this_turn | {score.card})._noted(score)

    def _noted(self, event: object) -> Self:
        return self._replace(happened=(*self.happened, event))

    def _with(self, **changes: object) -> Self:
        return self._replace(own=self.inquiry._replace(**changes))  # type: ignore[arg-type]


def _fits(secret: Secret, case: Case) -> bool:
    """Whether the clues speak only of what is in the case."""
    cards = {secret.culprit}
    for clue in secret.clues:
        match clue:
            case Interview(suspect, alibi, evidence):
                cards |= {suspect, alibi, *evidence}
            case Search(place, seen):
                cards |= {place, *seen}
            case Glimpse(place, thing):
                cards |= {place, thing}
            case Trace(thing):
                cards.add(thing)
    return cards <= {*case.suspects, *case.places, *case.evidence}


def start(setup: Setup) -> MysteryPosition:
    return MysteryPosition(*start_printed(setup))


def public_position(position: Position) -> Position:
    mystery = cast(MysteryPosition, position)
    return mystery._with(secret=None) if mystery.mystery else mystery


def public_move(move: Move, after: Position) -> Move | None:
    return None if isinstance(move, Secret) else move


def gives_away(move: Move, position: Position) -> bool:
    """Whether the move that led here told the players who is, or is not, the culprit."""
    return position.over or any(isinstance(event, Cleared) for event in position.happened)


SECRETS = Secrets(lambda _: True, public_position, public_move, gives_away)
