"""A café's own deck, which may be large or small, and may change between two cases."""

from dataclasses import replace

import pytest

from mystery_engine.dooing.cards import Card, Kind, of_kind, write_card
from mystery_engine.phrase import Translator
from mystery_engine.record import read_record, write_record
from mystery_hardware.events import Button
from mystery_table.decks import installed
from mystery_table.gallery.faults import faults_of
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.mystery.codes import SeasonCode
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES
from mystery_table.games.dooing.mystery.season import season_case
from tests.games.dooing.mystery.cases import opened
from tests.games.dooing.mystery.test_at_the_table import solve, to_ready

FACE_UP = (Kind.NPC, Kind.LOCATION, Kind.ACCUSATION)


def own_deck(size, id_length=0):
    kept = [card for card in shipped_deck().values() if card.kind not in FACE_UP]
    own = [
        Card(f"{kind}-{n}".ljust(id_length, "x"), kind, f"Own {kind} {n}")
        for kind in FACE_UP
        for n in range(size)
    ]
    return {card.id: card for card in (*kept, *own)}


def install(party, deck):
    installed.keep(party.data, "deck.json", [*map(write_card, deck.values())])


def test_no_two_cards_that_may_meet_in_a_case_share_a_picture():
    deck = own_deck(13)
    assert len({illustration_of(card, deck) for card in of_kind(deck, *FACE_UP)}) == 39


def test_long_names_are_told_apart_on_the_smallest_screen(party):
    deck = own_deck(6)
    for card in of_kind(deck, *FACE_UP):
        deck[card.id] = replace(card, name=f"The Extraordinarily Long-Winded {card.name} Again")
    install(party, deck)
    party.reboot()
    party.do(party.fingers.set_up("dooing", 2))
    party.table.game.apply([party.entry("1 ask npc-1 npc-2")])
    party.choose("notebook")
    assert not [*faults_of(party.loop.painter, party.screen, Translator())]
    written = {str(one.text) for one in party.loop.painter.written}
    assert written >= {"says 1", *"012345"}


def test_the_longest_case_can_be_read_back_with_long_ids():
    deck = own_deck(6, id_length=200)
    lines = season_case(deck, SeasonCode("hard", 3, (True,) * 5))
    record = read_record(write_record(opened("trail", deck=deck).setup, lines), catalog=GAMES)
    assert tuple(entry for _, entry in record.entries) == lines


def test_friends_are_in_the_case_whichever_suspects_are_drawn(party):
    install(party, own_deck(12))
    to_ready(party)
    names = {f"npc-{n}": name for n, name in enumerate(("Al", "Bo", "Cy", "Di", "Ed", "Flo"))}
    party.table.flow.party_preferences.set(SUSPECT_NAMES, names)
    party.choose("mystery")
    assert set(party.position.case.suspects) != set(names)
    assert sorted(one.text for one in party.position.wordings) == [*names.values()]


def test_a_cafes_own_place_is_not_said_to_be_no_place(party):
    install(party, own_deck(6))
    party.reboot()
    to_ready(party)
    party.choose("code")
    party.tap("location-1")
    assert party.note == "Use the buttons here."


def test_a_season_waits_for_a_deck_that_can_carry_it_on(party):
    to_ready(party)
    party.choose("season", "normal")
    solve(party)
    install(party, own_deck(4))
    party.press(Button.OK)
    assert "six suspects" in party.note and party.position.next_code
    install(party, own_deck(7))
    party.press(Button.OK)
    assert party.position.case.episode == 2 and len(party.position.case.earned) == 1


@pytest.mark.parametrize(("size", "same"), [(3, False), (7, True)])
def test_a_lost_plot_comes_again_if_the_new_deck_can_make_it(party, size, same):
    to_ready(party)
    party.choose("plot", "three-sightings")
    party.table.game.apply([party.entry("finish")])
    party.reboot()
    install(party, own_deck(size))
    party.press(Button.OK)
    assert not party.position.over and (party.position.case.plot == "three-sightings") is same
