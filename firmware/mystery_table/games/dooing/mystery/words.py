"""A mystery in words. Whatever is played as printed keeps the printed game's words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from mystery_engine.dooing.cards import Card, Scoring, deck_of
from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.dooing.mystery.moves import Case, Confer, CrossOff, Secret, Vote
from mystery_engine.dooing.mystery.phases import RoundBegan
from mystery_engine.dooing.mystery.position import RED_HERRING, MysteryPosition
from mystery_engine.dooing.phases import Scored
from mystery_engine.game import Piece, Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.episode import beat_about
from mystery_table.games.dooing.mystery import guide, lessons, rulebook
from mystery_table.games.dooing.mystery.ending import solution_of, verdict
from mystery_table.games.dooing.mystery.facts import fact_of
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.notebook import rounds_left, story_of
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.words import DooingWords
from mystery_table.words.game_words import Beat, Ending
from mystery_table.words.rulebook import Lesson, Preset, Wording

_ENDINGS = {
    "caught": Ending(say("Solved by an Accusation."), say("Mystery solved by an Accusation")),
    "named": Ending(say("Solved at midnight."), say("Mystery solved at midnight")),
    "escaped": Ending(say("The gang named the wrong suspect."), say("Mystery lost")),
}
_ENDING = DooingWords.switches["ending"]
_SWITCHES = {
    **DooingWords.switches,
    "ending": Wording(_ENDING.title, {**_ENDING.choices, "mystery": say("Solve the mystery")}),
    "level": rulebook.LEVELS,
}
_IN_BRIEF: dict[type, Text] = {
    Vote: say("the answer"),
    Confer: say("midnight"),
    CrossOff: say("pencil mark"),
}


class MysteryWords(DooingWords):
    rules = (*DooingWords.rules, *rulebook.RULES)
    switches = _SWITCHES
    endings, in_brief = _ENDINGS, {**DooingWords.in_brief, **_IN_BRIEF}

    def presets(self, defaults: Mapping[str, str]) -> tuple[Preset, ...]:
        mystery = {**super().presets(defaults)[0].rules, "ending": "mystery"}
        normal, easy, hard = (
            Preset(
                "mystery", say("Solve the mystery"), say("Together, in about 20 minutes."), mystery
            ),
            Preset(
                "mystery-easy",
                say("Easy mystery"),
                say("In pictures. The table crosses off."),
                {**mystery, "level": "easy"},
            ),
            Preset(
                "mystery-hard",
                say("Hard mystery"),
                say("Less time, and trickier clues."),
                {**mystery, "level": "hard"},
            ),
        )
        return normal, easy, hard

    def of_move(self, move: Move, setup: Setup) -> Text | None:
        match move:
            case Case():
                return say("A new case: {title}.", title=Story(move, deck_of(setup)).title)
            case Secret():
                return say("The case is open.")
            case Confer():
                return say("The gang meets to name the culprit.")
            case Vote(suspect):
                return say("The gang names {suspect}.", suspect=setup.pieces[suspect].name)
            case CrossOff(suspect):
                return say("A pencil mark on {suspect}.", suspect=setup.pieces[suspect].name)
        return super().of_move(move, setup)

    def of_event(self, event: object, setup: Setup) -> Text:
        if isinstance(event, Clue):
            return fact_of(event, deck_of(setup))
        match event:
            case RoundBegan(left):
                return rounds_left(left)
            case Scored(seat, card, Scoring.ACQUITTAL, base) if base == RED_HERRING:
                who, name = setup.name(seat), setup.pieces[card].name
                return say(
                    "{who} rules out a red herring, {card}: {sum}", who=who, card=name, sum=base
                )
        return super().of_event(event, setup)

    def headline(self, position: Position) -> Text:
        position = cast(MysteryPosition, position)
        if not position.past_midnight:
            return ""
        if not position.over:
            return say("Midnight! Who did it?")
        if position.solved:
            return say("The gang wins!")
        return say("The monster wins!") if position.inquiry.named else say("Unsolved")

    def lessons(self, rules: Mapping[str, str]) -> Sequence[Lesson]:
        return lessons.lessons(rules)

    def explain(self, piece: Piece, position: Position) -> Sequence[Text]:
        return guide.explain(cast(Card, piece), super().explain(piece, position))

    def coaching(self, match: Match) -> Text:
        return guide.coaching(match)

    def beats(self, steps: Sequence[Step], end: Position) -> Iterable[Beat | None]:
        end = cast(MysteryPosition, end)
        if end.mystery is None:
            return super().beats(steps, end)
        story = story_of(end)
        crime = beat_about(end.deck[story.case.scene], story.title, story.crime.deed, "monster")
        return crime, *super().beats(steps, end)

    def last_beat(self, steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
        end = cast(MysteryPosition, end)
        if not (solution := solution_of(end)):
            return super().last_beat(steps, end, usual)
        text = sentences((solution.unmasking(), verdict(end)))
        return beat_about(end.deck[solution.secret.culprit], say("The culprit"), text, "accusation")
