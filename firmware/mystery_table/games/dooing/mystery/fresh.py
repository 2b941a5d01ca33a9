"""Settles the case that a party is about to play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import starmap

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.mystery.case import Case, Rename, Secret
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Position, Setup
from mystery_engine.moves import Move
from mystery_table.games.dooing.mystery.coded import CRIMES, check_full_town, single_case
from mystery_table.games.dooing.mystery.codes import CASE_SEEDS, CaseCode, SeasonCode, read_code
from mystery_table.games.dooing.mystery.lots import Lots
from mystery_table.games.dooing.mystery.maker import town_size
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES, names_for
from mystery_table.games.dooing.mystery.plots import plot_for, plots_for
from mystery_table.games.dooing.mystery.season import season_case
from mystery_table.games.dooing.mystery.stories.book import Book, shipped
from mystery_table.games.dooing.mystery.stories.own import own_stories, wordings
from mystery_table.play.party import PLAYED_BEFORE
from mystery_table.store.errors import NotSaved
from mystery_table.store.preferences import Preference
from mystery_table.table.scene import Navigator

# The latest comes last, so that a table tells nearly every crime before one comes round again.
RECENT_CRIMES = Preference[list[str]]("recent-crimes", [])
# These two end with the party.
PLOTS_PLAYED = Preference[list[str]]("plots-played", [])
CODES_PLAYED = Preference[list[str]]("codes-played", [])
# A new party starts with the simplest plot, and has this many more turns for finding its feet.
_TO_LEARN = 4


def next_case(table: Setup, navigator: Navigator, last: Position | None) -> Sequence[Move]:
    """`last` is the end of the game before, which may have had another deck."""
    if not (isinstance(last, MysteryPosition) and last.opened):
        return fresh_case(table, navigator)
    if last.next_code:
        return coded_case(table, navigator, read_code(last.next_code))
    # A gang that has lost gets another case of the same plot, since it knows the rule now.
    size = town_size(deck_of(table))
    again = not last.winners and plot_for(last.case.plot, table.rules["level"], size).least <= size
    return fresh_case(table, navigator, last.case.plot if again else "")


def fresh_case(table: Setup, navigator: Navigator, plot: str = "") -> Sequence[Move]:
    """A party meets every plot before it meets one again."""
    deck, level, dice = deck_of(table), table.rules["level"], navigator.dice
    played = navigator.party_preferences.get(PLOTS_PLAYED)
    is_new = not (played or plot or navigator.party_preferences.get(PLAYED_BEFORE))
    if (plot := plot or table.rules["plot"]) == "any":
        plots = plots_for(level, town_size(deck))[: 1 if is_new else None]
        fewest = min(map(played.count, plots))
        plot = dice.choice([one for one in plots if played.count(one) == fewest])
    book, recent = own_stories(navigator.store.data), navigator.store.preferences.get(RECENT_CRIMES)
    crimes = [*shipped().crimes[:CRIMES], *book.crimes]
    crime = dice.choice([one for one in crimes if one not in recent] or crimes)
    seeds = range(crimes.index(crime) % CRIMES, CASE_SEEDS, CRIMES)
    case, secret = single_case(deck, CaseCode(level, plot, dice.choice(seeds)))
    case = replace(case, turns=case.turns + _TO_LEARN) if is_new else case
    with suppress(NotSaved):
        navigator.store.preferences.set(RECENT_CRIMES, [*recent, crime][2 - len(crimes) :])
    own = crime if crime in book.crimes else None
    case = replace(case, crime="own") if own else case
    return _for_this_party(case, secret, table, navigator, book, own)


def coded_case(
    table: Setup, navigator: Navigator, code: CaseCode | SeasonCode, *, weekly: bool = False
) -> Sequence[Move]:
    deck = deck_of(table)
    check_full_town(deck)
    case, secret = (
        single_case(deck, code) if isinstance(code, CaseCode) else season_case(deck, code)
    )
    book = own_stories(navigator.store.data)
    return _for_this_party(replace(case, weekly=int(weekly)), secret, table, navigator, book)


def _for_this_party(
    case: Case,
    secret: Secret,
    table: Setup,
    navigator: Navigator,
    book: Book,
    own_crime: str | None = None,
) -> Sequence[Move]:
    party = navigator.party_preferences
    own = wordings(book, own_crime, case, deck_of(table), Lots(str(navigator.dice.random())))
    renamed = starmap(Rename, names_for(case.suspects, party.get(SUSPECT_NAMES)).items())
    with suppress(NotSaved):
        party.set(PLOTS_PLAYED, [*party.get(PLOTS_PLAYED), case.plot])
        party.set(CODES_PLAYED, [*party.get(CODES_PLAYED), secret.code])
    return case, *own, *renamed, secret
