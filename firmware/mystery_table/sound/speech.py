"""Decides which words are played from a clip, and which are left to espeak-ng."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from mystery_engine.phrase import Text, Translator
from mystery_table.sound import espeak
from mystery_table.sound.clips import clip_of, words_of
from mystery_table.sound.sentences import Run, sentences_of, split_sentences

RECORDED_LANGUAGE = "en"
# These are seconds of silence after a sentence, after a comma, and at any other join.
FULL_STOP, COMMA, JOIN = 0.3, 0.12, 0.03


class Part(NamedTuple):
    """Words that are spoken in one go. Without a `clip`, espeak-ng speaks them."""

    words: str
    language: str
    clip: Path | None
    pause: float


def parts_of(text: Text, translator: Translator, language: str) -> Iterator[Part]:
    if language == RECORDED_LANGUAGE:
        for sentence in sentences_of(text, translator.terms):
            yield from _in_english(sentence)
        return
    sentences = split_sentences(translator(text))
    # A card's line is never translated, so a Spanish table may have English lines with clips.
    english = isinstance(text, str) and all(map(clip_of, sentences)) and len(words_of(text)) > 1
    for words in sentences:
        if english:
            yield Part(words, RECORDED_LANGUAGE, clip_of(words), FULL_STOP)
        else:
            yield Part(words, language, None, FULL_STOP)


def sounds_of(parts: Iterable[Part]) -> Iterator[tuple[Path | bytes, float]]:
    """Yields sounds for a speaker. They are made lazily, and so on the speaker's thread."""
    for part in parts:
        yield part.clip or espeak.samples(part.words, part.language), part.pause


def _in_english(sentence: list[Run]) -> Iterator[Part]:
    whole = "".join(run.words for run in sentence).strip()
    runs = [(run, clip_of(run.words)) for run in sentence if words_of(run.words)]
    # One recorded name in a synthetic sentence sounds worse than an all-synthetic sentence.
    if (clip := clip_of(whole)) or any(run.fixed and not found for run, found in runs):
        yield Part(whole, RECORDED_LANGUAGE, clip, FULL_STOP)
        return
    for at, (run, clip) in enumerate(runs, 1):
        words = run.words.strip()
        pause = FULL_STOP if at == len(runs) else COMMA if words[-1] in ",:;/" else JOIN
        yield Part(words, RECORDED_LANGUAGE, clip, pause)
