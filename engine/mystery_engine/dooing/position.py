"""The referee of The Dooing."""

from collections.abc import Iterable
from typing import NamedTuple

from mystery_engine.dooing.cards import (
    CHARACTER_KINDS,
    FIXED_POINTS,
    Card,
    Deck,
    Kind,
    Scoring,
    deck_of,
    of_kind,
)
from mystery_engine.dooing.characters import check_deal, may_play
from mystery_engine.dooing.moves import (
    Accuse,
    Acquit,
    Chase,
    End,
    Inherit,
    Join,
    LastRound,
    Location,
    Monster,
    OpenAccusations,
    Play,
    Reshuffle,
    Stop,
    Trap,
    Unmask,
)
from mystery_engine.dooing.phases import (
    Accused,
    Acquitted,
    Act,
    AfterTrap,
    ChaseEnded,
    Chasing,
    Ending,
    Over,
    Phase,
    Scored,
    Turn,
)
from mystery_engine.dooing.readings import candidates
from mystery_engine.dooing.seating import inherited, joined
from mystery_engine.game import (
    Reading,
    Refusal,
    Setup,
    add_to,
    check_seated,
    left_of,
    legal_readings,
)
from mystery_engine.moves import Adjust, Finish, Found, Leave, Missing, Move, Seat, SeatMove
from mystery_engine.phrase import Phrase, say

# These say why a card cannot simply be laid down.
_NOT_ALONE = {
    Kind.LOCATION: ("C5", say("Say whether it is a Location or a Monster.")),
    Kind.TRAP: ("C8", say("A Trap needs a Bribe and a player to bribe.")),
    Kind.CHASE: ("C12", say("Chase cards are played only in a chase.")),
    Kind.ACCUSATION: ("C13", say("An Accusation needs an NPC to accuse.")),
    Kind.ACQUITTAL: ("C14", say("An Acquittal only answers an Accusation.")),
} | dict.fromkeys(CHARACTER_KINDS, ("C1", say("Character cards stay in front of their players.")))


