"""An earlier mystery in words. Whatever was played as printed keeps the printed game's words."""

from collections.abc import Mapping, Sequence
from typing import cast

from mystery_engine.dooing.cards import Scoring, deck_of
from mystery_engine.dooing.earlier_mystery.clues import Clue
from mystery_engine.dooing.earlier_mystery.moves import Case, Confer, CrossOff, Secret, Vote
from mystery_engine.dooing.earlier_mystery.phases import RoundBegan
from mystery_engine.dooing.earlier_mystery.position import RED_HERRING, MysteryPosition
from mystery_engine.dooing.phases import Scored
from mystery_engine.game import Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move
from mystery_engine.phrase import Phrase, Text, say, say_n
from mystery_table.games.dooing.earlier_mystery.facts import fact_of
from mystery_table.games.dooing.episode import beat_about
from mystery_table.games.dooing.mystery.names import quoted, sentences
from mystery_table.games.dooing.mystery.stories.book import shipped
from mystery_table.games.dooing.words import DooingWords
from mystery_table.words.game_words import Beat, Ending
from mystery_table.words.rulebook import Lesson

_ENDINGS = {
    "caught": Ending(say("Solved by an Accusation."), say("Mystery solved by an Accusation")),
    "named": Ending(say("Solved at midnight."), say("Mystery solved at midnight")),
    "escaped": Ending(say("The gang named the wrong suspect."), say("Mystery lost")),
}
HOW_TO_REASON = Lesson(
    say("Who did it?"),
    (
        say("The innocent tell the truth. Only the culprit lies."),
        say("The culprit has exactly the same things as the monster."),
        say("After the last round, agree on one suspect."),
    ),
    "notebook",
)


def of_crime(case: Case, *parts: str, about: str = "") -> Text:
    texts = (text for part in parts for text in shipped().texts(case.crime, part, about)[:1])
    return sentences(*map(Phrase, texts))


def solution(position: MysteryPosition) -> tuple[Text, ...]:
    """Names the culprit and gives their confession, once the game is over."""
    if not (position.over and position.mystery and (secret := position.mystery.secret)):
        return ()
    confession = of_crime(position.mystery.case, "motive", "explains", about=secret.motive)
    unmasking = say("It was {suspect}!", suspect=position.deck[secret.culprit].name)
    return (unmasking, quoted(confession)) if str(confession) else (unmasking,)


class EarlierWords(DooingWords):
    endings = _ENDINGS

    def of_move(self, move: Move, setup: Setup) -> Text | None:
        match move:
            case Case() | Secret():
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
                return say_n("{n} round until midnight.", "{n} rounds until midnight.", left)
            case Scored(seat, card, Scoring.ACQUITTAL, base) if base == RED_HERRING:
                who, name = setup.name(seat), setup.pieces[card].name
                return say(
                    "{who} rules out a red herring, {card}: {sum}", who=who, card=name, sum=base
                )
        return super().of_event(event, setup)

    def headline(self, position: Position) -> Text:
        position = cast(MysteryPosition, position)
        if not position.over:
            return say("Midnight! Who did it?") if position.past_midnight else ""
        if position.solved:
            return say("The gang wins!")
        return (
            say("The monster wins!")
            if position.mystery and position.mystery.named
            else say("Unsolved")
        )

    def lessons(self, rules: Mapping[str, str]) -> Sequence[Lesson]:
        return (HOW_TO_REASON,)

    def coaching(self, match: Match) -> Text:
        return ""

    def last_beat(self, steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
        end = cast(MysteryPosition, end)
        if not (told := solution(end)) or not (secret := end.inquiry.secret):
            return usual
        return beat_about(end.deck, secret.culprit, say("The culprit"), told[0], "accusation")
