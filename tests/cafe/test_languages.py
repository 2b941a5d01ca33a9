import re
from dataclasses import replace
from gettext import GNUTranslations

import pygame
import pytest
from babel.messages import Catalog, Message

from mystery_engine.phrase import Translator, say, say_n
from mystery_table.art import fonts
from mystery_table.cafe.languages import translator_in
from mystery_table.draw.layout import SIZES
from mystery_table.draw.painter import Painter
from mystery_table.gallery.faults import faults_of
from mystery_table.gallery.tour import real_screens
from mystery_table.gallery.worst import worst_screens
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.checking import check_deck
from mystery_table.games.dooing.deck.installing import install_deck
from mystery_table.games.dooing.deck.reading import read_deck, shipped_deck
from mystery_table.games.dooing.deck.translated import translated_decks
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.printing import lettering, pen
from mystery_table.printing.options import Options
from mystery_table.table.help import _pages_on, pages_of
from mystery_table.views import Screen
from tools import translate
from tools.translate import TRANSLATED, extract, fault_of, forms

each_language = pytest.mark.parametrize("language", TRANSLATED)
each_deck = pytest.mark.parametrize("path", translated_decks().values(), ids=translated_decks())


def messages(catalog):
    return [message for message in catalog if message.id]


def extracted(folder, name, source):
    (folder / name).write_text(source)
    return [message.id for message in messages(extract(folder))]


@each_language
def test_every_text_is_translated(language):
    advice = "run python -m tools.translate"
    english, catalog = extract(*translate.SOURCES), translate.read(language)
    ids = [{forms(one.id) for one in messages(each)} for each in (english, catalog)]
    assert ids[0] == ids[1], advice
    assert translate.faults(catalog) == [], advice


def test_nested_calls_and_pages_are_extracted(tmp_path):
    extracted(tmp_path, "a.html", """<p title="{{ say('Page') }}">""")
    source = 'say("A {b}" " c", b=phrase.say_n("one", "{n} more", 2))'
    assert extracted(tmp_path, "b.py", source) == ["Page", "A {b} c", ("one", "{n} more")]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'say(f"Hello {who}")'),
        ("a.py", 'say("Hello " + who)'),
        ("a.py", 'say_n("one", many, 2)'),
        ("a.py", 'say("")'),
        ("a.html", "{{ say(title) }}"),
        ("a.py", 'say("It wins"), say_n("It wins", "They win", 2)'),
    ],
)
def test_a_template_that_gettext_cannot_find_is_refused(tmp_path, name, source):
    with pytest.raises(ValueError, match=f"{name}, line 1"):
        extracted(tmp_path, name, source)


@pytest.mark.parametrize(
    ("english", "spanish", "fault"),
    [
        ("{who} plays {tile}", "{tile}: la juega {who}", None),
        ("{who} plays", "", "not translated"),
        ("{who} plays", "Juega {quien}", "the blanks differ"),
        ("{who} plays", "Juega", "the blanks differ"),
        ("{who} plays", "Juega {who:d}", "the blanks differ"),
        ("{who} plays", "Juega {who", "a brace is not paired"),
        (("{n} tile", "{n} tiles"), ("Una ficha", "{n} fichas"), None),
        (("{n} tile", "{n} tiles"), ("Una ficha", ""), "not translated"),
    ],
)
def test_a_translation_must_have_the_blanks_of_its_english(english, spanish, fault):
    assert fault_of(Message(english, spanish)) == fault


def test_a_faulty_translation_is_kept_for_mending_and_spoken_in_english(tmp_path, monkeypatch):
    monkeypatch.setattr(translate, "LOCALE", tmp_path)
    catalog = Catalog("es")
    catalog.add("Yes", "Sí")
    catalog.add("{who} passes.", "{quien} pasa.")
    translate.write("es", catalog)
    with translate.po_file("es").with_suffix(".mo").open("rb") as file:
        translator = Translator(GNUTranslations(file))
    assert (translator(say("Yes")), translator(say("{who} passes.", who="Ana"))) == (
        "Sí",
        "Ana passes.",
    )
    assert translate.faults(translate.read("es")) == ["the blanks differ: {who} passes."]


@each_language
def test_the_compiled_catalogue_says_what_its_source_says(language, tmp_path):
    compiled = translator_in(language, tmp_path).translations
    for message in messages(translate.read(language)):
        if message.pluralizable:
            spoken = {compiled.ngettext(*message.id, n) for n in range(200)}
        else:
            spoken = {compiled.gettext(message.id)}
        assert spoken == set(forms(message.string))


