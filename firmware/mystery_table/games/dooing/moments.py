"""The moments that fill the screen: an episode's title, and how its monster ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from mystery_engine.dooing.cards import Card, deck_of
from mystery_engine.dooing.moves import Monster
from mystery_engine.match import Match
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.episode import culprit_of
from mystery_table.games.dooing.names import place_and_monster, with_article
from mystery_table.games.dooing.premise import premise_of


class Shot(StrEnum):
    TITLE = "title"
    MASKED = "masked"
    UNMASKED = "unmasked"
    GOT_AWAY = "got-away"


@dataclass(frozen=True)
class Moment:
    shot: Shot
    heading: Text
    words: Text
    # This is the Location/Monster card, if the deck has one.
    haunt: Card | None
    culprit: Card | None = None


def opening(match: Match) -> Sequence[Moment]:
    premise = premise_of(match.setup)
    return [Moment(Shot.TITLE, premise.title, premise.story, premise.haunt)]


def ending(match: Match) -> Sequence[Moment]:
    """Returns the ending's moments. A game that was called off has none."""
    haunt = _haunt(match)
    monster = with_article(place_and_monster(haunt.name)[1]) if haunt else say("the monster")
    if culprit := culprit_of(match.position):
        confessions = _confessions()
        confession = confessions[sum(match.position.scores) % len(confessions)]
        really = say("And {monster} is really…", monster=monster)
        return [
            Moment(Shot.MASKED, say("Off with the mask!"), really, haunt),
            Moment(
                Shot.UNMASKED, say("It was {npc}!", npc=culprit.name), confession, haunt, culprit
            ),
        ]
    if match.position.ending == "time_up":
        away = say(
            "So {monster} slips away, with the mask still on. Until next time!", monster=monster
        )
        return [Moment(Shot.GOT_AWAY, say("Time is up!"), away, haunt)]
    return ()


def _haunt(match: Match) -> Card | None:
    """Returns the title's monster, unless the gang only ever met others."""
    deck, titled = deck_of(match.setup), premise_of(match.setup).haunt
    met = [deck[step.move.card] for step in match.recent_steps() if isinstance(step.move, Monster)]
    return titled if titled in met or not met else met[0]


def _confessions() -> list[Text]:
    return [
        say("“I only wanted the parking space.”"),
        say("“Have you any idea how hot it is in there?”"),
        say("“Three years of evening classes in howling, wasted!”"),
        say("“Mind the ears. It has to go back to the shop by six.”"),
        say("“There is treasure under the floor. Well, a coin. Well, a button.”"),
        say("“Nobody ever asks me to parties as myself.”"),
    ]
