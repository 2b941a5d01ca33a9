"""The Dooing at the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Kind, of_kind
from mystery_engine.dooing.characters import may_play
from mystery_engine.dooing.moves import (
    Accuse,
    Acquit,
    End,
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
from mystery_engine.dooing.phases import Accused, Act, AfterTrap, Chasing
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Reading, Refusal
from mystery_engine.match import Entry, Undo
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dooing.clock import until_accusations
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.guide import played_by, players_of
from mystery_table.play.corrections import takes
from mystery_table.play.playable import playable
from mystery_table.sound.clips import chase_music
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.correcting import wrong_player
from mystery_table.table.picking import choosing_a_piece
from mystery_table.table.playing import Playing, Question, without_last_move
from mystery_table.table.scene import Action, Awaited, Response, Scene, going_back, refused
from mystery_table.views import Label, Note, Notice, Tone

STOP_AND_END, CHASE_IS_OVER = "stop-and-end", "chase-is-over"
_OK_MEANS: dict[type[Move], Text] = {
    End: say("End turn"),
    Stop: say("No card"),
    Unmask: say("Unmask!"),
}


_ANNOUNCEMENTS: dict[Move, Note] = {
    OpenAccusations(): Note(
        say("Accusations are open!"), say("After your Trap's chase, you may accuse."), Tone.GOOD
    ),
    LastRound(): Note(say("Last round!"), say("Everybody has one more turn."), Tone.GOOD),
}
_START_OF_A_TURN = say("Draw until you hold six. Tap each card that you play.")


class PlayingDooing(Playing):
    announcements = _ANNOUNCEMENTS
    # This card was refused, but the next player could have played it.
    _next_players_card: str | None = None

    @property
    def position(self) -> DooingPosition:
        return cast(DooingPosition, self.game.position)

    @property
    def music(self) -> Path | None:
        phase = self.position.phase
        return chase_music(phase.count) if isinstance(phase, Chasing) else None

    def prompt(self) -> Text:
        match self.position.phase:
            case Chasing():
                return say("Tap a Chase card, or press OK if you have none.")
            case Accused():
                return self.position.advice()
            case AfterTrap() if self.position.npcs and self.position.act is not Act.EARLY:
                return say("Accuse now, play on, or end your turn.")
        if self.position.this_turn:
            return say("Tap another card, or end your turn.")
        return _START_OF_A_TURN

    def lines(self) -> Sequence[Line]:
        """How a turn begins is always on the screen. A new party hears it too, twice."""
        coaching = super().lines()
        if coaching and self.prompt() == _START_OF_A_TURN:
            start = line(_START_OF_A_TURN, short="", times=2, shown=True, lesson=True)
            return start, *coaching
        return coaching

    def banner(self) -> Text:
        if self.position.act is not Act.EARLY:
            return say("Last round!") if self.position.act is Act.LAST_ROUND else ""
        return until_accusations(self.game.setup.rules, self.game.played)

    def move_actions(self) -> dict[Button, Action]:
        [move] = self.position.offers()
        actions = {Button.OK: self.offer(move, _OK_MEANS[type(move)], settles=True)}
        if isinstance(last := next(self.game.match.undoable(), None), Monster):
            actions[Button.LEFT] = self.answer(
                [*without_last_move(self.game), Location(last.seat, last.card)], say("Location")
            )
        if isinstance(phase := self.position.phase, Chasing):
            label = Label(STOP_AND_END, say("No card, end turn"))
            both = partial(self.apply, [move, End(phase.starter)])
            actions[Button.RIGHT] = Action(label, both, settles=True)
        elif isinstance(move, End) and (self._next_players_card or self.position.this_turn):
            correct = partial(
                wrong_player, self.game, self._navigator, self, self._next_players_card
            )
            actions[Button.RIGHT] = Action(
                Label("wrong-player", say("Wrong player")), correct, settles=True
            )
        return actions

    def play(self, piece: str) -> Response:
        card = self.position.deck[piece]
        if card.kind in CHARACTER_KINDS:
            return Note(played_by(card, self.position))
        self._next_players_card = None
        try:
            readings = self.position.readings(piece)
        except Refusal as refusal:
            return self._refused(piece, refusal)
        phase = self.position.phase
        if isinstance(phase, Chasing) and phase.seat != phase.starter:
            # An Accusation, or a card that does not name the chaser, can only be the starter's.
            named = card.kind in (Kind.BRIBE, Kind.TRAP) and may_play(
                self.game.setup, phase.seat, card
            )
            if named or card.kind in (Kind.NPC, Kind.LOCATION):
                return self._whose_card(card, phase, partial(self._lay, card, readings))
        return self._lay(card, readings)

    def _lay(self, card: Card, readings: Sequence[Reading]) -> Response:
        if card.kind is Kind.TRAP:
            return AwaitingBribe(self, card)
        # With an NPC in play the card is a Monster; LEFT then turns it into a Location.
        return self.settle(card, readings[:1] if card.kind is Kind.LOCATION else readings)

    def _whose_card(self, card: Card, chase: Chasing, lay: Callable[[], Response]) -> Scene:
        """Asks whose card it is, since it would score for the turn's player and not the chaser."""
        starter, chaser = map(self.game.setup.name, (chase.starter, chase.seat))
        instead = say("{who}, take it back. Play a Chase card, or press OK.", who=chaser)
        wrong = Note(
            say("A chase takes Chase cards and nothing else."), instead, Tone.REFUSED, "C12"
        )
        answers = [
            Action(Label(CHASE_IS_OVER, starter, emblem=self.party.emblem(chase.starter)), lay),
            Action(
                Label("chaser", chaser, emblem=self.party.emblem(chase.seat)), lambda: (self, wrong)
            ),
        ]
        hint = say("It is no Chase card. If it is {who}'s, the chase is over.", who=starter)
        return Question(say("Whose card is this?"), answers, self, hint=hint, piece=card)

    def _refused(self, piece: str, refusal: Refusal) -> Note:
        """A card that is not for this player may mean that nobody pressed the end of their turn."""
        [move], bribe = self.position.offers(), refusal.rule == "C7"
        if isinstance(move, End) and refusal.rule in ("C7", "C8", "C10"):
            following = self.position.after(move)
            if following.turn and takes(following, piece):
                self._next_players_card = piece
                who = self.game.setup.name(following.turn)
                instead = say("Take it back or, if it is {who}'s turn, press RIGHT.", who=who)
                if bribe:
                    instead = say(
                        "As bait, tap the Trap first. If it is {who}'s turn, press RIGHT.", who=who
                    )
                return Note(refusal.why, instead, Tone.REFUSED, refusal.rule)
        if bribe:
            return Note(refusal.why, say("As bait, tap the Trap first."), Tone.REFUSED, "C7")
        if refusal.rule == "C12" and any(isinstance(one, Stop) for one in self.game.last_gesture):
            instead = say("If the chase was ended too soon, press UNDO.")
            return Note(refusal.why, instead, Tone.REFUSED, "C12")
        return refused(refusal)

    def settle(
        self, card: Card, readings: Sequence[Reading], first: Sequence[Entry] = ()
    ) -> Response:
        """Asks what a tap has left open, then applies `first` and the reading."""

        def ask_or_apply() -> Response:
            if len(readings) == 1:
                return self.apply([*first, *readings[0]])
            return self._which(card, readings, first)

        if Reshuffle() not in readings[0]:
            return ask_or_apply()
        answers = [
            Action(Label(str(Reshuffle()), say("Yes, we did")), ask_or_apply),
            Action(Label("no", say("No")), lambda: self),
        ]
        hint = say("This card was played earlier. If you did not, take it back.")
        return Question(say("Did you reshuffle?"), answers, self, hint=hint, piece=card)

    def _which(self, card: Card, readings: Sequence[Reading], first: Sequence[Entry]) -> Scene:
        setup, deck, answers = self.game.setup, self.position.deck, {}
        for reading in readings:
            subject = _subject(reading[-1])
            if isinstance(subject, int):
                name, emblem = setup.name(subject), self.party.emblem(subject)
            else:
                name, emblem = deck[subject].name, illustration_of(deck[subject], deck)
            answers[subject] = self.answer([*first, *reading], name, emblem)

        def named(tagged: Tagged) -> Response:
            if stray := self.stray(tagged, title):
                return stray
            if tagged.piece in readings[0][-1].pieces:
                return None
            tapped = deck[tagged.piece]
            subjects = (tapped.id, *players_of(tapped, self.position))
            fitting = [answers[subject] for subject in subjects if subject in answers]
            if len(fitting) == 1:
                return fitting[0].do()
            if fitting:
                instead = say("Choose with the buttons, or tap another of their characters.")
                return Note(played_by(tapped, self.position), instead, Tone.REFUSED)
            return Note(say("That card names none of these."), title, Tone.REFUSED)

        if card.kind is Kind.ACCUSATION:
            title, hint = say("Who is accused?"), say("Choose, or tap the NPC's card.")
        else:
            title = say("Who acquits?") if card.kind is Kind.ACQUITTAL else say("Who is bribed?")
            hint = say("Choose, or tap one of their character cards.")
        return Question(title, list(answers.values()), self, hint=hint, piece=card, on_piece=named)


