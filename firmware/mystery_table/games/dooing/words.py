"""The Dooing in words, with every sum spelled out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from mystery_engine.dooing.cards import Card, Deck, Scoring, deck_of
from mystery_engine.dooing.moves import (
    Accuse,
    End,
    Inherit,
    Join,
    LastRound,
    OpenAccusations,
    Reshuffle,
    Stop,
    Unmask,
)
from mystery_engine.dooing.phases import Acquitted, ChaseEnded, Scored
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Piece, Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.games.dooing import episode, guide, lessons, rulebook
from mystery_table.games.dooing.names import place_and_monster
from mystery_table.words.game_words import POINTS, Beat, Ending, HouseRecord, Words
from mystery_table.words.rulebook import Lesson, Preset, Rule

_ENDINGS = {
    "unmasked": Ending(say("The culprit is unmasked."), say("Villain unmasked")),
    "time_up": Ending(say("The last round is over."), say("Time ran out")),
}
_IN_BRIEF: dict[type, Text] = {
    End: say("end of turn"),
    Stop: say("end of chase"),
    Join: say("joining"),
    Unmask: say("unmasking"),
}


class DooingWords(Words):
    emblem = "van"
    rules: Sequence[Rule] = rulebook.RULES
    switches = rulebook.SWITCHES
    endings, in_brief, counted = _ENDINGS, _IN_BRIEF, POINTS
    house_records = (
        HouseRecord("score", say("Best detective"), "trophy", quickest=False),
        HouseRecord("cards", say("Fastest mystery"), "van", quickest=True),
    )

    def presets(self, defaults: Mapping[str, str]) -> tuple[Preset, ...]:
        # With two or more characters each, the default bars nobody from "Everyone but Velma".
        untimed = {**defaults, "everyone-but": "player"}
        timed = {**untimed, "ending": "timed"}
        return (
            Preset("cafe", say("Café"), say("For points. About 30 minutes."), timed),
            Preset(
                "quick",
                say("Quick"),
                say("For points. About 15 minutes."),
                timed | {"minutes": "15"},
            ),
            Preset("as-written", say("No clock"), say("For points, until an unmasking."), untimed),
        )

    def lessons(self, rules: Mapping[str, str]) -> Sequence[Lesson]:
        return lessons.lessons(rules)

    def explain(self, piece: Piece, position: Position) -> Sequence[Text]:
        return guide.explain(cast(Card, piece), cast(DooingPosition, position))

    def of_move(self, move: Move, setup: Setup) -> Text | None:
        match move:
            case Reshuffle():
                return say("The played cards are reshuffled.")
            case OpenAccusations():
                return say("Accusations are open!")
            case LastRound():
                return say("Last round!")
            case Accuse(seat, npc=npc):
                return say("{who} accuses {npc}!", who=setup.name(seat), npc=setup.pieces[npc].name)
            case Stop(seat):
                return say("{who} has no Chase card.", who=setup.name(seat))
            case Unmask(seat):
                return say("{who} unmasks the suspect.", who=setup.name(seat))
            case Join(name):
                return say("{who} joins the game.", who=name)
            case Inherit(seat, card):
                return say(
                    "{who} takes over {card}.", who=setup.name(seat), card=setup.pieces[card].name
                )
            case End(seat):
                return say("{who} ends the turn.", who=setup.name(seat))
        return None

    def of_event(self, event: object, setup: Setup) -> Text:
        match event:
            case Scored():
                return _of_score(event, setup)
            case ChaseEnded(chase, lap_complete=True):
                return say("Everybody has run. The chase is over.")
            case ChaseEnded(chase) if not chase.cards:
                return say("{who} has no Chase card. Nobody runs.", who=setup.name(chase.seat))
            case ChaseEnded(chase):
                return say_n(
                    "The chase ends at {who} after {n} Chase card.",
                    "The chase ends at {who} after {n} Chase cards.",
                    len(chase.cards),
                    who=setup.name(chase.seat),
                )
            case Acquitted(npc):
                return say("{npc} is innocent and is discarded.", npc=setup.pieces[npc].name)
        return str(event)

    def coaching(self, match: Match) -> Text:
        return guide.coaching(match)

    def beats(self, steps: Sequence[Step], end: Position) -> Iterable[Beat | None]:
        chase = episode.longest_chase(steps)
        return (episode.chase_beat(chase, end),) if chase else ()

    def last_beat(self, steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
        return episode.last_beat(steps, end, usual)


def sum_of(scored: Scored, deck: Deck) -> Text:
    """Spells out a sum, such as "2 + 3 in the chase + 1 The Caretaker = 6"."""
    parts: list[Text] = [str(scored.base)]
    if scored.count:
        parts.append(say("+ {count} in the chase", count=scored.count))
    parts += [f"{'-' if by < 0 else '+'} {abs(by)} {deck[npc].name}" for npc, by in scored.effects]
    if len(parts) == 1:
        return parts[0]
    if scored.base + scored.count + sum(by for _, by in scored.effects) < 0:
        return Series((*parts, say("= 0, never less")), " ")
    return Series((*parts, f"= {scored.points}"), " ")


def _of_score(scored: Scored, setup: Setup) -> Text:
    deck = deck_of(setup)
    who, card, points = setup.name(scored.seat), deck[scored.card].name, sum_of(scored, deck)
    place, monster = place_and_monster(card)
    match scored.how:
        case Scoring.LOCATION:
            return say("{who} explores {card}: {sum}", who=who, card=place, sum=points)
        case Scoring.MONSTER:
            return say("{who} lets loose {card}: {sum}", who=who, card=monster, sum=points)
        case Scoring.BRIBE:
            return say("{who} is tempted by {card}: {sum}", who=who, card=card, sum=points)
        case Scoring.TRAP:
            return say("{who} springs {card}: {sum}", who=who, card=card, sum=points)
        case Scoring.CHASE:
            return say("{who} runs with {card}: {sum}", who=who, card=card, sum=points)
        case Scoring.ACQUITTAL:
            return say("{who} acquits with {card}: {sum}", who=who, card=card, sum=points)
    return say("{who} solves the mystery: {sum}", who=who, sum=points)
