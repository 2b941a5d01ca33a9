"""Gives a game the title, premise and monster that make it an episode."""

from typing import NamedTuple
from zlib import crc32

from mystery_engine.dooing.cards import Card, Kind, deck_of, of_kind
from mystery_engine.game import Setup
from mystery_engine.phrase import Series, Text, say
from mystery_table.games.dooing.names import place_and_monster, with_article


class Premise(NamedTuple):
    title: Text
    story: Text
    # The episode is about this Location/Monster card. A café's deck may have none.
    haunt: Card | None


def premise_of(setup: Setup) -> Premise:
    """It follows from the deal, so a game keeps its episode with nothing more saved."""
    lot = crc32(" ".join(card for one in setup.players for card in one.characters).encode())
    if not (haunts := of_kind(deck_of(setup), Kind.LOCATION)):
        return Premise(say("A Very Odd Night"), say("Somebody here is wearing a mask."), None)
    lot, which = divmod(lot, len(haunts))
    haunt = haunts[which]
    place, monster = map(with_article, place_and_monster(haunt.name))
    stories = _stories(place)
    title, story = stories[lot % len(stories)]
    named = say("They call it {monster}.", monster=monster)
    return Premise(title, Series((story, named), " "), haunt)


def _stories(place: Text) -> list[tuple[Text, Text]]:
    return [
        (
            say("Breakdown at {place}", place=place),
            say("The van has stopped, miles from anywhere, and something is tapping on the roof."),
        ),
        (
            say("No Supper at {place}", place=place),
            say("Every sandwich in town has vanished, and the crumbs lead to something huge."),
        ),
        (
            say("Midnight at {place}", place=place),
            say("You inherit a fortune if you stay until dawn. Something wants you gone by ten."),
        ),
        (
            say("Panic at {place}", place=place),
            say("The grand opening is tomorrow, but something has scared off the brass band."),
        ),
        (
            say("Lights Out at {place}", place=place),
            say("The power is off, the phone is dead, and something is humming in the dark."),
        ),
        (
            say("The Secret of {place}", place=place),
            say("The map says that the treasure is here. Something else has read the map."),
        ),
    ]
