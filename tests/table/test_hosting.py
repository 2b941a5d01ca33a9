"""What the host says in the printed games, and in what order."""

import csv
from dataclasses import replace

import pytest

from mystery_engine.phrase import Translator, say
from mystery_table.cafe.languages import translator_in
from mystery_table.decks import installed
from mystery_table.games.dominoes.picture_lines import as_it_looks
from mystery_table.games.dooing.acting import words_on
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.deck.translated import translated_decks
from mystery_table.games.dooing.lines import TO_ACT
from mystery_table.sound.host import Host, Talk
from mystery_table.sound.line import line
from mystery_table.sound.speech import parts_of

# Every cue starts with one of these orders, or with a few words that lead up to one.
ORDERS = {
    "en": """Add Admire Agree Announce Ask Be Claim Commentate Count Creak Demand Describe Do Drum
        Eat Explain Find Give Greet Guess Hold Hum Insist Introduce Laugh List Look Make Model Name
        Notice Offer Pace Pass Point correct Pretend Puff Pull Read Refuse Remark Repeat Row Say
        Sell Shout Sigh Sing Sniff Snip Start Stop suggest Swear Swing Switch Take Tell Toss Wake
        Warn Wave""",
    "es": """Admira Aguanta Anuncia Asegura Añade Balancéate Calcula Canta Comenta Corrige Cruje
        Cuenta Cómela Córtale Da Dale Descubre Describe Desfila Despierta Detén Di Echa Empieza
        Enciende Encuentra Enseña Enumera Exige Explica Finge Grita Haz Imita Insiste Jura Lee
        Lánzala Muéstrala Míralo Narra Nombra Ofrece Oféndete Olfatea Ordena Pasea Patalea Pide
        Ponle Pregunta Pregúntale Presenta di Pídele Quédate Recházala Regala Rema Repite
        Ríete Saca Saluda Señala Señálalas Sube Suspira Tararea Tira Véndele""",
}


def listen(party):
    heard = []
    party.loop.on_outcome = lambda outcome: heard.extend(map(Translator(), outcome.said))
    return heard


def let_it_finish(party):
    party.wait(party.table.host.seconds_left(party.clock.now()) + 0.1)


@pytest.mark.parametrize("language", ORDERS)
def test_every_shipped_card_has_a_line_and_a_cue_that_says_what_to_do(language):
    cards = list(shipped_deck().values())
    if language != "en":
        with translated_decks()[language].open(encoding="utf-8-sig") as file:
            cards = [replace(cards[0], text=row["text"]) for row in csv.DictReader(file)]
    for card in cards:
        joke, cue = words_on(card)
        opening = {word.strip(".,:") for word in cue.split()[:5]}
        assert joke and opening & set(ORDERS[language].split()), card.text


def test_the_points_come_first_and_the_cue_comes_last_and_every_time(party):
    party.choose("dooing", "3", "played-before", "cafe", "start")
    heard, card = listen(party), shipped_deck()["place-1"]
    for time in range(4):
        heard.clear()
        party.tap(card.id)
        assert heard[0].startswith("3 points.")
        assert heard[1:] == [*[words_on(card).line][time:], "Owl!", words_on(card).cue]
        let_it_finish(party)
        party.choose("undo")


def test_the_host_keeps_quiet_while_somebody_acts():
    cue = line("Hum a tune. Now bow.", rest=TO_ACT)
    first, second = Host().speak([cue, line("Run!")], Talk.FULL, Translator(), 0)
    assert second.starts == first.ends + TO_ACT
    pauses = [part.pause for part in parts_of(first.text, Translator(), "en")]
    assert pauses[1] == pauses[0] + TO_ACT


@pytest.mark.parametrize("choices, taught", [((), True), (("played-before",), False)])
def test_a_party_that_has_played_before_is_not_taught(party, choices, taught):
    party.choose("dominoes", "2", *choices)
    heard = listen(party)
    party.choose("as-written")
    party.make("1 play scooby-scooby")
    words = " ".join(heard)
    assert "figure" in words and "Bonus" in words
    for lesson in "five", "two off your score", "If nothing fits":
        assert (lesson in words) == taught


def test_a_picture_is_called_what_a_child_sees(tmp_path):
    def told(picture, language="en"):
        fits = say("It fits on {picture}.", picture=as_it_looks(picture))
        return translator_in(language, tmp_path)(fits)

    assert told("shaggy") == "It fits on Shaggy's burger."
    assert told("shaggy", "es") == "Encaja en la hamburguesa de Shaggy."
    assert told("van") == "It fits on the Van."
    art = installed.keep_image(tmp_path, b"a photograph")
    own = [{"id": "shaggy", "art": art}, {"id": "fred", "name": "Rex"}]
    installed.keep(tmp_path, installed.PICTURES, own)
    assert (told("shaggy"), told("fred")) == ("It fits on Shaggy.", "It fits on Rex.")