def test_spanish_counts_and_leaves_names_alone(tmp_path):
    translator = translator_in("es", tmp_path)
    tiles = [translator(say_n("{n} tile", "{n} tiles", n)) for n in range(3)]
    assert tiles == ["0 fichas", "1 ficha", "2 fichas"]
    assert translator(say("It is {who}'s move.", who="Owl")) == "Le toca a Owl."


@each_language
def test_the_fonts_have_every_letter(language):
    words = " ".join(form for one in translate.read(language) for form in forms(one.string))
    assert not lettering.unprintable(words)


def test_a_spanish_term_has_one_meaning():
    for message in messages(translate.read("es")):
        english, spanish = " ".join(forms(message.id)).lower(), " ".join(forms(message.string))
        if "acquit" in english and "alibi" not in english:
            assert "coartada" not in spanish.lower(), english
        if "chase" in english:
            assert not re.search(r"\bhuidas?\b", spanish), english


def test_spanish_keeps_the_display_font():
    assert fonts.display_font_for("¿Íñigo? ¡Búho! «ÁÉÍÓÚÜ áéíóúü»") == fonts.DISPLAY


@pytest.fixture(scope="module", params=TRANSLATED)
def gallery(request):
    return request.param, real_screens(request.param) | worst_screens()


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.usefixtures("blank_emblems")
def test_every_screen_fits_as_well_as_in_english(gallery, size, tmp_path):
    language, screens = gallery
    painter, translator = (
        Painter(pygame.Surface(size, 0, 32), tmp_path, GAMES),
        translator_in(language, tmp_path),
    )
    for name, screen in screens.items():
        if faults := set(faults_of(painter, screen, translator)):
            # Such as a player's long name, which is cut short in any language.
            assert faults <= set(faults_of(painter, screen, Translator())), name


@each_language
@pytest.mark.parametrize("game", [mode for game in GAMES.values() for mode in game.ways_to_play])
def test_every_rule_and_lesson_fits_the_smallest_screen(language, game, tmp_path):
    chosen = {switch.name: switch.choices[0] for switch in game.switches}
    pages = pages_of(game.words.lessons(chosen))
    pages += [page for rule in game.words.rules for page in _pages_on(rule, game, chosen)]
    painter, translator = (
        Painter(pygame.Surface(min(SIZES), 0, 32), tmp_path, GAMES),
        translator_in(language, tmp_path),
    )
    for page in pages:
        assert not list(faults_of(painter, Screen(replace(page, progress=(1, 2)), {}), translator))


@each_language
@pytest.mark.parametrize("game", ["dooing", "dominoes"])
@pytest.mark.parametrize("layout", ["faces", "fold"])
def test_every_printed_text_is_whole_and_readable(language, game, layout, tmp_path, monkeypatch):
    printed = []

    def fit(text, face, size, width, height):
        printed.append((text, size, fitted := lettering.fit(text, face, size, width, height)))
        return fitted

    monkeypatch.setattr(pen, "fit", fit)
    if deck := translated_decks().get(language):
        install_deck(tmp_path, deck)
    translator = translator_in(language, tmp_path)
    GAMES[game].pdf(tmp_path, Options(layout=layout), translator)
    heading = say("Ask a suspect") if game == "dooing" else say("Your turn")
    assert translator(heading) in [text for text, _, _ in printed]
    for text, wanted, fitted in printed:
        assert " ".join(fitted.lines) == text
        # 2.1 mm is 6 points.
        assert fitted.size >= min(wanted, 2.1), text


def rules_of(deck):
    """Its cards without their words, and with each character known by the id of its card."""
    ids = {card.name: card.id for card in reversed(list(deck.values()))}
    return [
        replace(card, name="", text="", characters=tuple(ids[name] for name in card.characters))
        for card in deck.values()
    ]


def test_spanish_has_a_deck():
    assert "es" in translated_decks()


@each_deck
def test_a_translated_deck_plays_like_the_shipped_one(path):
    found = check_deck(path)
    assert not found.problems and not found.notes
    assert rules_of(found.cards) == rules_of(shipped_deck())
    assert all(found.cards[card.id].text != card.text for card in shipped_deck().values())


@each_deck
@pytest.mark.parametrize("monster", [False, True])
def test_a_translated_deck_keeps_its_pictures(path, monster):
    def pictures(deck):
        return [illustration_of(card, deck, monster) for card in deck.values()]

    assert pictures(read_deck(path)) == pictures(shipped_deck())