class DooingPosition(NamedTuple):
    setup: Setup
    phase: Phase
    seated: tuple[Seat, ...]
    scores: tuple[int, ...]
    act: Act
    npcs: tuple[str, ...] = ()
    # A card is out in one of three ways. `played` is freed by a reshuffle, `this_turn` joins it
    # when the turn ends, and `acquitted` NPCs are freed when the turn ends.
    played: frozenset[str] = frozenset()
    this_turn: frozenset[str] = frozenset()
    acquitted: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()
    happened: tuple[object, ...] = ()
    # A subclass of a named tuple can add no field, so a mode keeps its own facts here.
    own: object = None

    @property
    def deck(self) -> Deck:
        return deck_of(self.setup)

    @property
    def turn(self) -> Seat | None:
        return None if isinstance(self.phase, Over) else self.phase.seat

    @property
    def over(self) -> bool:
        return isinstance(self.phase, Over)

    @property
    def ending(self) -> str | None:
        return self.phase.ending.name.lower() if isinstance(self.phase, Over) else None

    @property
    def winners(self) -> tuple[Seat, ...]:
        if not self.over:
            return ()
        most = max(self.scores[seat - 1] for seat in self.seated)
        return tuple(seat for seat in self.seated if self.scores[seat - 1] == most)

    @property
    def accusable(self) -> tuple[str, ...]:
        return self.npcs

    @property
    def between_rounds(self) -> bool:
        """Returns whether the first seat has yet to play. Only then is the clock consulted."""
        return self.phase == Turn(self.seated[0]) and not (self.this_turn or self.acquitted)

    def summary(self) -> dict[str, object]:
        return {}

    def offers(self) -> tuple[Move, ...]:
        match self.phase:
            case Turn(seat):
                return (End(seat),)
            case Chasing(seat):
                return (Stop(seat),)
            case Accused(seat):
                return (Unmask(seat),)
        return ()

    def readings(self, piece: str, bribes: Iterable[str] | None = None) -> tuple[Reading, ...]:
        """A Trap has a reading for each Bribe and player. `bribes` narrows it to some cards."""
        return legal_readings(self, candidates(self, self.deck[piece], bribes or self.deck))

    def effects(self, on: Scoring) -> tuple[tuple[str, int], ...]:
        """Returns each NPC in play that changes this way of scoring, and by how much."""
        deck = self.deck
        return tuple(
            (npc, effect.by)
            for npc in self.npcs
            if (effect := deck[npc].effect) and effect.on is on
        )

    def retired(self, accusation: Card) -> bool:
        """An Accusation is retired if nobody could answer it, since it would be a sure win."""
        answers = of_kind(self.deck, Kind.ACQUITTAL)
        ids = {answer.id for answer in answers if answer.letter == accusation.letter}
        return bool(ids) and ids <= self.missing

    def advice(self) -> Phrase:
        """Says what the players could do now."""
        match self.phase:
            case Turn(seat):
                return say(
                    "{who} may play another card or end the turn.", who=self.setup.name(seat)
                )
            case Chasing(seat):
                return say(
                    "{who} may play a Chase card, or choose No card.", who=self.setup.name(seat)
                )
            case Accused(accusation=card):
                letter = self.deck[card].letter
                return say("Play Acquittal {letter}, or unmask the suspect.", letter=letter)
        return say("Undo to go back, or start a new game.")

    def after(self, move: Move) -> "DooingPosition":
        fresh = self._replace(happened=()) if self.happened else self
        phase = self.phase
        if isinstance(phase, Over):
            raise self._refusal("C15", say("The game is over."))
        if isinstance(move, Acquit):
            return fresh._acquitted(move)
        if not isinstance(move, SeatMove) or not move.in_turn:
            return fresh._told(move)
        if isinstance(move, Accuse):
            return fresh._accused(move)
        if move.seat != phase.seat:
            raise self._refusal("C2", say("It is {who}'s move.", who=self.setup.name(phase.seat)))
        if isinstance(phase, Chasing):
            return fresh._in_chase(move, phase)
        if isinstance(phase, Accused):
            return fresh._unmasked(move, phase)
        return fresh._replace(phase=Turn(move.seat))._in_turn(move)

    def _in_turn(self, move: SeatMove) -> "DooingPosition":
        match move:
            case Play(seat, card):
                return self._laid_alone(seat, self.deck[card])
            case Location(seat, card):
                self._check(card, Kind.LOCATION, "C5")
                return self._scored(seat, card, Scoring.LOCATION)
            case Monster(seat, card):
                return self._monster(seat, card)
            case Trap():
                return self._trapped(move)
            case End(seat):
                return self._turn_ended(seat)
            case Chase():
                raise self._refusal(*_NOT_ALONE[Kind.CHASE])
            case Stop():
                raise self._refusal("C11", say("There is no chase to stop."))
        raise self._refusal("C15", say("Nobody has been accused."))

    def _laid_alone(self, seat: Seat, card: Card) -> "DooingPosition":
        if card.kind is Kind.NPC:
            self._check(card.id, Kind.NPC, "C4")
            return self._replace(npcs=(*self.npcs, card.id), this_turn=self.this_turn | {card.id})
        if card.kind is Kind.BRIBE:
            self._check(card.id, Kind.BRIBE, "C7", named=seat)
            return self._scored(seat, card.id, Scoring.BRIBE)
        if card.kind is Kind.CHASE and self.setup.rules["loose-chase"] == "yes":
            self._check(card.id, Kind.CHASE, "C10", named=seat)
            return self._scored(seat, card.id, Scoring.CHASE)
        raise self._refusal(*_NOT_ALONE[card.kind])

    def _monster(self, seat: Seat, card: str) -> "DooingPosition":
        self._check(card, Kind.LOCATION, "C6")
        if not self.npcs:
            why = say("A Monster needs an NPC in play.")
            raise Refusal("C6", why, say("Play an NPC first, or play this as a Location."))
        chase = Chasing(left_of(seat, self.seated), seat, (card,))
        return self._scored(seat, card, Scoring.MONSTER)._replace(phase=chase)

    def _trapped(self, move: Trap) -> "DooingPosition":
        self._check(move.card, Kind.TRAP, "C8", named=move.seat)
        check_seated(move.bribed, self.seated, self.setup, "C8")
        self._check(move.bribe, Kind.BRIBE, "C8")
        bribe = self.deck[move.bribe]
        if move.bribed == move.seat or not may_play(self.setup, move.bribed, bribe):
            why = say("{card} tempts only {names}.", card=bribe.name, names=bribe.foot)
            raise Refusal("C8", why, say("Use a Bribe that names another player's character."))
        sprung = self._scored(move.seat, move.card, Scoring.TRAP)
        bribed = sprung._scored(move.bribed, move.bribe, Scoring.BRIBE)
        return bribed._replace(phase=Chasing(move.bribed, move.seat, move.pieces))

    def _in_chase(self, move: SeatMove, chase: Chasing) -> "DooingPosition":
        if isinstance(move, Stop):
            return self._chase_ended(ChaseEnded(chase))
        if isinstance(move, End):
            raise self._refusal("C11", say("The chase is still on."))
        if not isinstance(move, Chase) or self.deck[move.card].kind is not Kind.CHASE:
            raise self._refusal("C12", say("A chase takes Chase cards and nothing else."))
        self._check(move.card, Kind.CHASE, "C10", named=move.seat)
        scored = self._scored(move.seat, move.card, Scoring.CHASE, chase.count)
        cards = (*chase.cards, move.card)
        chase = Chasing(left_of(move.seat, self.seated), chase.starter, chase.opened_by, cards)
        if self.setup.rules["chase-laps"] == "one" and len(cards) >= len(self.seated):
            return scored._chase_ended(ChaseEnded(chase, lap_complete=True))
        return scored._replace(phase=chase)

    def _chase_ended(self, end: ChaseEnded) -> "DooingPosition":
        phase = (AfterTrap if end.chase.by_trap else Turn)(end.chase.starter)
        return self._replace(phase=phase, happened=(*self.happened, end))

    def _accused(self, move: Accuse) -> "DooingPosition":
        if self.phase != AfterTrap(move.seat):
            raise self._refusal(
                "C13", say("You may accuse only right after your own Trap's chase.")
            )
        self._check(move.card, Kind.ACCUSATION, "C13")
        if self.act is Act.EARLY:
            raise self._refusal("C16", say("It is too early in the episode to accuse."))
        if move.npc not in self.npcs:
            raise self._refusal("C13", say("Only an NPC in play can be accused."))
        if self.retired(self.deck[move.card]):
            why = say("This Accusation is retired, because its Acquittal is missing.")
            raise Refusal("C14", why, say("Discard it, or accuse with another."))
        phase = Accused(move.seat, move.card, move.npc)
        return self._replace(phase=phase, this_turn=self.this_turn | {move.card})

    def _acquitted(self, move: Acquit) -> "DooingPosition":
        phase = self.phase
        if not isinstance(phase, Accused):
            raise self._refusal(*_NOT_ALONE[Kind.ACQUITTAL])
        check_seated(move.seat, self.seated, self.setup, "C14")
        self._check(move.card, Kind.ACQUITTAL, "C14")
        if (letter := self.deck[move.card].letter) != self.deck[phase.accusation].letter:
            raise self._refusal("C14", say("That is Acquittal {letter}.", letter=letter))
        if move.seat == phase.seat and self.setup.rules["accuser-acquits"] == "no":
            raise self._refusal("C14", say("At this table the accuser may not acquit."))
        scored = self._scored(move.seat, move.card, Scoring.ACQUITTAL)
        return scored._replace(
            phase=Turn(phase.seat),
            npcs=tuple(npc for npc in self.npcs if npc != phase.npc),
            this_turn=scored.this_turn - {phase.npc},
            acquitted=self.acquitted | {phase.npc},
            happened=(*scored.happened, Acquitted(phase.npc)),
        )

    def _unmasked(self, move: SeatMove, phase: Accused) -> "DooingPosition":
        if not isinstance(move, Unmask):
            raise self._refusal("C14", say("The Accusation is waiting for an answer."))
        scored = self._scored(phase.seat, phase.accusation, Scoring.UNMASKING)
        return scored._replace(phase=Over(Ending.UNMASKED, phase.npc))

    def _turn_ended(self, seat: Seat) -> "DooingPosition":
        following = left_of(seat, self.seated)
        time_up = self.act is Act.LAST_ROUND and following <= seat
        return self._replace(
            phase=Over(Ending.TIME_UP) if time_up else Turn(following),
            played=self.played | self.this_turn.difference(self.npcs),
            this_turn=frozenset(),
            acquitted=frozenset(),
        )

    def _told(self, move: Move) -> "DooingPosition":
        """Applies the moves that are not part of anybody's turn."""
        if isinstance(move, SeatMove):
            check_seated(move.seat, self.seated, self.setup, "C2")
        match move:
            case Reshuffle():
                return self._replace(played=frozenset())
            case OpenAccusations():
                return self._next_act(Act.OPEN, Act.EARLY)
            case LastRound():
                return self._next_act(Act.LAST_ROUND, Act.EARLY, Act.OPEN)
            case Adjust(seat, by) if self.scores[seat - 1] + by >= 0:
                return self._replace(scores=add_to(self.scores, seat, by))
            case Adjust():
                raise Refusal("C4", say("A score never falls below 0."), say("Take off less."))
            case Leave(seat):
                return self._left_by(seat)
            case Join():
                return self._joined_by(move)
            case Inherit():
                return self._replace(setup=inherited(self.setup, self.seated, move))
            case Finish():
                return self._replace(phase=Over(Ending.CALLED_OFF))
            case Missing(card) if card not in self.missing:
                return self._replace(missing=self.missing | {card})
            case Found(card) if card in self.missing:
                return self._replace(missing=self.missing - {card})
        raise self._refusal("C3", say("That does not apply to this game as it stands."))

    def _next_act(self, act: Act, *follows: Act) -> "DooingPosition":
        if self.setup.rules["ending"] != "timed":
            raise self._refusal("C16", say("This game is not timed."))
        if self.act not in follows or not self.between_rounds:
            raise self._refusal("C16", say("The clock speaks once, and only between rounds."))
        return self._replace(act=act)

    def _joined_by(self, move: Join) -> "DooingPosition":
        setup = joined(self.setup, self.seated, move)
        last_place = min(self.scores[seat - 1] for seat in self.seated)
        return self._replace(
            setup=setup, seated=(*self.seated, setup.seats[-1]), scores=(*self.scores, last_place)
        )

    def _left_by(self, seat: Seat) -> "DooingPosition":
        rest = self._replace(seated=tuple(other for other in self.seated if other != seat))
        if len(rest.seated) < self.setup.game.seats[0]:
            return rest._replace(phase=Over(Ending.CALLED_OFF))
        match self.phase:
            case Chasing(starter=owner) | Turn(owner) | Accused(owner) if owner == seat:
                return rest._turn_ended(seat)
            case Chasing(up, starter, opened_by, cards) if up == seat:
                chase = Chasing(left_of(seat, rest.seated), starter, opened_by, cards)
                return rest._replace(phase=chase)
        return rest

    def _scored(self, seat: Seat, card: str, how: Scoring, count: int = 0) -> "DooingPosition":
        base = FIXED_POINTS.get(how, self.deck[card].points)
        score = Scored(seat, card, how, base, count, self.effects(how))
        return self._replace(
            scores=add_to(self.scores, seat, score.points),
            this_turn=self.this_turn | {card},
            happened=(*self.happened, score),
        )

    def _check(self, card_id: str, kind: Kind, rule: str, named: Seat | None = None) -> None:
        """Refuses a card that is of another kind, is out, or does not name the seat `named`."""
        card = self.deck[card_id]
        if card.kind is not kind:
            raise self._refusal(rule, say("{card} is the wrong kind of card.", card=card.name))
        if card_id in self.npcs:
            raise self._refusal("C3", say("{card} is in play already.", card=card.name))
        if card_id in self.acquitted:
            why = say("{card} was acquitted and stays out until the next turn.", card=card.name)
            raise self._refusal("C14", why)
        if card_id in self.this_turn:
            raise self._refusal("C3", say("{card} was played this turn.", card=card.name))
        if card_id in self.played:
            why = say("{card} is in the played pile.", card=card.name)
            raise Refusal("C3", why, say("It comes back after a reshuffle."))
        if card_id in self.missing:
            raise self._refusal("C3", say("{card} is marked as missing.", card=card.name))
        if named and not may_play(self.setup, named, card):
            why = say(
                "{card} is not for {who}: it is for {names}.",
                card=card.name,
                who=self.setup.name(named),
                names=card.foot,
            )
            raise self._refusal(rule, why)

    def _refusal(self, rule: str, why: Phrase) -> Refusal:
        return Refusal(rule, why, self.advice())


def start(setup: Setup) -> DooingPosition:
    check_deal(setup)
    act = Act.EARLY if setup.rules["ending"] == "timed" else Act.OPEN
    return DooingPosition(setup, Turn(1), setup.seats, (0,) * len(setup.players), act)
