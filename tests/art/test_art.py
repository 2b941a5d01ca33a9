import io
from itertools import combinations

import pygame
import pytest

from mystery_engine.dominoes.tiles import PICTURES
from mystery_engine.dooing.cards import Card, Kind, of_kind
from mystery_table.art import PLAYER_EMBLEMS, emblem_names, emblem_svg, fonts, palette
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.emblems import emblem_of, illustration_of


def picture(name, size, halo=False):
    return pygame.image.load_sized_svg(io.BytesIO(emblem_svg(name, halo).encode()), (size, size))


def test_every_kind_picture_and_player_has_an_emblem():
    wanted = {*Kind, *PICTURES, *PLAYER_EMBLEMS, "monster", "figure", "trophy"}
    assert wanted <= set(emblem_names())


@pytest.mark.parametrize("halo", [False, True])
def test_pygame_draws_every_emblem(halo):
    for name in (*emblem_names(), "crest-40"):
        assert 80 < pygame.mask.from_surface(picture(name, 20, halo)).count() < 380, name


@pytest.mark.parametrize("family", [PICTURES, PLAYER_EMBLEMS, (*Kind, "monster")])
def test_emblems_differ_in_outline_and_not_only_in_colour(family):
    masks = {name: pygame.mask.from_surface(picture(name, 20)) for name in family}
    for one, other in combinations(family, 2):
        shared = masks[one].overlap_area(masks[other], (0, 0))
        assert shared / (masks[one].count() + masks[other].count() - shared) < 0.88, (one, other)


def test_an_extra_copy_has_the_emblem_of_its_character():
    chef = Card("guest-4", Kind.GUEST, "The Chef")
    copy = Card("extra-1", Kind.EXTRA, "The Chef", characters=("The Chef",))
    assert emblem_of(copy, {"extra-1": copy, "guest-4": chef}) == emblem_of(chef) == "guest-4"
    assert emblem_of(Card("t", Kind.TRAP, "Net")) == "trap"


def test_an_owners_characters_all_look_different():
    deck = {f"c{n}": Card(f"c{n}", Kind.GUEST, f"Barista {n}") for n in range(30)}
    assert len({emblem_svg(emblem_of(card, deck)) for card in deck.values()}) == 30
    assert emblem_of(deck["c0"]) == emblem_of(deck["c0"], deck)


def test_the_display_font_is_chosen_only_for_letters_that_it_has():
    pygame.font.init()
    font = pygame.Font(fonts.DISPLAY, 20)
    chosen = [c for c in map(chr, range(0x2300)) if fonts.display_font_for(c) == fonts.DISPLAY]
    assert "é" in chosen
    assert [c for c in chosen if font.metrics(c) == [None]] == []
    assert fonts.display_font_for("Dvořák") == fonts.display_font_for("Женя") == fonts.HEAVY


def test_ink_reads_on_every_kinds_and_players_colour():
    def luminance(colour):
        parts = [((v / 255 + 0.055) / 1.055) ** 2.4 for v in bytes.fromhex(colour[1:])]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    for colour in (*palette.KIND_COLOURS.values(), *palette.PLAYER_COLOURS.values()):
        assert luminance(colour) / luminance(palette.INK) >= 4.5, colour


def test_every_shipped_card_has_a_picture_of_its_own():
    deck = shipped_deck()
    pictures = [illustration_of(card, deck) for card in deck.values() if card.kind != Kind.EXTRA]
    pictures += [illustration_of(card, monster=True) for card in of_kind(deck, Kind.LOCATION)]
    assert len(set(pictures)) == len(pictures)
    assert not {*Kind, "monster"} & set(pictures)
    assert {name for name in emblem_names() if name.startswith("card-")} <= set(pictures)


def test_an_owners_card_has_the_emblem_of_its_kind_whatever_its_id():
    assert illustration_of(Card("bribe-1", Kind.BRIBE, "Flat White")) == "bribe"
    assert illustration_of(Card("p", Kind.LOCATION, "Cellar"), monster=True) == "monster"
