# ruff: noqa: RUF001
import shutil
import subprocess

import pytest

from mystery_engine.phrase import Translator, say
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
