"""A mystery in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.dooing.moves import Join, Stop
from mystery_engine.dooing.mystery.case import Case, Rename, Secret
from mystery_engine.dooing.mystery.case import Wording as OwnWords
from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.dooing.mystery.moves import Ask, CrossOff, Hint, Reveal, Run, Spring, Unmask
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Piece, Position, Setup
from mystery_engine.match import Step
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.episode import beat_about
from mystery_table.games.dooing.mystery import ending, lessons, rulebook, telling
from mystery_table.games.dooing.mystery.plots import PLOTS, plot_of
from mystery_table.games.dooing.mystery.story import story_of
from mystery_table.games.dooing.words import DooingWords
from mystery_table.words.game_words import Beat, Ending, Words
from mystery_table.words.rulebook import Lesson, Preset, Wording

_ENDINGS = {
    "solved": Ending(say("The gang's answer was right."), say("Mystery solved")),
    "unsolved": Ending(say("The gang's answer was wrong."), say("Mystery lost")),
}
_PRINTED_ENDING = DooingWords.switches["ending"]
_SWITCHES = {
    **DooingWords.switches,
    "ending": Wording(
        _PRINTED_ENDING.title, {**_PRINTED_ENDING.choices, "mystery": say("Solve the mystery")}
    ),
    "level": rulebook.LEVELS,
    "plot": Wording(
        say("Plot"), {"any": say("Any plot")} | {key: one.name for key, one in PLOTS.items()}
    ),
}
_IN_BRIEF: dict[type, Text] = {
    Stop: say("end of chase"),
    Join: say("joining"),
    CrossOff: say("pencil mark"),
}
_USES = {
    Kind.NPC: lessons.ASKING.lines[:2],
    Kind.LOCATION: (say("Tap it after a suspect, to ask if they were there or next door."),),
    Kind.ACCUSATION: (say("It is a thing. Tap it after a suspect, to ask if they saw it."),),
    Kind.BRIBE: (say("Tap a Bribe before you ask, and the answer is more exact."),),
    Kind.TRAP: (say("It takes a turn, may clear a suspect, and starts a chase."),),
    Kind.CHASE: (say("In a chase, act it out. Then choose what to find out."),),
}


class MysteryWords(Words):
    emblem, rules, switches = DooingWords.emblem, rulebook.RULES, _SWITCHES
    endings, in_brief, counted = _ENDINGS, _IN_BRIEF, None

    def presets(self, defaults: Mapping[str, str]) -> tuple[Preset, ...]:
        rules = {**DooingWords().presets(defaults)[0].rules, "ending": "mystery"}
        easy, hard = rules | {"level": "easy"}, rules | {"level": "hard"}
        return (
            Preset("mystery", say("Solve the mystery"), say("About 20 minutes."), rules),
            Preset("mystery-easy", say("Easy mystery"), say("The table crosses off."), easy),
            Preset(
                "mystery-hard", say("Hard mystery"), say("A whirlwind muddles the clues."), hard
            ),
        )

    def lessons(self, rules: Mapping[str, str]) -> Sequence[Lesson]:
        return lessons.lessons(rules)

    def explain(self, piece: Piece, position: Position) -> Sequence[Text]:
        return _USES.get(cast(Card, piece).kind, (say("A mystery does not use this card."),))

    def of_step(self, step: Step) -> tuple[Text, ...]:
        position = cast(MysteryPosition, step.after)
        story, name = story_of(position), position.setup.name
        clues = tuple(telling.fact(story, cast(Clue, clue)) for clue in position.happened)
        match step.move:
            case Case():
                return (say("A new case: {title}.", title=story.title),)
            case Ask(seat, witness, about):
                who, it = story.short(witness), story.the(about)
                return say(
                    "{who} asks {witness} about {it}.", who=name(seat), witness=who, it=it
                ), *clues
            case Spring(seat, card):
                return say(
                    "{who} springs {card}.", who=name(seat), card=position.deck[card].name
                ), *clues
            case Run(seat, card):
                return say(
                    "{who} runs: {card}.", who=name(seat), card=position.deck[card].name
                ), *clues
            case CrossOff(card):
                return (say("A pencil mark on {suspect}.", suspect=story.name(card)),)
        return ()

    def of_move(self, move: Move, setup: Setup) -> Text | None:
        match move:
            case Case() | OwnWords() | Rename() | Secret():
                return say("The case is open.")
            case Ask():
                return say("A witness answers.")
            case CrossOff():
                return say("A pencil mark.")
            case Stop():
                return say("The chase is over.")
            case Hint():
                return say("The gang takes a hint.")
            case Unmask():
                return say("The gang gives its answer.")
            case Reveal():
                return say("The mask comes off.")
            case Join(name):
                return say("{who} joins the game.", who=name)
        return None

    def headline(self, position: Position) -> Text:
        mystery = cast(MysteryPosition, position)
        if mystery.over:
            if mystery.winners:
                return say("Case closed!")
            return say("The monster wins!") if mystery.named else say("Unsolved")
        if mystery.named:
            return say("Off with the mask!")
        return say("Midnight! Who did it?") if mystery.opened and not mystery.turns_left else ""

    def beats(self, steps: Sequence[Step], end: Position) -> Iterable[Beat | None]:
        if (mystery := cast(MysteryPosition, end)).opened is None:
            return ()
        story, plot = story_of(mystery), plot_of(mystery)
        crime = beat_about(
            mystery.deck, story.case.monster, story.title, story.of_crime("deed"), "monster"
        )
        return crime, Beat(plot.name, plot.rule[0], "notebook")

    def last_beat(self, steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
        if (secret := (mystery := cast(MysteryPosition, end)).secret) is None:
            return usual
        text = ending.solution_in_words(story_of(mystery), secret.solution)
        return beat_about(mystery.deck, secret.culprits[0], say("The culprit"), text, "accusation")
