import pytest

from mystery_engine.dooing.cards import Kind, write_card
from mystery_hardware.events import Button
from mystery_table.cafe.house_rules import presets, suggest
from mystery_table.decks import installed
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.play.party import party_of
from mystery_table.virtual.demo import play_to_the_end

DOOING = GAMES["dooing"]


def keys(party):
    return [item.key for item in party.screen.view.items]


def press_ok_until_it_begins(party):
    for _ in range(30):
        party.press(Button.OK)
        assert party.note is None
        if party.table.game and not party.position.over:
            return
    raise AssertionError("no game began")


def suggest_preset(party, key):
    [rules] = (one.rules for one in presets(DOOING) if one.key == key)
    suggest(DOOING, rules, party.store.preferences)


def install_without(party, *kinds):
    cards = [write_card(card) for card in shipped_deck().values() if card.kind not in kinds]
    installed.keep(party.data, "deck.json", cards)


def test_one_player_under_rules_for_points_reads_and_starts_a_mystery(party):
    suggest_preset(party, "cafe")
    party.choose("dooing", "1", "teach")
    press_ok_until_it_begins(party)
    assert party.position.setup.game.cooperative


def test_rules_that_cannot_start_are_refused_as_they_are_chosen(party):
    party.choose("dooing", "1", "switches", "ending", "use")
    assert party.note == "This game is not for a table of 1. Choose other rules."


@pytest.mark.parametrize(
    ("lacking", "counts", "mystery"),
    [((Kind.NPC,), range(2, 11), False), ((Kind.EXTRA,), range(1, 11), True)],
)
def test_only_what_a_deck_can_start_is_offered(party, lacking, counts, mystery):
    install_without(party, *lacking)
    party.choose("dooing")
    assert keys(party) == [str(count) for count in counts]
    party.choose("3")
    assert ("mystery" in keys(party)) == mystery
    party.choose("teach")
    press_ok_until_it_begins(party)


@pytest.mark.parametrize("players", [1, 3])
def test_in_a_mysterys_rematch_everybody_keeps_their_emblem(party, players):
    party.do(party.fingers.set_up("dooing", players))
    play_to_the_end(party.headless, "1", lambda *_: None)
    press_ok_until_it_begins(party)
    game = party.table.game
    emblem = party_of(game.uuid, party.store.preferences).emblem
    seats = range(1, players + 1)
    assert [emblem(seat) for seat in seats] == [game.setup.name(seat).lower() for seat in seats]
