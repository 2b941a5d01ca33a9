"""The Dooing in words, with what a mystery adds."""

from collections.abc import Iterable, Mapping, Sequence

from mystery_engine.dooing.cards import Scoring, deck_of
from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.dooing.mystery.moves import Case, Confer, CrossOff, Secret, Vote
from mystery_engine.dooing.mystery.position import RED_HERRING, MysteryPosition, is_mystery
from mystery_engine.dooing.phases import RoundBegan, Scored
from mystery_engine.game import Piece, Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.mystery import guide, lessons, rulebook
from mystery_table.games.dooing.mystery.ending import solution_of, verdict
from mystery_table.games.dooing.mystery.facts import fact_of
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.notebook import rounds_left, story_of
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.words import DooingWords
from mystery_table.words.game_words import Beat, Ending
from mystery_table.words.rulebook import Lesson, Preset

_ENDINGS = {
    "caught": Ending(say("Solved by an Accusation."), say("Mystery solved by an Accusation")),
    "named": Ending(say("Solved at midnight."), say("Mystery solved at midnight")),
    "escaped": Ending(say("The gang named the wrong suspect."), say("Mystery lost")),
}
_IN_BRIEF: dict[type, Text] = {
    Vote: say("the answer"),
    Confer: say("midnight"),
    CrossOff: say("pencil mark"),
}


class MysteryWords(DooingWords):
    rules = (*DooingWords.rules, *rulebook.RULES)
    switches = {**DooingWords.switches, "level": rulebook.LEVELS}  # noqa: RUF012
    endings, in_brief = {**DooingWords.endings, **_ENDINGS}, {**DooingWords.in_brief, **_IN_BRIEF}

    def presets(self, defaults: Mapping[str, str]) -> tuple[Preset, ...]:
        printed = super().presets(defaults)
        mystery = {**printed[0].rules, "ending": "mystery"}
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
        return normal, easy, hard, *printed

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
        if not isinstance(position, MysteryPosition) or not position.past_midnight:
            return ""
        if not position.over:
            return say("Midnight! Who did it?")
        if position.solved:
            return say("The gang wins!")
        return say("The monster wins!") if position.inquiry.named else say("Unsolved")

    def lessons(self, rules: Mapping[str, str]) -> Sequence[Lesson]:
        return lessons.lessons(rules) if rules["ending"] == "mystery" else super().lessons(rules)

    def explain(self, piece: Piece, position: Position) -> Sequence[Text]:
        printed = super().explain(piece, position)
        if not isinstance(position, MysteryPosition):
            return printed
        return guide.explain(position.deck[piece.id], printed)

    def coaching(self, match: Match) -> Text:
        return guide.coaching(match) if is_mystery(match.setup) else super().coaching(match)

    def beats(self, steps: Sequence[Step], end: Position) -> Iterable[Beat | None]:
        if not isinstance(end, MysteryPosition) or end.mystery is None:
            return super().beats(steps, end)
        story = story_of(end)
        crime = Beat(story.title, story.crime.deed, "monster", end.deck[story.case.scene])
        return crime, *super().beats(steps, end)

    def last_beat(self, steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
        if not isinstance(end, MysteryPosition) or not (solution := solution_of(end)):
            return super().last_beat(steps, end, usual)
        text = sentences((solution.unmasking(), verdict(end)))
        return Beat(say("The culprit"), text, "accusation", end.deck[solution.secret.culprit])
