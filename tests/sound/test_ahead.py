"""Piper is replaced by a program that speaks its protocol and writes the words into the file."""

import os
import sys
from gettext import NullTranslations
from pathlib import Path

import pytest

from mystery_engine.phrase import Translator, say
from mystery_table.cli import main
from mystery_table.sound import ahead, piper, studio
from mystery_table.sound.ahead import make_ahead
from mystery_table.sound.piper_program import breaths
from mystery_table.sound.speech import parts_of
from mystery_table.sound.studio import Studio

PROGRAM = """
import json, pathlib, sys
if pathlib.Path(sys.argv[1]).read_text() != "a model":
    sys.exit("not a model")
for request in sys.stdin:
    words, file = json.loads(request)
    if "crash" in words:
        sys.exit("out of memory")
    pathlib.Path(file).write_text(words, "utf-8")
    print(flush=True)
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    (tmp_path / "program.py").write_text(PROGRAM)
    monkeypatch.setattr(piper, "PROGRAM", tmp_path / "program.py")
    monkeypatch.setattr(piper, "python_with_piper", lambda: Path(sys.executable))
    monkeypatch.setattr(studio, "SPARE_BYTES", 0)
    monkeypatch.delenv(piper.HOME, raising=False)
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def add_voice(data, name=piper.HOST_VOICE):
    (data / piper.FOLDER).mkdir()
    (data / piper.FOLDER / f"{name}.onnx").write_text("a model")


def started(data, own=()):
    made = Studio(data, lambda: ("en", Translator()), lambda: own)
    made.work()
    return made


def left_to_espeak(text, made, translator=None, language="en"):
    parts = parts_of(text, translator or Translator(), language, made.find)
    return [part.words for part in parts if not part.clip]


def test_names_and_a_stories_words_are_ready_before_they_are_first_spoken(data):
    add_voice(data)
    made, story = started(data), "{who} hid in the {odd} {place}. Nobody looked } there."
    make_ahead(data, names=["Zoe", "Mrs. Winks", "Owl"], templates=[story])
    made.work()
    told = say(story.replace(" } ", " }} "), who="Mrs. Winks", odd="Zoe's", place="Old Mill")
    assert left_to_espeak(told, made) == []
    assert left_to_espeak(say("It is {who}'s move.", who="Zoe"), made) == []
    assert made.work() == 0
    assert not [path for path in data.rglob("*") if "zoe" in path.name.lower()]


def test_espeak_fills_in_until_words_that_were_missed_are_ready(data):
    add_voice(data)
    made, text = started(data), say("It is {who}'s move.", who="Iñaki")
    assert left_to_espeak(text, made) == ["Iñaki's"]
    assert made.work() == 1
    assert left_to_espeak(text, made) == []


def test_a_deck_is_recorded_when_it_is_installed_and_only_what_is_new(data):
    add_voice(data)
    own = ["Cold Pizza"]
    made = started(data, own)
    own += ["Car Park / Old Mill", "Shout **very** loudly. Ask Dr. Moss!"]
    assert made.work() == 0
    (data / "decks").mkdir()
    made.work()
    assert {file.read_text() for file in data.glob("speech/*/*.ogg")} == {
        "Car Park, or Old Mill.",
        "Car Park.",
        "Shout very loudly.",
        "Ask Dr Moss!",
    }
    assert left_to_espeak(own[-1], made) == []


def test_another_languages_voice_records_all_that_the_host_says_in_it(data):
    add_voice(data, "es_ES-somebody-low")
    spanish, unspoken = Translator(NullTranslations()), "Jellyfish juggle."
    catalogue = {"{who} leads, with {score}.": "Gana {who}, con {score}.", "Owl": "Búho"}
    spanish.translations._catalog = catalogue | {unspoken: "Malabares."}
    spanish.translations.gettext = catalogue.get
    made = Studio(data, lambda: ("es", spanish), list)
    assert made.work() == len(studio.NUMBERS) + 3
    text = say("{who} leads, with {score}.", who=say("Owl"), score=12)
    assert left_to_espeak(text, made, spanish, "es") == []


def test_a_text_that_kills_piper_is_passed_over(data):
    add_voice(data)
    made = started(data)
    make_ahead(data, templates=["Now crash. Carry on bravely."])
    with pytest.raises(piper.PiperFailed, match="out of memory"):
        made.work()
    assert made.work() == 1


def test_speech_never_takes_the_last_of_the_disk(data, monkeypatch):
    add_voice(data)
    made = started(data)
    make_ahead(data, names=["Ann", "Bob"])
    made.work()
    files = sorted(data.glob("speech/*/*.ogg"))
    os.utime(files[0], (0, 0))
    monkeypatch.setattr(ahead, "MOST_BYTES", sum(file.stat().st_size for file in files) - 1)
    ahead.prune(data)
    assert sorted(data.glob("speech/*/*.ogg")) == files[1:]
    monkeypatch.setattr(studio, "SPARE_BYTES", 10**18)
    make_ahead(data, names=["Cy"])
    with pytest.raises(OSError, match="nearly full"):
        made.work()


def test_a_table_with_no_voice_keeps_nothing(data):
    made = started(data, ["Car Park"])
    make_ahead(data, names=["Zoe"])
    assert left_to_espeak("Zoe", made) == ["Zoe"]
    assert made.work() == 0 and not any(data.iterdir())


def add_by_command(data, name=piper.HOST_VOICE, model="a model"):
    (data.parent / f"{name}.onnx").write_text(model)
    (data.parent / f"{name}.onnx.json").write_text("{}")
    return main(["voice", "add", name, "--from", str(data.parent), "--data", str(data)])


def test_a_voice_replaces_its_languages_last_one_unless_it_is_broken(data, capsys):
    assert add_by_command(data, "es_ES-one-low") == add_by_command(data, "es_MX-two-high") == 0
    assert add_by_command(data, "es_ES-three-low", "rubbish") == 1
    assert main(["voice", "add", "../x", "--data", str(data)]) == 2
    assert "not a model" in capsys.readouterr().err
    assert main(["voice", "list", "--data", str(data)]) == 0
    assert capsys.readouterr().out == "es  es_MX-two-high\n"
    assert len(list((data / "voices").iterdir())) == 2


@pytest.mark.parametrize("sentence", ["ab, " * 50, "abcde fg " * 30, "x" * 200, "short", ""])
def test_a_breath_is_bounded_and_loses_no_sound(sentence):
    pieces = ["".join(one) for one in breaths(list(sentence), 56)]
    assert all(0 < len(piece) <= 56 for piece in pieces)
    assert "".join(pieces).replace(" ", "") == sentence.replace(" ", "")
