"""Settles the case that a party is about to play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.mystery.case import Case, Rename, Secret
from mystery_engine.game import Setup
from mystery_engine.moves import Move
from mystery_table.games.dooing.mystery.coded import CRIMES, check_full_town, single_case
from mystery_table.games.dooing.mystery.codes import CASE_SEEDS, CaseCode, SeasonCode
from mystery_table.games.dooing.mystery.lots import Lots
from mystery_table.games.dooing.mystery.maker import town_size
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES
from mystery_table.games.dooing.mystery.plots import plots_for
from mystery_table.games.dooing.mystery.season import season_case
from mystery_table.games.dooing.mystery.stories.book import shipped
from mystery_table.games.dooing.mystery.stories.own import own_stories, wordings
from mystery_table.play.party import PLAYED_BEFORE
from mystery_table.store.errors import NotSaved
from mystery_table.store.preferences import Preference
from mystery_table.table.scene import Navigator

# The latest comes last, so that a table tells nearly every crime before one comes round again.
RECENT_CRIMES = Preference[list[str]]("recent-crimes", [])
# This ends with the party.
PLOTS_PLAYED = Preference[list[str]]("plots-played", [])
# A new party starts with the simplest plot, and has this many more turns for finding its feet.
_TO_LEARN = 4


def fresh_case(table: Setup, navigator: Navigator, plot: str = "") -> Sequence[Move]:
    """A party meets every plot before it meets one again."""
    deck, level, dice = deck_of(table), table.rules["level"], navigator.dice
    played = navigator.party_preferences.get(PLOTS_PLAYED)
    plots = plots_for(level, town_size(deck))
    knows_it = navigator.party_preferences.get(PLAYED_BEFORE)
    is_new = not (played or knows_it or plot)
    plots = plots[:1] if is_new else plots
    fewest = min(map(played.count, plots))
    asked = plot or table.rules["plot"]
    plot = (
        asked
        if asked != "any"
        else dice.choice([one for one in plots if played.count(one) == fewest])
    )
    book, recent = own_stories(navigator.store.data), navigator.store.preferences.get(RECENT_CRIMES)
    crimes = [*shipped().crimes[:CRIMES], *book.crimes]
    crime = dice.choice([one for one in crimes if one not in recent] or crimes)
    seeds = range(crimes.index(crime) % CRIMES, CASE_SEEDS, CRIMES)
    case, secret = single_case(deck, CaseCode(level, plot, dice.choice(seeds)))
    case = replace(case, turns=case.turns + _TO_LEARN) if is_new else case
    with suppress(NotSaved):
        navigator.store.preferences.set(RECENT_CRIMES, [*recent, crime][2 - len(crimes) :])
    own = crime if crime in book.crimes else None
    return _for_this_party(
        replace(case, crime="own") if own else case, secret, table, navigator, own
    )


def coded_case(
    table: Setup, navigator: Navigator, code: CaseCode | SeasonCode, *, weekly: bool = False
) -> Sequence[Move]:
    deck = deck_of(table)
    check_full_town(deck)
    case, secret = (
        single_case(deck, code) if isinstance(code, CaseCode) else season_case(deck, code)
    )
    return _for_this_party(replace(case, weekly=int(weekly)), secret, table, navigator)


def _for_this_party(
    case: Case, secret: Secret, table: Setup, navigator: Navigator, own_crime: str | None = None
) -> Sequence[Move]:
    party, book = navigator.party_preferences, own_stories(navigator.store.data)
    own = wordings(book, own_crime, case, deck_of(table), Lots(str(navigator.dice.random())))
    names = party.get(SUSPECT_NAMES)
    renamed = [Rename(card, names[card]) for card in case.suspects if card in names]
    with suppress(NotSaved):
        party.set(PLOTS_PLAYED, [*party.get(PLOTS_PLAYED), case.plot])
    return case, *own, *renamed, secret