@dataclass
class AwaitingBribe(Scene):
    """A Trap was tapped. Nothing is saved or scored until its Bribe and player are known."""

    playing: PlayingDooing
    trap: Card

    def __post_init__(self) -> None:
        self.game = self.playing.game

    def view(self) -> Notice:
        lines = [
            say("Hand another player a Bribe that names their character. Tap the one they lay.")
        ]
        if early := self._early_bribe:
            lines.append(say("If it is {bribe}, tap it again.", bribe=early.name))
        return Notice(say("Now tap the Bribe"), tuple(lines), piece=self.trap)

    def lines(self) -> Sequence[Line]:
        view = self.view()
        how = line(view.lines[0], short="", times=2, shown=True, lesson=True)
        return line(view.title, shown=True), how

    @property
    def _early_bribe(self) -> Card | None:
        """Returns a Bribe that was just scored alone, and so may have been meant for this Trap."""
        last = next(self.playing.game.match.undoable(), None)
        card = self.playing.position.deck[last.card] if isinstance(last, Play) else None
        return card if card and card.kind is Kind.BRIBE else None

    def actions(self) -> dict[Button, Action]:
        return {Button.LEFT: choosing_a_piece(self), Button.UNDO: going_back(self.playing)}

    @property
    def awaited(self) -> Awaited:
        return Awaited(
            playable(self.playing.game.setup), of_kind(self.playing.position.deck, Kind.BRIBE)
        )

    @property
    def music(self) -> Path | None:
        return self.playing.music

    @property
    def opens_menu(self) -> bool:
        return True

    def on_time(self, seconds: float) -> Response:
        return self.playing.on_time(seconds)

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.piece == self.trap.id:
            return None
        instead = say("Tap a Bribe, or press UNDO to take the Trap back.")
        if stray := self.playing.stray(tagged, instead):
            return stray
        game, position, first = self.playing.game, self.playing.position, list[Entry]()
        bribe = position.deck[tagged.piece]
        if bribe.kind is not Kind.BRIBE:
            return Note(say("A Trap needs a Bribe."), instead, Tone.REFUSED, "C8")
        if bribe == self._early_bribe:
            position = cast(DooingPosition, game.match.then(Undo()).position)
            first = without_last_move(game)
        return self.playing.settle(bribe, position.readings(self.trap.id, [bribe.id]), first)


def _subject(move: Move) -> Seat | str:
    """Returns what tells the meanings of one tap apart, which is a seat or an NPC's id."""
    match move:
        case Trap(bribed=seat) | Acquit(seat=seat):
            return seat
    return cast(Accuse, move).npc
