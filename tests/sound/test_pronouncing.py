# ruff: noqa: RUF001
import random
import shutil
import subprocess

import pytest

from mystery_engine.phrase import Translator, say
from mystery_table.sound.ahead import runs_in
from mystery_table.sound.pronouncing import pronounceable
from mystery_table.sound.sentences import split_sentences
from mystery_table.sound.speech import parts_of


@pytest.mark.parametrize(
    "sentences",
    [
        ["Here comes Mrs. Winks.", "Hide!"],
        ["Ask Dr. Moss about St. Agnes Lane."],
        ["Run down Baker St.", "Do not stop."],
        ["Meet J. R. Hartley and John F. Moss at No. 9.", "Say no.", "Leave."],
        ["Start with an R.", "Try Plan B.", "So do I.", "Stop."],
        ["(Prof. Plum vs. MRS. WHITE.)", "**Shout.**", "*Now.*"],
        ["Pregunta a la Sra. Gil y al Dr. Paz.", "¡Corre!"],
        ["Это т. е. призрак.", "Беги!"],
        ["快跑。", "别停。"],
    ],
)
def test_only_a_real_stop_ends_a_sentence(sentences):
    assert split_sentences(" ".join(sentences).replace("。 ", "。")) == sentences


def test_a_title_stays_with_its_name():
    parts = parts_of(say("Here comes {npc}.", npc="Mrs. Winks"), Translator(), "en")
    assert [part.words for part in parts] == ["Here comes", "Mrs. Winks."]


@pytest.mark.parametrize(
    "written, spoken",
    [
        ("Shout **very** loudly", "Shout very loudly"),
        ("# _Creep_ ~~away~~ `now`!", "Creep away now!"),
        ("Eat it 🍕👍🏽.", "Eat it."),
        ("[[h@l'oU]] <b>", "h@l'oU b"),
        ("Press UNDO, Sgt. Moss.", "Press undo, Sergeant Moss."),
        ("Old Mill / Phantom and/or Mrs. Winks", "Old Mill, or Phantom and or Mrs Winks"),
        ("Fish & chips, 50% off", "Fish & chips, 50% off"),
    ],
)
def test_marks_for_the_eye_are_not_read_out(written, spoken):
    assert pronounceable(written, "en") == spoken


@pytest.mark.parametrize(
    "words, stretches",
    [
        ("Крикни очень громко", [("Крикни очень громко", "ru")]),
        ("Привіт, друже", [("Привіт, друже", "uk")]),
        ("Shout Γεια σου, twice", [("Shout", "en"), ("Γεια σου,", "el"), ("twice", "en")]),
        ("Iñaki Øberg", [("Iñaki Øberg", "en")]),
    ],
)
def test_each_script_is_read_in_a_language_that_has_it(words, stretches):
    assert [part[:2] for part in parts_of(words, Translator(), "en")] == stretches


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_espeak_reads_cyrillic_as_three_words_and_not_as_letters():
    (part,) = parts_of("Крикни очень громко", Translator(), "en")
    command = ["espeak-ng", "-q", "-x", "-v", part.language, part.words]
    assert len(subprocess.check_output(command).split()) == 3


def test_any_text_keeps_its_letters_and_can_be_handed_to_a_synthesiser():
    dice = random.Random(2)
    bits = [*"aZ7 .!*_{}\n\0\ud800é\u0301Ж李。🍕“)", "Mrs.", "St.", " J.", "{who}", "No. "]
    for _ in range(500):
        text = "".join(dice.choices(bits, k=dice.randrange(12)))
        parts = list(parts_of(text, Translator(), "en"))
        assert [*filter(str.isalnum, "".join(part.words for part in parts))] == [
            *filter(str.isalnum, text)
        ]
        assert all(b"\0" not in pronounceable(*part[:2]).encode() for part in parts)
        assert "{who}" not in "".join(runs_in([text]))
