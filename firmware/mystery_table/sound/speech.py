"""Decides which words are played from a recording, and which are left to espeak-ng."""

import wave
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mystery_engine.phrase import Text, Translator
from mystery_table.sound import espeak
from mystery_table.sound.clips import RECORDED_LANGUAGE, clip_of, words_of
from mystery_table.sound.line import rest_after, voice_of
from mystery_table.sound.pronouncing import by_script
from mystery_table.sound.sentences import Run, sentences_of, split_sentences
from mystery_table.sound.suspects import manner_of

# These are seconds of silence after a sentence, after a comma, and at any other join.
FULL_STOP, COMMA, JOIN = 0.3, 0.12, 0.03

# Given words and their language, this finds the speech that was made ahead for them, if any.
FindMade: TypeAlias = Callable[[str, str], Path | None]


class Part(NamedTuple):
    """Words that are spoken in one go. Without a `clip`, espeak-ng speaks them."""

    words: str
    language: str
    clip: Path | None
    pause: float
    # This is the suspect's voice that the sound is turned into, if any.
    voice: int | None = None


def parts_of(
    text: Text, translator: Translator, language: str, made: FindMade = lambda *_: None
) -> Iterator[Part]:
    # A card's line is never translated, so a Spanish table may have English lines with clips.
    own = isinstance(text, str) and len(words_of(text)) > 1
    if own and all(map(clip_of, split_sentences(str(text)))):
        language = RECORDED_LANGUAGE
    sentences = sentences_of(text, translator)
    parts = [part for sentence in sentences for part in _of_sentence(sentence, language, made)]
    for at, part in enumerate(parts, 1):
        rest = rest_after(text) if at == len(parts) else 0
        yield part._replace(voice=voice_of(text), pause=part.pause + rest)


def shipped(words: str, language: str) -> Path | None:
    return clip_of(words) if language == RECORDED_LANGUAGE else None


def sounds_of(parts: Iterable[Part]) -> Iterator[tuple[Path | bytes, float]]:
    """Yields sounds for a speaker. They are made lazily, and so on the speaker's thread."""
    for part in parts:
        if part.voice is None:
            yield part.clip or espeak.samples(part.words, part.language), part.pause
        else:
            yield samples_of(part), part.pause / manner_of(part.voice).pace


def samples_of(part: Part) -> bytes:
    """Returns a part's sound as the speaker plays it. The mixer must be open."""
    from mystery_hardware.speaker import decode
    from mystery_table.sound.revoicing import revoiced

    samples = decode(part.clip) if part.clip else espeak.samples(part.words, part.language)
    if part.voice is None or not samples:
        return samples
    # SDL converts a file's rate to the speaker's as it loads it.
    return decode(BytesIO(wav_of(*revoiced(samples, manner_of(part.voice)))))


def wav_of(samples: bytes, rate: int) -> bytes:
    with wave.open(file := BytesIO(), "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        wav.writeframes(samples)
    return file.getvalue()


def _of_sentence(sentence: list[Run], language: str, made: FindMade) -> Iterator[Part]:
    whole = "".join(run.words for run in sentence).strip()
    if clip := shipped(whole, language):
        yield Part(whole, language, clip, FULL_STOP)
        return
    found = [
        (run.fixed, words, tongue, shipped(words, tongue) or made(words, tongue))
        for run in sentence
        for words, tongue in _stretches(run.words, language)
    ]
    stretches = [one[1:] for one in found]
    # One recorded name in a synthetic sentence sounds worse than an all-synthetic sentence.
    if any(fixed and not clip for fixed, _, _, clip in found):
        stretches = [(words, tongue, None) for words, tongue in _stretches(whole, language)]
    for at, (words, tongue, clip) in enumerate(stretches, 1):
        pause = FULL_STOP if at == len(stretches) else COMMA if words[-1] in ",:;/" else JOIN
        yield Part(words, tongue, clip, pause)


def _stretches(words: str, language: str) -> Iterator[tuple[str, str]]:
    return (stretch for stretch in by_script(words, language) if words_of(stretch[0]))
