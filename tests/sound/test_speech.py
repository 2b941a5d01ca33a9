import random
import re
import shutil

import pytest

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.phrase import Series, Translator, say, say_n
from mystery_table.cafe.languages import translator_in
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.play.party import FAMILY, NICKNAMES
from mystery_table.sound import espeak
from mystery_table.sound.clips import CLIPS, MUSIC, clip_name, words_of
from mystery_table.sound.sentences import split_sentences
from mystery_table.sound.speech import parts_of, sounds_of


def plan(text, translator=None, language="en"):
    """What espeak-ng has to say is in angle brackets."""
    parts = parts_of(text, translator or Translator(), language)
    return " | ".join(part.words if part.clip else f"<{part.words}>" for part in parts)


def test_only_a_name_of_ones_own_is_left_to_espeak():
    assert plan(say("It is {who}'s move.", who="Owl")) == "It is Owl's move."
    assert plan(say("It is {who}'s move.", who="Iñaki")) == "It is | <Iñaki's> | move."
    played = say("{card} was played this turn.", card="Cold Pizza")
    assert plan(played) == "Cold Pizza | was played this turn."
    tiles = say_n("The pile still has {n} tile.", "The pile still has {n} tiles.", 14)
    assert plan(tiles) == "The pile still has | 14 | tiles."


def test_a_sentence_that_was_never_recorded_is_spoken_whole_by_espeak():
    text = Series((say("{who} juggles jellyfish.", who="Owl"), say("The game is over.")), " ")
    assert plan(text) == "<Owl juggles jellyfish.> | The game is over."


def test_a_renamed_picture_is_called_by_its_new_name():
    name = TILES["fred-van"].name
    assert plan(name) == "Fred- | Van"
    assert plan(name, Translator(terms={"van": "Tractor"})) == "Fred- | <Tractor>"


def test_every_shipped_card_is_recorded_and_the_recordings_stay_under_twenty_megabytes():
    for card in shipped_deck().values():
        assert "<" not in plan(card.name) + plan(card.text)
    assert sum(path.stat().st_size for path in (*CLIPS.iterdir(), *MUSIC.iterdir())) < 2 * 10**7


def test_every_name_that_the_table_suggests_is_recorded():
    for name in *NICKNAMES.values(), *FAMILY.values():
        assert "<" not in plan(name) + plan(say("It is {who}'s move.", who=str(name)))


def test_spanish_is_espeaks_but_an_english_cards_line_keeps_its_clip(tmp_path):
    spanish = translator_in("es", tmp_path)
    assert plan(say("The game is over."), spanish, "es") == f"<{spanish(say('The game is over.'))}>"
    assert "<" not in plan(shipped_deck()["bribe-1"].text, spanish, "es")
    assert plan("7", spanish, "es") == "<7>"


@pytest.mark.parametrize(
    "words, count",
    [("Say “Ta-da!” at mishaps.", 1), ("It says “Go.” Do it. ¿Quién? ¡Él!", 4), ("1.5 m", 1)],
)
def test_sentences_end_where_a_reader_would_end_them(words, count):
    assert len(split_sentences(words)) == count


def test_no_word_is_lost_or_added_whatever_a_name_holds():
    dice = random.Random(1)
    bits = ["Ann", "é", "李", " ", ". ", "!", "'", "/", "..", "{", "}", "-2", "\n", "“", "[["]
    for _ in range(300):
        name = "A" + "".join(dice.choices(bits, k=dice.randrange(6)))
        text = say("{card} is not for {who}: it is for {names}.", card="Run!", who=name, names=name)
        spoken = [
            word for part in parts_of(text, Translator(), "en") for word in words_of(part.words)
        ]
        assert re.findall(r"\w", "".join(spoken)) == re.findall(r"\w", str(text).lower())
        assert re.fullmatch(r"[a-z0-9-]*\.[0-9a-f]{8}\.opus", clip_name(name))


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("words, language", [("--help", "en"), ("Le toca a Íñigo.", "es")])
def test_espeak_speaks_any_words(words, language):
    assert 0.2 < len(espeak.samples(words, language)) / 2 / 22_050 < 3


def test_without_espeak_the_clips_still_play(monkeypatch, caplog):
    monkeypatch.setattr(espeak, "PROGRAM", "no-such-program")
    text = say("It is {who}'s move.", who="Zebedee")
    sounds = [sound for _ in range(2) for sound, _ in sounds_of(parts_of(text, Translator(), "en"))]
    assert [bool(sound) for sound in sounds] == [True, False, True] * 2
    assert caplog.text.count("shown but not spoken") == 1
