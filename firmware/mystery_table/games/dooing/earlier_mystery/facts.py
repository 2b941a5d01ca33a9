"""Each clue in plain words, as the notebook keeps it."""

from collections.abc import Sequence

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.earlier_mystery.clues import (
    Cleared,
    Clue,
    Glimpse,
    Interview,
    Search,
    Trace,
)
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.mystery.names import listed, name_of, sentences, the


def fact_of(clue: Clue, deck: Deck) -> Text:
    match clue:
        case Interview(suspect, alibi, evidence):
            return sentences(claim_of(deck, suspect, alibi), belongings_of(deck, suspect, evidence))
        case Search(place, ()):
            return say("At nine, nobody was at {place}.", place=the(deck[place]))
        case Search(place, seen):
            return say_n(
                "At nine, only {names} was at {place}.",
                "At nine, only {names} were at {place}.",
                len(seen),
                names=listed([name_of(deck[one]) for one in seen]),
                place=the(deck[place]),
            )
        case Glimpse(place, evidence, has):
            there = the(deck[place])
            if has:
                thing = the(deck[evidence])
                return say("Whoever was at {place} has {thing}.", place=there, thing=thing)
            thing = name_of(deck[evidence])
            return say("Whoever was at {place} has no {thing}.", place=there, thing=thing)
        case Trace(evidence, True):
            return say("The monster has {thing}.", thing=the(deck[evidence]))
        case Trace(evidence):
            return say("The monster has no {thing}.", thing=name_of(deck[evidence]))
        case Cleared(suspect):
            return say("{suspect} is innocent.", suspect=name_of(deck[suspect]))


def claim_of(deck: Deck, suspect: str, alibi: str) -> Text:
    who, place = name_of(deck[suspect]), the(deck[alibi])
    return say("{suspect} claims to have been at {place}.", suspect=who, place=place)


def belongings_of(deck: Deck, suspect: str, evidence: Sequence[str]) -> Text:
    return say(
        "{suspect} has {things}.", suspect=name_of(deck[suspect]), things=things_of(deck, evidence)
    )


def things_of(deck: Deck, evidence: Sequence[str]) -> Text:
    return listed([the(deck[thing]) for thing in evidence])
